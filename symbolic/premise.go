package symbolic

import (
	"slices"

	"github.com/lutra/lutra/internal/semantics"
)

// Premise is something about the world that a proof takes for granted.
type Premise string

// The premises. [Premise.Condition] says what each means.
const (
	OnArguments      Premise = "arguments"
	OnStdin          Premise = "stdin"
	OnFiles          Premise = "files"
	OnEnvironment    Premise = "environment"
	OnAllocations    Premise = "allocations"
	OnCalls          Premise = "calls"
	OnDescriptors    Premise = "descriptors"
	OnSignals        Premise = "signals"
	OnClock          Premise = "clock"
	OnLibraryState   Premise = "library-state"
	OnLibraryChoices Premise = "library-choices"
	OnWeakNames      Premise = "weak-names"
	OnStack          Premise = "stack"
	OnFirstCall      Premise = "first-call"
	OnSystem         Premise = "system"

	OnSequentialConsistency Premise = "sequential-consistency"
	OnLoneEntry             Premise = "lone-entry"
)

// Condition completes the sentence "This holds only ...", and names any flag that lifts p.
func (p Premise) Condition() string {
	if bytes, ok := p.fuzzSize(); ok {
		return "for inputs of up to " + bytes + " bytes; Options.FuzzSize allows more"
	}
	if known, ok := semantics.PremiseNamed(string(p)); ok {
		return known.Condition()
	}
	return "for the " + string(p) + " as declared"
}

// Rely declares that what s does from here on rests on one of the [Premise] constants. An
// extension that leaves out code which would have noted one must call it.
func (x *Search) Rely(s *State, p Premise) {
	known, ok := semantics.PremiseNamed(string(p))
	if !ok {
		x.CutShort(s, Approximation, "an extension relies on "+string(p)+", which is not a premise")
		return
	}
	x.machine.rely(s, known)
}

// Premises returns those that the path of s has noted, in a run from main or from initial globals.
func (s *State) Premises() []Premise {
	return slices.DeleteFunc(premisesIn(s.premises), func(p Premise) bool { return p == OnLibraryState })
}

// premisesIn lists a set by name.
func premisesIn(set semantics.Premises) (list []Premise) {
	for p := range set.All {
		list = append(list, Premise(p.String()))
	}
	slices.Sort(list)
	return list
}
