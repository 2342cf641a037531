package semantics

import "github.com/lutra/lutra/icfg"

// Premise is something about the world that a path takes for granted. A model may leave
// out a behaviour of glibc only on a path where it notes one. The values are the operand
// of the primitive Premise, which internal/libc/include/lutra/model.h repeats.
type Premise uint8

// The premises.
const (
	OnArguments Premise = iota
	OnStdin
	OnFiles
	OnEnvironment
	OnAllocations
	OnCalls
	OnDescriptors
	OnSignals
	OnClock
	OnLibraryState
	OnLibraryChoices
	OnWeakNames
	OnStack
	OnFirstCall
	OnSystem
	OnSequentialConsistency
	OnLoneEntry
)

var premiseTexts = [...]struct{ name, condition string }{
	OnArguments:      {"arguments", "for the arguments as declared; Inputs.SymbolicArgs allows others"},
	OnStdin:          {"stdin", "for the standard input as declared; Inputs.SymbolicStdin allows more"},
	OnFiles:          {"files", "for the files as declared; Inputs.Files adds others"},
	OnEnvironment:    {"environment", "for an empty environment"},
	OnAllocations:    {"allocations", "if no allocation fails; Options.MallocMayFail allows failures"},
	OnCalls:          {"calls", "if no system call fails or comes short; Options.CallsMayFail allows both"},
	OnDescriptors:    {"descriptors", "if the program starts with three descriptors, all on pipes"},
	OnSignals:        {"signals", "if no signal comes from outside, and none is blocked or ignored at the start"},
	OnClock:          {"clock", "if the date is from 1970 to 2038, and never goes back"},
	OnLibraryState:   {"library-state", "if nothing has changed the C library's state, such as the locale, before the entry"},
	OnLibraryChoices: {"library-choices", "for Lutra's results where the C library has a choice, as in the last bits of sin"},
	OnWeakNames:      {"weak-names", "if no other library defines a weak name that the program leaves undefined"},
	OnStack:          {"stack", "if the stack has room for local objects that may take over 8 MiB"},
	OnFirstCall:      {"first-call", "for the first call of the harness; libFuzzer's later calls find what earlier ones have left"},
	OnSystem:         {"system", "for what Lutra supposes of terminals, the network, other processes and users"},

	OnSequentialConsistency: {"sequential-consistency", "if memory is sequentially consistent, and each copy of a struct and call of the C library is one step"},
	OnLoneEntry:             {"lone-entry", "if no other thread is running when the entry is called"},
}

// String returns the name that reports use, which is the value of a symbolic.Premise.
func (p Premise) String() string { return premiseTexts[p].name }

// Condition completes the sentence "This holds only ...".
func (p Premise) Condition() string { return premiseTexts[p].condition }

// PremiseNamed returns the premise whose String is name.
func PremiseNamed(name string) (Premise, bool) {
	for p, texts := range premiseTexts {
		if texts.name == name {
			return Premise(p), true
		}
	}
	return 0, false
}

// PremiseAt returns what a node of the primitive Premise notes.
func PremiseAt(n *icfg.Node) Premise {
	if o := n.Args[0]; o.Kind == icfg.Constant && o.Value < uint64(len(premiseTexts)) {
		return Premise(o.Value)
	}
	return OnEnvironment // only a program's own model passes such an operand
}

// Premises is a set of premises.
type Premises uint32

// PremisesIn returns those that some functions note by the primitive Premise.
func PremisesIn(functions []*icfg.Function) (set Premises) {
	for _, f := range functions {
		for _, n := range f.Nodes {
			if n.Is(icfg.Premise) {
				set = set.With(PremiseAt(n))
			}
		}
	}
	return set
}

// With returns the set that has p too.
func (set Premises) With(p Premise) Premises { return set | 1<<p }

// Has reports whether p is in the set.
func (set Premises) Has(p Premise) bool { return set&(1<<p) != 0 }

// All yields the members in order.
func (set Premises) All(yield func(Premise) bool) {
	for p := range Premise(len(premiseTexts)) {
		if set.Has(p) && !yield(p) {
			return
		}
	}
}

// ProgramName is argv[0], which is part of the premise OnArguments.
const ProgramName = "program"

// Observation is the result of the primitive Observed.
type Observation uint8

// The ways in which a program may see that a call has failed.
const (
	ResultObserved Observation = 1 << iota
	ErrnoObserved
	// ExecObserved is no failure. It tells fork that its child may call exec.
	ExecObserved
)

// ReadsErrno reports whether a program may look at errno.
func ReadsErrno(program *icfg.Program) bool {
	return program.FunctionsNamed("__errno_location") != nil || program.FunctionsNamed("klee_get_errno") != nil
}

// IsReservedFrom reports whether the objects of a site, which may be nil, are not on the heap
// for a node that frees or measures one. The library's own, such as mappings, are not malloc's.
func IsReservedFrom(n *icfg.Node, site *icfg.Site) bool {
	return site != nil && site.Reserved && !n.Func.Internal
}
