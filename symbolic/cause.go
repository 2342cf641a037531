package symbolic

import "github.com/lutra/lutra/internal/semantics"

// Cause tells apart the faults of one [FaultKind]. That of a checker's fault is the name of its kind.
type Cause string

// The causes.
const (
	FailedAssertion  = Cause(semantics.FailedAssertion)  // "failed-assertion"
	AbortCalled      = Cause(semantics.AbortCalled)      // "abort-called"
	ReadOutside      = Cause(semantics.ReadOutside)      // "read-outside"
	WriteOutside     = Cause(semantics.WriteOutside)     // "write-outside"
	NegativeSize     = Cause(semantics.NegativeSize)     // "negative-size": of a variable-length array, or given to alloca
	StackExhausted   = Cause(semantics.StackExhausted)   // "stack-exhausted": such an object is over 8 MiB; it ends nothing
	NullPointer      = Cause(semantics.NullPointer)      // "null-pointer"
	NoObject         = Cause(semantics.NoObject)         // "no-object": the pointer is a number that is not null
	ReadOfCode       = Cause(semantics.ReadOfCode)       // "read-of-code"
	CallOfData       = Cause(semantics.CallOfData)       // "call-of-data": the pointer is not the start of a function
	UseOfFreed       = Cause(semantics.UseOfFreed)       // "use-of-freed"
	UseOutOfScope    = Cause(semantics.UseOutOfScope)    // "use-out-of-scope"
	WriteToReadOnly  = Cause(semantics.WriteToReadOnly)  // "write-to-read-only"
	FreeOfNoObject   = Cause(semantics.FreeOfNoObject)   // "free-of-no-object"
	FreeOfNonHeap    = Cause(semantics.FreeOfNonHeap)    // "free-of-non-heap"
	DoubleFree       = Cause(semantics.DoubleFree)       // "double-free"
	FreeOfInterior   = Cause(semantics.FreeOfInterior)   // "free-of-interior": the pointer is not the start of its object
	NeverFreed       = Cause(semantics.NeverFreed)       // "never-freed"
	NeverClosed      = Cause(semantics.NeverClosed)      // "never-closed"
	UninitialisedUse = Cause(semantics.UninitialisedUse) // "uninitialised-use"
	DivisionByZero   = Cause(semantics.DivisionByZero)   // "division-by-zero"
	DivisionOverflow = Cause(semantics.DivisionOverflow) // "division-overflow": the lowest number divided by -1
	ShiftCount       = Cause(semantics.ShiftCount)       // "shift-count"
	ResultOverflow   = Cause(semantics.ResultOverflow)   // "result-overflow"

	UnorderedAccesses = Cause(semantics.UnorderedAccesses) // "unordered-accesses"
	WaitsForever      = Cause(semantics.WaitsForever)      // "waits-forever"
	LockedTwice       = Cause(semantics.LockedTwice)       // "locked-twice"
	UnlockOfUnheld    = Cause(semantics.UnlockOfUnheld)    // "unlock-of-unheld"
)

// Kind returns the kind of the faults that have this cause.
func (c Cause) Kind() FaultKind { return FaultKind(semantics.Cause(c).Kind()) }

// Subject is the expression at fault: the pointer, the divisor, the shift count, the
// uninitialised value, or the whole operation if no one operand is.
type Subject struct {
	// Text is the expression with its macros expanded. Line and Column are its first
	// byte, and EndLine and EndColumn its last. All are empty if the source has none.
	Text      string `json:"text,omitempty"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndLine   int    `json:"end_line,omitempty"`
	EndColumn int    `json:"end_column,omitempty"`
	// Operand is an index into the Args of [Fault.Node], or [WholeNode]. The arguments of
	// a call count from 1, or from 2 if it returns a struct.
	Operand int `json:"operand"`
}

// WholeNode is the Operand of a Subject when no one operand is at fault.
const WholeNode = semantics.WholeNode
