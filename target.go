package lutra

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/symbolic"
)

// Target is something to reach. A file may be given by any suffix of its path that
// is not ambiguous.
type Target struct {
	name    string
	resolve func(*Program) (symbolic.Target, error)
	kinds   []FaultKind // that the program must have the checkers of
}

// Line is hit when code on the line runs.
func Line(file string, line int) Target {
	return onLine(file, line, func(f *source.File) symbolic.Target { return symbolic.Target{Nodes: f.CodeAt(line)} })
}

// FaultAt is hit when a fault happens in a statement that has a part on the line, or in a
// library function that such a statement calls. With kinds, only those count, and they
// are detected unasked.
func FaultAt(file string, line int, kinds ...FaultKind) Target {
	t := onLine(file, line, func(f *source.File) symbolic.Target {
		return symbolic.Target{Nodes: f.StatementAt(line), Fault: true, Kinds: kinds}
	})
	t.kinds = kinds
	return t
}

// onLine returns the target that choose finds in a file, which must hold code.
func onLine(file string, line int, choose func(*source.File) symbolic.Target) Target {
	place := fmt.Sprintf("%s:%d", file, line)
	return Target{name: place, resolve: func(p *Program) (symbolic.Target, error) {
		f, err := p.sources().Find(file)
		if err != nil {
			return symbolic.Target{}, fmt.Errorf("%s: %w", place, err)
		}
		t := choose(f)
		if !slices.ContainsFunc(t.Nodes, func(n *icfg.Node) bool { return !n.Implicit || t.Fault && n.Is(icfg.Check) }) {
			return symbolic.Target{}, fmt.Errorf("%s: %w", place, f.NoCode(line))
		}
		return t, nil
	}}
}

// Call is hit when a function of the name is called.
func Call(name string) Target {
	return Target{name: name, resolve: func(p *Program) (symbolic.Target, error) {
		t := symbolic.Target{Nodes: slices.Clone(p.ir.Inlined[name])}
		for _, f := range p.ir.FunctionsNamed(name) {
			t.Nodes = append(t.Nodes, f.Entry())
		}
		if len(t.Nodes) == 0 && !slices.Contains(p.ir.Declared, name) {
			return t, fmt.Errorf("the program declares no function named %s%s", name, p.suggestFunction(name))
		}
		return t, nil
	}}
}

// AtNodes is a target in terms of the program's IR; see also [Program.Instrumented].
func AtNodes(t symbolic.Target) Target {
	return Target{name: t.Name, resolve: func(*Program) (symbolic.Target, error) { return t, nil }}
}

// Named returns t under another name in results.
func (t Target) Named(name string) Target { return Target{name, t.resolve, t.kinds} }

// String returns the name that t has in results.
func (t Target) String() string { return t.name }

// Resolve returns t in terms of the IR of p, or says why it means nothing there.
func (t Target) Resolve(p *Program) (symbolic.Target, error) {
	if t.resolve == nil {
		return symbolic.Target{}, errors.New("a target is empty; make it with Line, FaultAt or Call")
	}
	resolved, err := t.resolve(p)
	resolved.Name = t.name
	return resolved, err
}
