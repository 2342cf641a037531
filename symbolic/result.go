package symbolic

import (
	"fmt"
	"maps"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// Verdict answers whether a target can be reached.
type Verdict string

// The verdicts.
const (
	Reachable   Verdict = "reachable"   // a concrete run of the witness hit the target
	Unreachable Verdict = "unreachable" // no run on the declared inputs does, before a fault
	Unknown     Verdict = "unknown"
)

// Reason says why a path was cut short.
type Reason string

// The reasons.
const (
	Timeout       Reason = "timeout"
	OutOfMemory   Reason = "memory"
	Bound         Reason = "bound"
	SolverGaveUp  Reason = "solver"
	Unsupported   Reason = "unsupported"
	External      Reason = "external"
	Approximation Reason = "approximation"
	Interrupted   Reason = "interrupted"
)

// FaultKind classifies a fault.
type FaultKind string

// The faults that end a path, and are always looked for.
const (
	Assertion       FaultKind = "assertion"
	OutOfBounds     FaultKind = "out-of-bounds"
	NullDereference FaultKind = "null-dereference"
	InvalidPointer  FaultKind = "invalid-pointer"
	UseAfterFree    FaultKind = "use-after-free"
	InvalidFree     FaultKind = "invalid-free"
	ReadOnlyWrite   FaultKind = "read-only-write"
	Division        FaultKind = "division"
	Shift           FaultKind = "shift"
)

// The faults that are looked for on request, and end nothing.
const (
	Leak           FaultKind = "leak"
	SignedOverflow FaultKind = "signed-overflow"
	Uninitialised  FaultKind = "uninitialised"
	Abort          FaultKind = "abort"
	DataRace       FaultKind = "data-race"
	Deadlock       FaultKind = "deadlock"
	LockMisuse     FaultKind = "lock-misuse"
	DescriptorLeak FaultKind = "descriptor-leak"
)

// The faults that are looked for on request too, by the built-in checkers. An [Engine] finds them only in a
// program that has their code; package lutra adds it.
const (
	ArrayIndex      FaultKind = "array-index"
	Overlap         FaultKind = "overlap"
	FloatCast       FaultKind = "float-cast"
	Conversion      FaultKind = "conversion"
	Misaligned      FaultKind = "misaligned"
	PointerOverflow FaultKind = "pointer-overflow"
	CallType        FaultKind = "call-type"
	Format          FaultKind = "format"
	StackOverflow   FaultKind = "stack-overflow"
	InvalidValue    FaultKind = "invalid-value"
)

// IsOptional reports whether k is looked for only on request, as the kind of any checker is.
func (k FaultKind) IsOptional() bool { return semantics.Kind(k).IsOptional() }

// Fault is a fault at a place in the user's code.
type Fault struct {
	Kind FaultKind `json:"kind"`
	File string    `json:"file"`
	Line int       `json:"line"`
	// Cause says which of the faults of its kind it is.
	Cause Cause `json:"cause,omitempty"`
	// Subject is what is at fault. Inside a model that is the user's argument which led
	// to the fault, and nil if it cannot be told which.
	Subject *Subject `json:"subject,omitempty"`
	// Detail is for people to read. It says what went wrong, as in "read of 4 bytes at
	// offset 40 of table, which has 40".
	Detail string `json:"detail,omitempty"`
	// Thread is the one that has the fault, where 0 is that of main. Other is the other access of a data
	// race, or the place of the thread that this one waits for in a deadlock.
	Thread int    `json:"thread,omitempty"`
	Other  *Party `json:"other,omitempty"`
	// Node is the one that faults, or the user's call if a model does. For a leak
	// it is the call that allocated.
	Node *icfg.Node `json:"-"`
}

func (f Fault) String() string { return fmt.Sprintf("%s at %s:%d", f.Kind, f.File, f.Line) }

// Place is one entry of a call stack.
type Place struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}

// Party is a thread, at a place.
type Party struct {
	Thread int `json:"thread"`
	Place
}

// Result is the verdict on one target, or one fault that was found.
type Result struct {
	Target  string  `json:"target"`
	Verdict Verdict `json:"verdict"`

	// When the verdict is Reachable:
	Fault   *Fault   `json:"fault,omitempty"`
	Witness *Witness `json:"witness,omitempty"`
	Stack   []Place  `json:"stack,omitempty"` // the user's frames, innermost first
	// CutOff is for Options.WholeRuns. Unless it is zero, the witness's run had not ended
	// after so many instructions, and was followed no further.
	CutOff int64 `json:"-"`

	// When it is Unreachable, what the paths that could lead there took for granted.
	Premises []Premise `json:"premises,omitempty"`

	// When it is Unknown; Detail names the place and the setting that would help. A proof that
	// explored no paths has a Detail too, with the facts that it rests on.
	Reason Reason `json:"reason,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// Report is the outcome of a search.
type Report struct {
	// Complete says that nothing was left unexplored or cut short.
	Complete bool `json:"complete"`
	// Premises are what the paths of a complete search for all faults took for granted.
	Premises []Premise `json:"premises,omitempty"`
	// Reason and Detail say why not, unless the search stopped because it had its
	// answers.
	Reason Reason `json:"reason,omitempty"`
	Detail string `json:"detail,omitempty"`
	// Results has an entry for each target, in order, and then one for each fault
	// that Options.AllFaults found, by place.
	Results []Result `json:"results"`
	// Unchecked are the kinds of fault that were not looked for, if the search was for
	// every fault, or proved that a target has none.
	Unchecked []FaultKind `json:"unchecked,omitempty"`
	// Hotspots are the lines with the most forks and solver work, the costliest first.
	Hotspots []Hotspot `json:"hotspots,omitempty"`

	Stats    Stats    `json:"stats"`
	Warnings []string `json:"warnings,omitempty"`
}

// Stats counts work. With one job and no limit hit, a seed fixes every count.
type Stats struct {
	Instructions int64 `json:"instructions"`
	Paths        int64 `json:"paths"` // that ended
	Forks        int64 `json:"forks"`
	Queries      int64 `json:"queries"`
	SolverCalls  int64 `json:"solver_calls"` // queries that reached a back end
	Pruned       int64 `json:"pruned"`
	Recoveries   int64 `json:"recoveries"`
	// Counters are the extensions' own; see [Search.Counter].
	Counters map[string]int64 `json:"counters,omitempty"`
}

// Add adds the counts of another search to s.
func (s *Stats) Add(other Stats) {
	s.Instructions += other.Instructions
	s.Paths += other.Paths
	s.Forks += other.Forks
	s.Queries += other.Queries
	s.SolverCalls += other.SolverCalls
	s.Pruned += other.Pruned
	s.Recoveries += other.Recoveries
	if len(other.Counters) > 0 {
		sum := map[string]int64{}
		maps.Copy(sum, s.Counters)
		for name, n := range other.Counters {
			sum[name] += n
		}
		s.Counters = sum
	}
}
