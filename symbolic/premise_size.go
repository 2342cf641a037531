package symbolic

import (
	"slices"
	"strconv"
	"strings"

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

// premisesIn lists a set as the report names it.
func (run *exploration) premisesIn(set semantics.Premises) []Premise {
	list, in := premisesIn(set), &run.options.Inputs
	isBoundedHarness := run.engine.program.FuzzTarget != nil && run.options.Entry == nil && in.SymbolicStdin != Unbounded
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
