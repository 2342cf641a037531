package lutra

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lutra/lutra/symbolic"
)

// Target is something to reach. A file may be given by any suffix of its path that
// is not ambiguous.
type Target struct {
	name    string
	resolve func(*Program) (symbolic.Target, error)
}

// Line is hit when code on the line runs.
func Line(file string, line int) Target {
	return Target{fmt.Sprintf("%s:%d", file, line), func(p *Program) (symbolic.Target, error) {
		nodes, err := p.nodesAt(file, line)
		var t symbolic.Target
		for _, n := range nodes {
			if runsItsLine(n) {
				t.Nodes = append(t.Nodes, n)
			}
		}
		return t, err
	}}
}

// FaultAt is hit when a fault happens on the line, or in a library function that
// the line calls. With kinds, only those count, and they are detected unasked.
func FaultAt(file string, line int, kinds ...FaultKind) Target {
	return Target{fmt.Sprintf("%s:%d", file, line), func(p *Program) (symbolic.Target, error) {
		nodes, err := p.nodesAt(file, line)
		return symbolic.Target{Nodes: nodes, Fault: true, Kinds: kinds}, err
	}}
}

// Call is hit when a function of the name is called.
func Call(name string) Target {
	return Target{name, func(p *Program) (symbolic.Target, error) {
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

// AtNodes is a target in terms of the program's IR.
func AtNodes(t symbolic.Target) Target {
	return Target{t.Name, func(*Program) (symbolic.Target, error) { return t, nil }}
}

// Named returns t under another name in results.
func (t Target) Named(name string) Target { return Target{name, t.resolve} }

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
