package lutra

import (
	"cmp"
	"errors"
	"fmt"
)

// DefaultFuzzSize is the most bytes that a libFuzzer harness gets, unless the options say.
const DefaultFuzzSize = 64

// IsHarness reports whether a run from entry, as in [Options], is one of a libFuzzer harness:
// the program has LLVMFuzzerTestOneInput and no main. The standard input is then its input.
func (p *Program) IsHarness(entry string) bool {
	return p.ir.FuzzTarget != nil && (entry == "" || entry == "main")
}

// inputs returns the declared inputs, with that of a harness among them.
func (o *Options) inputs(p *Program) (Inputs, error) {
	in := o.Inputs
	switch {
	case o.FuzzSize < 0:
		return in, fmt.Errorf("a fuzz size of %d is negative", o.FuzzSize)
	case !p.IsHarness(o.Entry), o.FuzzSize == 0 && in.SymbolicStdin != 0:
		return in, nil
	case in.SymbolicStdin != 0:
		return in, errors.New("--fuzz-size and --sym-stdin both give the size of the harness's input; leave one out")
	case o.FuzzSize > 0 && o.FuzzSize < len(in.Stdin):
		return in, fmt.Errorf("the input starts with %d bytes, which are more than the fuzz size of %d", len(in.Stdin), o.FuzzSize)
	}
	in.SymbolicStdin = max(cmp.Or(o.FuzzSize, DefaultFuzzSize)-len(in.Stdin), 0)
	return in, nil
}

// unusedFuzzSize returns a warning if a size is given for a harness that does not run.
func (o *Options) unusedFuzzSize(p *Program) []string {
	if o.FuzzSize == 0 || p.ir.FuzzTarget != nil {
		return nil
	}
	return []string{"--fuzz-size has no effect: it is for a program with LLVMFuzzerTestOneInput and no main"}
}
