package triage

// A program may compute the name of a file that it cannot do without. This file notices when a run
// fails to open one, so that the sampling search can begin again with it.

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

const (
	mostRestarts = 3
	// workingFolder is that of the models.
	workingFolder = "/work/"
)

// opens returns the user's calls that open a file by a name which is no literal.
func (p *facts) opens() []*icfg.Node {
	return nodesWhere(p.ir.Nodes, func(n *icfg.Node) bool {
		return !n.Func.Model && opensFile(n.Callee()) && len(n.Args) > 1 && n.Args[1].Kind == icfg.InRegister && n.Succs[0].Dst != icfg.NoReg
	})
}

// missingFile returns the first file that a run fails to open and that the program's own text
// names, or "". Other names are likely to come from the fuzzer.
func (k *sampling) missingFile(w *lutra.Witness, limit int64) (missing string) {
	var name string
	options := symbolic.RunOptions{Semantics: k.semantics, Witness: w, MaxInstructions: limit, Monitor: func(m *symbolic.Monitor) {
		for _, n := range k.openers {
			m.Watch(n, func(s *symbolic.State) {
				name = path.Clean(strings.TrimPrefix(m.Text(s, m.Operand(s.Frame(), n.Args[1])), workingFolder))
			})
			m.Watch(n.Succs[0], func(s *symbolic.State) {
				result, width := s.Frame().Register(n.Succs[0].Dst), n.Func.Regs[n.Succs[0].Dst].Width
				hasFailed := result.IsNumber() && term.Signed(width, m.Number(result, width)) <= 0
				if hasFailed && missing == "" && k.mayProvide(name, w) {
					missing = name
				}
			})
		}
	}}
	if outcome, _ := k.engine.Run(k.whole, options); outcome != nil {
		k.work += 2 * outcome.Instructions
	}
	return missing
}

func (k *sampling) mayProvide(name string, w *lutra.Witness) bool {
	const leastName = 4
	base := []byte(path.Base(name))
	conflicts := func(f symbolic.InputFile) bool {
		return strings.HasPrefix(f.Name+"/", name+"/") || strings.HasPrefix(name, f.Name+"/")
	}
	return filepath.IsLocal(name) && len(base) >= leastName && bytes.ContainsRune(base, '.') && !slices.ContainsFunc(k.inputs.Files, conflicts) &&
		!slices.ContainsFunc(w.Args, func(arg symbolic.Bytes) bool { return bytes.Contains(arg, base) }) &&
		slices.ContainsFunc(k.ir.Sites, func(s *icfg.Site) bool { return !s.Model && bytes.Contains(s.Init, base) })
}

// lookForMissingFile looks at a run that has come somewhere new in a function that opens files, if
// there is one, and ends the search if that lacks a file.
func (k *sampling) lookForMissingFile() bool {
	if len(k.opening) == 0 {
		return false
	}
	e := k.opening[0]
	k.opening = k.opening[1:]
	start := k.x.Work()
	w := friend.Of(k.x).Witness(e)
	if name := k.missingFile(w, 2*(k.x.Work()-start)); name != "" {
		// Beside another input, an empty file is the likelier to be accepted.
		k.inputs.Files = append(slices.Clip(k.inputs.Files), symbolic.InputFile{Name: name, CopiesStdin: !e.ReadsStdin})
		k.carried = nil
		for _, known := range k.sampler.Corpus() {
			k.carried = append(k.carried, known.Sample)
		}
		k.restart()
	}
	return true
}

// runCarried runs a sample from before the search began again, if one is left.
func (k *sampling) runCarried() bool {
	if len(k.carried) == 0 {
		return false
	}
	k.sampler.Run(k.carried[0], stockWork)
	k.carried = k.carried[1:]
	return true
}
