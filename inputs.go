package lutra

import (
	"errors"
	"fmt"

	"github.com/lutra/lutra/internal/setup"
)

// inputs returns the declared inputs, and warnings about them. A part whose size the options leave
// open gets that of a harness's input, or one that holds the seeds.
func (o *Options) inputs(p *Program) (in Inputs, warnings []string, err error) {
	in = o.Inputs
	seeds, isHarness, stdinFlag := setup.SizesOf(o.Seeds, &in), p.IsHarness(o.Entry), "Inputs.SymbolicStdin"
	switch {
	case o.FuzzSize < 0:
		return in, nil, fmt.Errorf("a fuzz size of %d is negative", o.FuzzSize)
	case isHarness && o.FuzzSize > 0 && in.SymbolicStdin != 0:
		return in, nil, errors.New("Options.FuzzSize and Inputs.SymbolicStdin both give the size of the harness's input; leave one out")
	case isHarness && o.FuzzSize > 0 && o.FuzzSize < len(in.Stdin):
		return in, nil, fmt.Errorf("the input starts with %d bytes, which are more than the fuzz size of %d", len(in.Stdin), o.FuzzSize)
	case isHarness && o.FuzzSize > 0:
		in.SymbolicStdin, stdinFlag = o.FuzzSize-len(in.Stdin), "Options.FuzzSize"
	case isHarness && in.SymbolicStdin == 0:
		in.SymbolicStdin = seeds.Stdin(max(DefaultFuzzSize-len(in.Stdin), 0))
	case in.SymbolicStdin == 0:
		in.SymbolicStdin = seeds.Stdin(0)
	}
	if len(in.SymbolicArgs) == 0 {
		in.SymbolicArgs = seeds.Args(nil)
	}
	in.Files = seeds.Files(in.Files)
	if o.FuzzSize != 0 && p.ir.FuzzTarget == nil {
		warnings = []string{"Options.FuzzSize has no effect: it is for a program with LLVMFuzzerTestOneInput and no main"}
	}
	return in, append(warnings, seeds.Cuts(&in, stdinFlag)...), nil
}
