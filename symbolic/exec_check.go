package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// This file has the primitives that checkers are written with.

// checkCondition performs [icfg.Check].
func (m *machine) checkCondition(s *State, n *icfg.Node, x memory.Value) bool {
	if !m.supervisor.wants(Cause(n.Fault.Cause).Kind(), s.UserNode()) {
		return true
	}
	all := semantics.Obligations{}.OfCheck(n, m.isNonZero(x, n.Args[0].Width))
	return len(all) == 0 || m.notice(s, all[0])
}

// casesOf returns the alternatives of any value. A byte of a pointer is a number.
func (m *machine) casesOf(v memory.Value) []memory.Alternative {
	if all := v.Alternatives(); all != nil {
		return all
	}
	if v.Object() == nil {
		v = m.number(v, m.pointerWidth())
	}
	return []memory.Alternative{{Guard: term.Bool(true), Value: v}}
}

// offsetOf performs [icfg.Offset].
func (m *machine) offsetOf(p memory.Value) memory.Value {
	all := m.casesOf(p)
	offset := all[0].Value.Offset()
	for _, a := range all[1:] {
		offset = m.mmu.Choose(a.Guard, a.Value.Offset(), offset, m.pointerWidth())
	}
	return offset
}

// sameObject performs [icfg.SameObject].
func (m *machine) sameObject(p, q memory.Value) memory.Value {
	same := term.Bool(false)
	for _, a := range m.casesOf(p) {
		for _, b := range m.casesOf(q) {
			if a.Value.Object().Is(b.Value.Object()) {
				same = term.Or(same, term.And(a.Guard, b.Guard))
			}
		}
	}
	return memory.FromTerm(term.Unary(term.OpZExt, 8, same))
}
