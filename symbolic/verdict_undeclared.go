package symbolic

// undeclared is a set of the parts of the world that a program read, though the
// search was given nothing for them.
type undeclared uint32

const (
	noArguments undeclared = 1 << iota
	noStdin
	noFiles
)

// undeclaredPart returns the part that a premise is about, if the inputs leave it empty.
func (in *Inputs) undeclaredPart(p Premise) undeclared {
	switch {
	case p == OnArguments && len(in.Args)+len(in.SymbolicArgs) == 0:
		return noArguments
	case p == OnStdin && len(in.Stdin) == 0 && in.SymbolicStdin == 0:
		return noStdin
	case p == OnFiles && len(in.Files) == 0:
		return noFiles
	}
	return 0
}

// warnings tells why a search may have found no fault. Many a main takes arguments
// that it ignores, so those are mentioned only if no other input made a difference.
func (u undeclared) warnings(forked bool) []string {
	var all []string
	if u&noArguments != 0 && !forked {
		all = append(all, "the program ran with no arguments; --sym-args gives it some")
	}
	if u&noStdin != 0 {
		all = append(all, "the program read an empty standard input; --sym-stdin gives it one")
	}
	if u&noFiles != 0 {
		all = append(all, "the program looked for files, and there were none; --sym-file and --file give it some")
	}
	return all
}
