package semantics

import "github.com/lutra/lutra/icfg"

// JumpBufferSize is how many bytes SetJump fills, and LongJump reads.
const JumpBufferSize = 16

var unknownEffect = Effect{Result: Anything, Named: true, World: true, Constrains: true, Opaque: true}

// endOfScope is the effect of a Free with a Site. It ends the life of that site's object,
// which the front end guarantees its operand to be, so it cannot fault.
var endOfScope = Effect{Result: NoResult}

// kindEffects has an entry for every kind of node but Intrinsic.
var kindEffects = [...]Effect{
	icfg.Nop:      {Result: NoResult},
	icfg.Move:     {Result: Forwarded},
	icfg.Assign:   {Result: Computed},
	icfg.Undefine: {Result: Indeterminate, Named: true},
	icfg.Load:     {Result: Loaded, Accesses: []Access{{Mode: Reads, Extent: ResultBytes}}},
	icfg.Store:    {Result: NoResult, Accesses: []Access{{Mode: Writes, Extent: ValueBytes, Length: 1}}},
	icfg.Copy: {Result: NoResult, Accesses: []Access{
		{Mode: Reads, Pointer: 1, Extent: OperandBytes, Length: 2},
		{Mode: Writes, Extent: OperandBytes, Length: 2},
	}},
	icfg.Fill:        {Result: NoResult, Accesses: []Access{{Mode: Writes, Extent: OperandBytes, Length: 2}}},
	icfg.Alloc:       {Result: NewObject, Named: true},
	icfg.Free:        {Result: NoResult, Accesses: []Access{{Mode: Frees}}},
	icfg.Branch:      {Result: NoResult},
	icfg.Switch:      {Result: NoResult},
	icfg.Call:        {Result: NoResult, Named: true, Accesses: []Access{{Mode: Calls}}},
	icfg.ReturnSite:  {Result: Returned},
	icfg.Return:      {Result: NoResult},
	icfg.External:    unknownEffect,
	icfg.Unsupported: unknownEffect,
}

// primitiveEffects has an entry for every primitive.
var primitiveEffects = [...]Effect{
	icfg.Input: {Result: AnyNumber, Named: true, World: true},
	icfg.Symbolic: {Result: NoResult, Named: true, World: true, Constrains: true, Accesses: []Access{
		{Mode: Writes, Extent: OperandBytes, Length: 1, ChecksEmpty: true},
		{Mode: Reads, Pointer: 2, Extent: AnyBytes},
	}},
	icfg.Assume:     {Result: NoResult, Constrains: true},
	icfg.Exit:       {Result: NoResult, World: true, Constrains: true},
	icfg.Abort:      {Result: NoResult, World: true, Constrains: true, Fault: AbortCalled},
	icfg.Fail:       {Result: NoResult, Fault: FailedAssertion},
	icfg.Refuse:     {Result: NoResult, World: true, Constrains: true, Opaque: true, Accesses: []Access{{Mode: Reads, Extent: AnyBytes}}},
	icfg.May:        {Result: AnyNumber},
	icfg.IsConcrete: {Result: AnyNumber},
	icfg.IsNumber:   {Result: AnyNumber},
	icfg.Check:      {Result: NoResult},
	icfg.Offset:     {Result: AnyNumber},
	icfg.SameObject: {Result: AnyNumber},
	icfg.Split:      {Result: Forwarded},
	icfg.Pin:        {Result: Forwarded, Constrains: true},
	icfg.AllocFails: {Result: AnyNumber, Named: true, World: true},
	icfg.HeapSize:   {Result: AnyNumber, Accesses: []Access{{Mode: Measures}}},
	icfg.SetJump:    {Result: Thrown, Accesses: []Access{{Mode: Writes, Extent: FixedBytes, Length: JumpBufferSize}}},
	icfg.LongJump:   {Result: NoResult, Constrains: true, Accesses: []Access{{Mode: Reads, Extent: FixedBytes, Length: JumpBufferSize}}},
	icfg.Printing:   {Result: AnyNumber, World: true},
	icfg.Output:     {Result: NoResult, World: true, Accesses: []Access{{Mode: Reads, Pointer: 1, Extent: OperandBytes, Length: 2}}},
	icfg.Argument:   {Result: SuppliedText, World: true},
	icfg.StdinByte:  {Result: AnyNumber, World: true},
	icfg.FileName:   {Result: SuppliedText, World: true},
	icfg.FileSize:   {Result: AnyNumber, World: true},
	icfg.FileRead:   {Result: NoResult, World: true, Accesses: []Access{{Mode: Writes, Pointer: 1, Extent: AnyBytes}}},
	icfg.Premise:    {Result: NoResult, World: true},
	icfg.Math:       {Result: AnyNumber, Constrains: true, Accesses: []Access{{Mode: Reads, Extent: AnyBytes}}},
	icfg.Arbitrary:  {Result: AnyNumber, Named: true, World: true},
	icfg.CallFails:  {Result: AnyNumber, Named: true, World: true},
	icfg.Observed:   {Result: AnyNumber},
	icfg.IsSymbolic: {Result: AnyNumber, Named: true, World: true},
	icfg.ObjectSize: {Result: AnyNumber, Accesses: []Access{{Mode: Reads, Extent: FixedBytes}}},

	// See [Inspect]. These cannot fault, so they have no Access. World hands them to each Machine.
	icfg.IsReadable: {Result: AnyNumber, World: true, Lifetimes: true},
	icfg.Capacity:   {Result: AnyNumber, World: true},
	icfg.IsOnHeap:   {Result: AnyNumber, World: true},

	// Other threads may do anything at these; see [icfg.Program.MayStartThread].
	icfg.Spawn:         {Result: AnyNumber, Named: true, World: true},
	icfg.EndThread:     {Result: NoResult, World: true, Constrains: true, Accesses: []Access{{Mode: Writes, Extent: FixedBytes, Length: SyncWordSize}}},
	icfg.Await:         {Result: AnyNumber, World: true, Constrains: true},
	icfg.Acquire:       {Result: NoResult, World: true},
	icfg.Release:       {Result: NoResult, World: true},
	icfg.SplitPointer:  {Result: Forwarded},
	icfg.ThreadLocal:   {Result: Forwarded},
	icfg.AtomicSection: {Result: NoResult, World: true},
	icfg.Hang:          {Result: NoResult, World: true, Constrains: true, Fault: WaitsForever},
	icfg.Relock:        {Result: NoResult, World: true, Fault: LockedTwice},
	icfg.Unwind:        {Result: NoResult, World: true},
	icfg.StrayUnlock:   {Result: NoResult, World: true, Fault: UnlockOfUnheld},
}
