package triage

// This file says which inputs the sampling search varies. It proves nothing, so it can afford
// more of them than a symbolic search can.

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/internal/setup"
	"github.com/lutra/lutra/symbolic"
)

const (
	sampledArguments, sampledArgumentBytes = 10, 40
	// inputFile is the name of a file that an argument may give.
	inputFile = "input"
	mostFiles = 8
)

// sampledInputs returns the declared inputs, with wider defaults for what is not declared,
// and the seeds in a form that fits those.
func (c *run) sampledInputs() (symbolic.Inputs, []*lutra.Witness) {
	in, seeds := c.options.Search.Inputs, c.options.Search.Seeds
	if !c.declaresArguments && c.readsArguments {
		in.SymbolicArgs = setup.SizesOf(seeds, &in).Args(slices.Repeat([]int{sampledArgumentBytes}, sampledArguments))
	}
	if !c.mayAddFiles() {
		return in, seeds
	}
	var names []string
	seeds = slices.Clone(seeds)
	for i, w := range seeds {
		// The first file of a seed is taken for its main input, so that its length may vary.
		if w != nil && len(w.Stdin) == 0 && len(w.Files) > 0 {
			moved := *w
			moved.Stdin, moved.Files = w.Files[0].Bytes, w.Files[1:]
			seeds[i], names = &moved, append(names, w.Files[0].Name)
		}
	}
	opened, endings := c.fileNames()
	if names = append(names, opened...); c.readsArguments {
		names = append(names, inputFile)
		for _, ending := range endings {
			names = append(names, inputFile+ending)
		}
	}
	for _, name := range names {
		isListed := slices.ContainsFunc(in.Files, func(f symbolic.InputFile) bool { return f.Name == name })
		if !isListed && len(in.Files) < mostFiles {
			in.Files = append(in.Files, symbolic.InputFile{Name: name, CopiesStdin: true})
		}
	}
	return in, seeds
}

// mayAddFiles reports whether the program may open files, and neither those nor the standard input are declared.
func (c *run) mayAddFiles() bool {
	in := &c.options.Search.Inputs
	return len(in.Files)+len(in.Stdin) == 0 && in.SymbolicStdin == symbolic.Unbounded && c.ir.FuzzTarget == nil &&
		slices.ContainsFunc(c.ir.Nodes, func(n *icfg.Node) bool { return n.Is(icfg.FileName) })
}

var fileEnding = regexp.MustCompile(`^\.[a-z][a-z0-9]{0,4}$`)

// fileNames returns the literals that the program opens, and the first few that look like the
// ending of a file's name. A native run can be given only files in its own folder.
func (p *facts) fileNames() (opened, endings []string) {
	const mostEndings = 4
	for _, n := range p.ir.Nodes {
		if f := n.Callee(); !n.Func.Model && f != nil && len(n.Args) > 1 && opensFile(f) {
			if name := literalAt(n.Args[1]); filepath.IsLocal(name) && filepath.Base(name) == name && name != "." {
				opened = append(opened, name)
			}
		}
		for _, o := range n.Args {
			if text := literalAt(o); !n.Func.Model && len(endings) < mostEndings && fileEnding.MatchString(text) && !slices.Contains(endings, text) {
				endings = append(endings, text)
			}
		}
	}
	return opened, endings
}

func opensFile(f *icfg.Function) bool {
	contract := semantics.ContractOf(f)
	return contract != nil && contract.Acquires != semantics.NoResource && contract.Acquires != semantics.Memory
}

// literalAt returns the string that an operand points to the start of, if that is a constant.
func literalAt(o icfg.Operand) string {
	if o.Kind != icfg.SiteAddress || !o.Site.ReadOnly || o.Value != 0 {
		return ""
	}
	text, _, _ := bytes.Cut(o.Site.Init, []byte{0})
	return string(text)
}

// withoutUnusedFiles returns evidence whose witness has only the files that it needs.
func (k *sampling) withoutUnusedFiles(e *evidence, limit int64) *evidence {
	for _, file := range e.witness.Files {
		isNamed := slices.ContainsFunc(e.witness.Args, func(arg symbolic.Bytes) bool { return string(arg) == file.Name })
		isOwn := slices.ContainsFunc(k.inputs.Files, func(f symbolic.InputFile) bool { return f.Name == file.Name })
		if isNamed || !isOwn || !k.addsFiles && k.drivers == nil {
			continue
		}
		w := *e.witness
		w.Files = slices.DeleteFunc(slices.Clone(w.Files), func(f symbolic.Input) bool { return f.Name == file.Name })
		if again := k.inspect(k.whole, &w, []*task{e.task}, limit).evidenceFor(e.task); again != nil {
			e = again
		}
	}
	return e
}
