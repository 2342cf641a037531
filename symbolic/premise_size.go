package symbolic

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

const fuzzSizePrefix = "fuzz-size:"

// OnFuzzSize is the premise that a libFuzzer harness gets at most so many bytes. It stands in
// place of OnStdin.
func OnFuzzSize(bytes int) Premise { return Premise(fuzzSizePrefix + strconv.Itoa(bytes)) }

// fuzzSize returns the argument of OnFuzzSize, if p is its result.
func (p Premise) fuzzSize() (bytes string, ok bool) {
	return strings.CutPrefix(string(p), fuzzSizePrefix)
}

// runsHarness reports whether a run is one of a libFuzzer harness, whose input Inputs.Stdin gives.
func (s *Semantics) runsHarness(p *icfg.Program) bool { return p.FuzzTarget != nil && s.Entry == nil }

// premisesIn lists a set as the report names it.
func (run *exploration) premisesIn(set semantics.Premises) []Premise {
	list, in := premisesIn(set), &run.options.Inputs
	isBoundedHarness := run.options.runsHarness(run.engine.program) && in.SymbolicStdin != Unbounded
	if !isBoundedHarness || !set.Has(semantics.OnStdin) {
		return list
	}
	if len(in.Stdin) == 0 {
		list = slices.DeleteFunc(list, func(p Premise) bool { return p == OnStdin })
	}
	list = append(list, OnFuzzSize(len(in.Stdin)+in.SymbolicStdin))
	slices.Sort(list)
	return list
}
