package semantics

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Inspect returns the result of [icfg.IsReadable], [icfg.Capacity] or [icfg.IsOnHeap], as wide as a
// pointer. Each object that the pointer may have must be among its Referents.
func Inspect(n *icfg.Node, operands []Value) *term.Term {
	width := n.Args[0].Width
	answer := term.Const(width, 0)
	for _, r := range operands[0].Referents {
		fact := r.Size
		switch {
		case r.Code:
			continue
		case n.Is(icfg.IsOnHeap):
			fact = term.Bool(r.Storage == icfg.Heap)
		case n.Is(icfg.IsReadable):
			fact = term.Bool(true)
			for _, fault := range (Obligations{}).OfObject(Subject{n, 0}, Reads, r, AtWidth(operands[1].Bits, width)) {
				fact = term.And(fact, term.Not(fault.Cond))
			}
		}
		answer = term.Ite(orAlways(r.When), AtWidth(fact, width), answer)
	}
	return answer
}
