package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// A volatile or atomic object that a device, a handler or unseen code may write is not
// remembered. Each read of it gives either what the program last wrote or a fresh value,
// and a witness lists the reads that must give a fresh one.

// interfere returns what the unstable Load n reads from one of some places, where the
// program has left a value.
func (m *machine) interfere(s *State, n *icfg.Node, places []memory.Alternative, left memory.Value) memory.Value {
	changing := term.Bool(false)
	var site *icfg.Site
	for _, at := range places {
		if o := at.Value.Object(); m.engine.code.MayChange(o.Site()) {
			changing, site = term.Or(changing, at.Guard), o.Site()
		}
	}
	if site == nil {
		return left
	}
	name, width := s.top.takeName(n), n.Func.Regs[n.Dst].Width
	changed := term.And(changing, memory.Variable(memory.FromExternal, name, 1))
	fresh := m.freshValue(n, memory.Variable(memory.FromExternal, name, width))
	if m.replay == nil {
		return m.mmu.Choose(changed, memory.FromTerm(fresh), left, width)
	}
	if bits, ok := m.replay.interference(s.UserNode(), site.Name, changed, fresh); ok {
		return memory.Number(bits)
	}
	return left
}

// freshValue narrows an arbitrary value for the Load n to those that others may store, if
// n names a variable to which only the program's own constants are ever written.
func (m *machine) freshValue(n *icfg.Node, arbitrary *term.Term) *term.Term {
	stored, known := m.storedConstants[n]
	if !known {
		stored = constantsStoredAt(m.engine, n)
		if m.storedConstants == nil {
			m.storedConstants = map[*icfg.Node][]uint64{}
		}
		m.storedConstants[n] = stored
	}
	if stored == nil {
		return arbitrary
	}
	width := arbitrary.Width()
	value := term.Const(width, stored[0])
	for _, bits := range stored[1:] {
		value = term.Ite(term.Eq(arbitrary, term.Const(width, bits)), term.Const(width, bits), value)
	}
	return value
}

// constantsStoredAt returns all that may ever be written where load reads, or nil if that is
// not a few constants.
func constantsStoredAt(e *Engine, load *icfg.Node) (stored []uint64) {
	const most = 16
	unseen, from := e.Graph().Unseen(), load.Args[0]
	if from.Kind != icfg.SiteAddress || from.Site.Undefined || unseen.Escapes(from.Site) || !unseen.IsClosed() && unseen.MayWrite(from.Site) {
		return nil
	}
	mentions := func(o icfg.Operand) bool { return o.Kind == icfg.SiteAddress && o.Site == from.Site }
	for _, n := range e.program.Nodes {
		if n.Kind == icfg.Load || !slices.ContainsFunc(n.Args, mentions) {
			continue
		}
		if n.Kind != icfg.Store || n.Args[0] != from || n.Offset != load.Offset || len(stored) == most ||
			n.Args[1].Kind != icfg.Constant || n.Args[1].Width != load.Func.Regs[load.Dst].Width {
			return nil
		}
		if !slices.Contains(stored, n.Args[1].Value) {
			stored = append(stored, n.Args[1].Value)
		}
	}
	return stored
}
