package samples

import "github.com/lutra/lutra/solve/term"

// Execution is a run that the corpus holds. A strategy must not change it.
type Execution struct {
	// Sample is just what the run read.
	Sample *Sample
	// ReadsStdin, ReadsArgs and ReadsFiles say whether it asked for their symbolic parts.
	ReadsStdin, ReadsArgs, ReadsFiles bool
	// Sizes are those of the inputs that make up Sample.Values.
	Sizes []int
	// Unknowns are the variables, other than inputs, that it read; see [Sample.Choose].
	Unknowns []*term.Term
	// Edges number those of the user's code that it took. A small function has its own for each call.
	Edges []int32
	// NewEdges are those that it was the first to take.
	NewEdges []int32
	// Work is what it took, as symbolic.Search.Work counts, from the first read of an input.
	Work int64
	// CutOff says that it had not ended by then.
	CutOff bool

	// The rest is for the corpus alone.
	Cost     uint32
	Features []int32 // for which it was the cheapest when it came
	// Holds counts the reasons to keep it. The corpus's lock guards it.
	Holds int
}

// Comparison is two things that a run compared, and that differed.
type Comparison struct {
	// Left and Right are in memory order. If either is a constant, Right is.
	Left, Right []byte
	// IsNumber says that they are numbers of one size, and not strings.
	IsNumber   bool
	IsConstant bool
	// Untaken says that no sample has gone the other way from the branch that compared them.
	Untaken bool
	// Place names a node that compared them, with the call that it ran in if its function is small.
	Place uint64
}

// Decision is a place where the run of a sample could go another way, on another input.
type Decision struct {
	// Place names the node, with the innermost calls that it runs in.
	Place uint64
	// Taken and Other number the way that the run takes, and the other.
	Taken, Other int
	// Byte is the offset in Sample.Stdin of the one byte on which it depends, or -1.
	Byte int
	// Untaken says that the other way is a fault that is looked for, or else an edge that no
	// sample has taken and that may lead to something which is.
	Untaken bool
	// Solve returns a sample that should go the other way, or nil if none is found within a budget
	// of the solver's work. It is valid during the visit alone.
	Solve func(budget int64) *Sample
}
