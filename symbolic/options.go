package symbolic

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve"
)

// Target is something to reach.
type Target struct {
	Name string
	// The target is hit when any of Nodes is about to execute or, with Fault, when
	// a fault's [Fault.Node] is among them.
	Nodes []*icfg.Node
	Fault bool
	// Kinds, unless it is empty, are the faults that count.
	Kinds []FaultKind
}

func (t *Target) counts(kind FaultKind) bool {
	return t.Fault && (len(t.Kinds) == 0 || slices.Contains(t.Kinds, kind))
}

// Unbounded, as Inputs.SymbolicStdin, allows any length.
const Unbounded = -1

// Inputs declares the world that a program runs in.
type Inputs struct {
	// Args follow the program's name. After them come up to len(SymbolicArgs)
	// more, each of at most that many bytes.
	Args         []string
	SymbolicArgs []int
	// Stdin starts the standard input. At most SymbolicStdin bytes follow it.
	Stdin         []byte
	SymbolicStdin int
	Files         []InputFile
}

// InputFile is a file that exists when the program starts. It holds Data, and
// then exactly Symbolic bytes of input.
type InputFile struct {
	Name     string
	Data     []byte
	Symbolic int
	// CopiesStdin gives it, in place of those, the standard input of each run that fuzzing or concolic
	// search makes, so that its length varies too. A symbolic path that opens it is given up.
	CopiesStdin bool
}

// Semantics are the settings that a search and a run of its witness share.
type Semantics struct {
	// Entry, unless it is nil, is called in place of main, with unknown arguments.
	// The user's variables are unknown too, unless InitialGlobals is set: the
	// constructors then run first. The destructors run if the program calls exit.
	Entry          *icfg.Function
	InitialGlobals bool
	// LazyLength is the length of the array into which an unknown pointer to a
	// primitive type may point. The default is 4.
	LazyLength int
	// Detect turns on faults for which [FaultKind.IsOptional] holds.
	Detect []FaultKind
	// MallocMayFail lets any allocation fail.
	MallocMayFail bool
	// CallsMayFail lets any system call fail or come short: reads, writes, opens and the like.
	CallsMayFail bool
	// PassHarmlessFaults goes on past a fault that a native run survives with the same results:
	// memcmp of an object that is too short, but differs from the other. It is reported all the same.
	PassHarmlessFaults bool
	// HavocExternals lets a function with no body return anything.
	HavocExternals bool
	// Functions stand in for those with no body, by name.
	Functions map[string]Func
}

// Plan is one way to explore the whole program.
type Plan struct {
	Strategy   Strategy
	Extensions []Extension
	// Share is the plan's part of the work, relative to the others', while all make
	// equal progress. Zero counts as one.
	Share float64
	// HeadStart is work that the plan is given free of its share, for one that may well end the run within it.
	HeadStart int64
	// Optional withdraws the plan, and leaves its share to the others, if one of its
	// extensions turns out to need paths that another leaves out; see [Traits].
	Optional bool
}

// Options says what to look for, and how.
type Options struct {
	Targets []Target
	// AllFaults reports every distinct fault, and FirstFault stops at the first.
	AllFaults, FirstFault bool

	Semantics
	Inputs Inputs
	// Seeds are sample inputs, which start the corpus of the strategies that run concretely.
	// What does not fit Inputs is cut off.
	Seeds []*Witness

	// Plans get time slices. Each explores the program by itself, so any one may find a
	// witness or finish a proof. There must be at least one.
	Plans []Plan
	// NewSolver makes a solver, for one goroutine. The default has the embedded
	// back end alone.
	NewSolver func() *solve.Solver

	// LoopBound, unless it is zero, gives up a path after so many iterations of one of
	// the user's loops.
	LoopBound int
	// Preemptions, unless it is nil, gives up a schedule after so many switches away from a thread
	// that could have gone on. Only switches at steps that conflict with another thread's count.
	Preemptions *int
	// MaxMemory, unless it is zero, is how many bytes the Go heap and Z3's may grow by
	// before states are dropped. Searches that run at once each answer for their share.
	MaxMemory int64
	Jobs      int
	Seed      uint64

	// WholeRuns carries each witness on to the program's end, so that it can serve
	// as a test. Targets that one run hits then share their Witness.
	WholeRuns bool
	// Shrink makes each witness shorter and plainer, within a small budget of work. It leaves
	// whole runs as they are.
	Shrink bool
	// Unassuming takes no witness that [Witness.AssumesLuck]. A target that has only such
	// witnesses is unknown.
	Unassuming bool

	// OnResult is called as each target is decided or fault is found, and
	// OnProgress several times a second. No two calls overlap. If a witness
	// overturns a proof, which is a bug that the report warns of, OnResult is told again.
	OnResult   func(Result)
	OnProgress func(Progress)
}

// Progress describes a search that is under way.
type Progress struct {
	Elapsed time.Duration
	Stats   Stats
	States  int   // that are waiting
	Covered int   // nodes of the user's that have run
	Decided int   // targets decided and faults found
	Open    int   // targets not decided
	Memory  int64 // bytes of the process's Go heap and Z3's
}

// Limits past which a path is given up.
const (
	maxCallDepth = 100_000
	maxTransfer  = 64 << 20 // bytes in one copy or fill
	maxInput     = 1 << 20  // bytes in one input, argument or file
	maxGoSteps   = 1 << 22  // methods that a Go function uses in one call
)

// entryIn returns the function at which a run of p begins.
func (s *Semantics) entryIn(p *icfg.Program) *icfg.Function { return cmp.Or(s.Entry, p.Start) }

// prologue returns the functions that run before the entry. With unknown variables, the
// constructors have run already.
func (s *Semantics) prologue(p *icfg.Program) (functions []*icfg.Function) {
	if s.Entry != nil && p.RegisterDestructors != nil {
		functions = append(functions, p.RegisterDestructors)
	}
	if s.Entry != nil && s.InitialGlobals {
		for _, f := range p.Constructors {
			if f == s.Entry {
				break
			}
			functions = append(functions, f)
		}
	}
	return functions
}

func (s *Semantics) validate(p *icfg.Program) error {
	if s.Entry == nil && p.Start == nil {
		return errors.New("the program has no main; name the function to start at with Options.Entry")
	}
	if s.Entry != nil && (s.Entry.Index >= len(p.Functions) || p.Functions[s.Entry.Index] != s.Entry) {
		return fmt.Errorf("the entry %s belongs to another program", s.Entry.Name)
	}
	if s.LazyLength < 0 || s.LazyLength > 255 {
		return fmt.Errorf("a lazy array length of %d is not between 1 and 255", s.LazyLength)
	}
	for _, kind := range s.Detect {
		switch k := semantics.Kind(kind); {
		case k.IsOptional() && !k.NeedsChecker(), slices.Contains(p.Checked, string(kind)):
		case slices.Contains(semantics.OptionalKinds(), k):
			return fmt.Errorf("cannot detect %s in a program that lacks the code of its checker; see lutra.Program.Instrumented", kind)
		default:
			return fmt.Errorf("cannot detect %q on request; load a checker of that kind, or choose from %v", kind, semantics.OptionalKinds())
		}
	}
	return nil
}

func (in *Inputs) validate() error {
	if len(in.SymbolicArgs) > 255 {
		return fmt.Errorf("%d symbolic arguments are more than the limit of 255", len(in.SymbolicArgs))
	}
	for _, n := range in.SymbolicArgs {
		if n < 0 || n > 4096 {
			return fmt.Errorf("a symbolic argument's length of %d is not between 0 and 4096", n)
		}
	}
	if in.SymbolicStdin < Unbounded {
		return fmt.Errorf("the symbolic standard input's length of %d is negative", in.SymbolicStdin)
	}
	seen := map[string]bool{}
	for _, f := range in.Files {
		switch {
		case f.Name == "" || seen[f.Name]:
			return fmt.Errorf("the file name %q is empty or given twice", f.Name)
		case f.Symbolic < 0 || f.Symbolic > maxInput:
			return fmt.Errorf("%s: a symbolic length of %d is not between 0 and %d", f.Name, f.Symbolic, maxInput)
		case f.CopiesStdin && len(in.Stdin)+len(f.Data)+f.Symbolic > 0:
			return fmt.Errorf("%s: a copy of the standard input has no bytes of its own, and that input no fixed start", f.Name)
		case len(f.Data) > maxTransfer:
			return fmt.Errorf("%s: larger than the limit of %d MiB", f.Name, maxTransfer>>20)
		}
		seen[f.Name] = true
	}
	return nil
}

func (o *Options) validate(p *icfg.Program) error {
	switch {
	case len(o.Plans) == 0 || slices.ContainsFunc(o.Plans, func(p Plan) bool { return p.Strategy == nil }):
		return errors.New("a search needs a plan, and each plan a strategy")
	case !slices.ContainsFunc(o.Plans, func(p Plan) bool { return !p.Optional }):
		return errors.New("a search needs a plan that is not optional")
	case o.LoopBound < 0 || o.MaxMemory < 0:
		return errors.New("a loop bound or a memory limit cannot be negative")
	case o.Preemptions != nil && *o.Preemptions < 0:
		return fmt.Errorf("a bound of %d preemptions is negative", *o.Preemptions)
	case o.Jobs < 0 || o.Jobs > 1024:
		return fmt.Errorf("%d jobs are not between 1 and 1024", o.Jobs)
	}
	for _, t := range o.Targets {
		for _, n := range t.Nodes {
			if int(n.ID) >= len(p.Nodes) || p.Nodes[n.ID] != n {
				return fmt.Errorf("the target %s belongs to another program, or to one without the checkers that are on", t.Name)
			}
		}
		for _, kind := range t.Kinds {
			if kind.IsOptional() && !slices.Contains(o.Detect, kind) {
				return fmt.Errorf("the target %s is a fault of kind %s, which is not being detected", t.Name, kind)
			}
		}
	}
	if err := o.Inputs.validate(); err != nil {
		return err
	}
	return o.Semantics.validate(p)
}
