package semantics

import (
	"cmp"
	"slices"
)

// Kind classifies a fault. The values are those of symbolic.FaultKind.
type Kind string

// The kinds of fault that end a run.
const (
	Assertion       Kind = "assertion"
	OutOfBounds     Kind = "out-of-bounds"
	NullDereference Kind = "null-dereference"
	InvalidPointer  Kind = "invalid-pointer"
	UseAfterFree    Kind = "use-after-free"
	InvalidFree     Kind = "invalid-free"
	ReadOnlyWrite   Kind = "read-only-write"
	Division        Kind = "division"
	Shift           Kind = "shift"
)

// The kinds of fault that are looked for on request, and end nothing.
const (
	Leak           Kind = "leak"
	SignedOverflow Kind = "signed-overflow"
	Uninitialised  Kind = "uninitialised"
	Abort          Kind = "abort"
	DescriptorLeak Kind = "descriptor-leak"
	DataRace       Kind = "data-race"
	Deadlock       Kind = "deadlock"
	LockMisuse     Kind = "lock-misuse"
)

// The optional kinds that are defined by the code which a built-in checker adds.
const (
	ArrayIndex      Kind = "array-index"
	Overlap         Kind = "overlap"
	FloatCast       Kind = "float-cast"
	Conversion      Kind = "conversion"
	Misaligned      Kind = "misaligned"
	PointerOverflow Kind = "pointer-overflow"
	CallType        Kind = "call-type"
	Format          Kind = "format"
	StackOverflow   Kind = "stack-overflow"
	InvalidValue    Kind = "invalid-value"
)

// EndingKinds lists the kinds that end a run, and are always looked for.
func EndingKinds() []Kind {
	return []Kind{Assertion, OutOfBounds, NullDereference, InvalidPointer, UseAfterFree, InvalidFree, ReadOnlyWrite, Division, Shift}
}

// engineKinds are the optional kinds that the engine itself looks for, and checkerKinds the others.
var (
	engineKinds  = []Kind{Leak, SignedOverflow, Uninitialised, Abort, DescriptorLeak, DataRace, Deadlock, LockMisuse}
	checkerKinds = []Kind{ArrayIndex, Overlap, FloatCast, Conversion, Misaligned, PointerOverflow, CallType, Format, StackOverflow, InvalidValue}
)

// OptionalKinds lists the built-in kinds that are looked for only on request.
func OptionalKinds() []Kind { return slices.Concat(engineKinds, checkerKinds) }

// IsOptional reports whether k is looked for only on request, as the kind of any checker is.
func (k Kind) IsOptional() bool { return k != "" && !slices.Contains(EndingKinds(), k) }

// NeedsChecker reports whether a program has faults of kind k only at the Check nodes that a checker
// adds. Unless k is among icfg.Program.Checked, nothing is known of them.
func (k Kind) NeedsChecker() bool { return k.IsOptional() && !slices.Contains(engineKinds, k) }

// HasLeak reports whether some of the kinds are looked for when a run ends, among all that it still holds.
func HasLeak[K ~string](kinds []K) bool {
	return slices.Contains(kinds, K(Leak)) || slices.Contains(kinds, K(DescriptorLeak))
}

// Cause tells apart the faults of one Kind. Its values appear in reports.
type Cause string

// The causes.
const (
	FailedAssertion Cause = "failed-assertion"
	AbortCalled     Cause = "abort-called"

	ReadOutside      Cause = "read-outside"
	WriteOutside     Cause = "write-outside"
	NegativeSize     Cause = "negative-size"   // of a variable-length array, or given to alloca
	StackExhausted   Cause = "stack-exhausted" // see StackLimit
	NullPointer      Cause = "null-pointer"
	NoObject         Cause = "no-object" // the pointer is a number that is not null
	ReadOfCode       Cause = "read-of-code"
	CallOfData       Cause = "call-of-data" // the pointer is not the start of a function
	UseOfFreed       Cause = "use-of-freed"
	UseOutOfScope    Cause = "use-out-of-scope"
	WriteToReadOnly  Cause = "write-to-read-only"
	FreeOfNoObject   Cause = "free-of-no-object"
	FreeOfNonHeap    Cause = "free-of-non-heap"
	DoubleFree       Cause = "double-free"
	FreeOfInterior   Cause = "free-of-interior" // the pointer is not the start of its object
	NeverFreed       Cause = "never-freed"
	NeverClosed      Cause = "never-closed"
	UninitialisedUse Cause = "uninitialised-use"

	DivisionByZero   Cause = "division-by-zero"
	DivisionOverflow Cause = "division-overflow" // the lowest number divided by -1
	ShiftCount       Cause = "shift-count"
	ResultOverflow   Cause = "result-overflow"

	UnorderedAccesses Cause = "unordered-accesses"
	WaitsForever      Cause = "waits-forever"
	LockedTwice       Cause = "locked-twice"
	UnlockOfUnheld    Cause = "unlock-of-unheld"
)

var kinds = map[Cause]Kind{
	FailedAssertion:  Assertion,
	AbortCalled:      Abort,
	ReadOutside:      OutOfBounds,
	WriteOutside:     OutOfBounds,
	NegativeSize:     OutOfBounds,
	StackExhausted:   OutOfBounds,
	NullPointer:      NullDereference,
	NoObject:         InvalidPointer,
	ReadOfCode:       InvalidPointer,
	CallOfData:       InvalidPointer,
	UseOfFreed:       UseAfterFree,
	UseOutOfScope:    UseAfterFree,
	WriteToReadOnly:  ReadOnlyWrite,
	FreeOfNoObject:   InvalidFree,
	FreeOfNonHeap:    InvalidFree,
	DoubleFree:       InvalidFree,
	FreeOfInterior:   InvalidFree,
	NeverFreed:       Leak,
	NeverClosed:      DescriptorLeak,
	UninitialisedUse: Uninitialised,
	DivisionByZero:   Division,
	DivisionOverflow: Division,
	ShiftCount:       Shift,
	ResultOverflow:   SignedOverflow,

	UnorderedAccesses: DataRace,
	WaitsForever:      Deadlock,
	LockedTwice:       LockMisuse,
	UnlockOfUnheld:    LockMisuse,
}

// Kind returns the kind of the faults that have this cause. A checker's faults have one cause, which
// is named as their kind is.
func (c Cause) Kind() Kind { return cmp.Or(kinds[c], Kind(c)) }

// Traps reports whether a native run without sanitizers stops at a fault of this cause.
// After any other fault it may go on, and come to a second one.
func (c Cause) Traps() bool {
	switch c {
	case FailedAssertion, AbortCalled, NullPointer, DivisionByZero, DivisionOverflow:
		return true
	}
	return false
}
