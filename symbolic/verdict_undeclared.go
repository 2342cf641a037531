package symbolic

import "github.com/lutra/lutra/internal/semantics"

// undeclared warns of the parts of the world that a program read, though the search was
// given nothing for them: that may be why it found no fault. Many a main takes arguments
// that it ignores, so those are mentioned only if no other input made a difference.
func (in *Inputs) undeclared(read semantics.Premises, forked bool) []string {
	var all []string
	if read.Has(semantics.OnArguments) && len(in.Args)+len(in.SymbolicArgs) == 0 && !forked {
		all = append(all, "the program ran with no arguments; Inputs.SymbolicArgs gives it some")
	}
	if read.Has(semantics.OnStdin) && len(in.Stdin) == 0 && in.SymbolicStdin == 0 {
		all = append(all, "the program read an empty standard input; Inputs.SymbolicStdin gives it one")
	}
	if read.Has(semantics.OnFiles) && len(in.Files) == 0 {
		all = append(all, "the program looked for files, and there were none; Inputs.Files gives it some")
	}
	return all
}
