package semantics

import "slices"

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
)

// OptionalKinds lists the kinds that are looked for only on request.
func OptionalKinds() []Kind { return []Kind{Leak, SignedOverflow, Uninitialised, Abort} }

// IsOptional reports whether k is looked for only on request.
func (k Kind) IsOptional() bool { return slices.Contains(OptionalKinds(), k) }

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
	UninitialisedUse Cause = "uninitialised-use"

	DivisionByZero   Cause = "division-by-zero"
	DivisionOverflow Cause = "division-overflow" // the lowest number divided by -1
	ShiftCount       Cause = "shift-count"
	ResultOverflow   Cause = "result-overflow"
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
	UninitialisedUse: Uninitialised,
	DivisionByZero:   Division,
	DivisionOverflow: Division,
	ShiftCount:       Shift,
	ResultOverflow:   SignedOverflow,
}

// Kind returns the kind of the faults that have this cause.
func (c Cause) Kind() Kind { return kinds[c] }

// Traps reports whether a native run without sanitizers stops at a fault of this cause.
// After any other fault it may go on, and come to a second one.
func (c Cause) Traps() bool {
	switch c {
	case FailedAssertion, AbortCalled, NullPointer, DivisionByZero, DivisionOverflow:
		return true
	}
	return false
}
