package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// inspect performs [icfg.IsReadable], [icfg.Capacity] and [icfg.IsOnHeap], without a fork.
func (m *machine) inspect(s *State, n *icfg.Node, args []memory.Value) bool {
	var operands [2]semantics.Value
	for _, a := range m.casesOf(args[0]) {
		if !m.noteDoubtfulObject(s, n, a) {
			return false
		}
		o := a.Value.Object()
		if o == nil {
			continue
		}
		// A skipped call may have freed the object.
		if semantics.EffectOf(n).Lifetimes && o.Storage() != icfg.Static && !m.intercept(s, Access{Kind: Reads, Object: o}) {
			return false
		}
		operands[0].Referents = append(operands[0].Referents, m.referent(s, a.Guard, a.Value))
	}
	if len(args) > 1 {
		operands[1].Bits = m.sizeOperand(n, args, 1).Term(m.pointerWidth())
	}
	return m.give(s, memory.FromTerm(semantics.Inspect(n, operands[:])), m.pointerWidth())
}

// noteDoubtfulObject cuts s short if a real run may get another answer about one alternative of a
// pointer. It reports whether s is still live.
func (m *machine) noteDoubtfulObject(s *State, n *icfg.Node, a memory.Alternative) bool {
	when, doubt := a.Guard, ""
	switch o := a.Value.Object(); {
	case o == nil:
		when = term.And(when, term.Not(semantics.IsNull(a.Value.Term(m.pointerWidth()))))
		doubt = "a pointer that is a mere number was supposed to point into no object"
	case o.IsMadeUp() || o.Site() != nil && o.Site().Undefined && o.Site().Size == 0:
		doubt = "a size or a place was supposed for an object that is unknown"
	case semantics.EffectOf(n).Lifetimes && s.threads != nil && o.Storage() != icfg.Static:
		doubt = "no other thread was supposed to free an object just as it was tested"
	}
	if doubt == "" || !m.mayHold(s, when) {
		return s.status != ended
	}
	return m.cutShort(s, Approximation, doubt)
}
