package merge

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// partition joins those of the deltas at n that may be joined.
func (e *encoder) partition(n *icfg.Node, all []*delta) []*delta {
	if len(all) == 1 {
		return all
	}
	var classes [][]*delta
	for _, d := range all {
		e.dropDead(d, n)
		i := slices.IndexFunc(classes, func(class []*delta) bool {
			return !slices.ContainsFunc(class, func(member *delta) bool { return !e.mayJoin(n, member, d) })
		})
		if i < 0 {
			i, classes = len(classes), append(classes, nil)
		}
		classes[i] = append(classes[i], d)
	}
	if len(classes) < len(all) {
		e.noteJoin(n, len(all)-len(classes))
	}
	e.joining = n.Func
	joined := all[:0]
	for _, class := range classes {
		joined = append(joined, semantics.Join[value](class))
	}
	return joined
}

func (e *encoder) dropDead(d *delta, n *icfg.Node) {
	d.registers = slices.DeleteFunc(d.registers, func(b binding) bool { return !e.matters(n, b.register) })
}

func (e *encoder) mayJoin(n *icfg.Node, a, b *delta) bool {
	e.work++
	return slices.Equal(a.calls, b.calls) && e.agrees(n, a, b) && e.agrees(n, b, a)
}

// agrees reports whether all that a has written may be merged with what b holds there.
func (e *encoder) agrees(n *icfg.Node, a, b *delta) bool {
	for _, r := range a.registers {
		if other := b.register(r.register); !isSame(r.value, other) && !e.mayMerge(r.value, other, e.isHot(n.Func, r.register)) {
			return false
		}
	}
	for _, s := range a.stores {
		if other, ok := b.read(s.cell); !ok || !isSame(s.value, other) && !e.mayMerge(s.value, other, s.isHot) {
			return false
		}
	}
	return true
}

// mayMerge reports whether two values that differ may become one conditional term. Nothing is
// lost if both are symbolic already.
func (e *encoder) mayMerge(a, b memory.Value, isHot bool) bool {
	return e.mergesValues && a.IsNumber() && b.IsNumber() && (!isHot || !a.IsPlain() && !b.IsPlain())
}

// isSame is Equal, but tells apart two objects of one name, which on different paths may differ in size.
func isSame(a, b memory.Value) bool {
	return a == b || a.Object() == b.Object() && (a.IsNumber() || a.Object() != nil) && a.Equal(b)
}

// Merge implements semantics.Mergeable, for deltas that [encoder.mayJoin].
func (d *delta) Merge(own *term.Term, other *delta) {
	for _, r := range other.registers {
		d.set(r.register, d.register(r.register))
	}
	for i, r := range d.registers {
		d.registers[i].value = d.e.choose(own, r.value, other.register(r.register), d.e.joining.Regs[r.register].Width)
	}
	for _, s := range other.stores {
		if i, _ := d.storeAt(s.cell); i >= 0 {
			d.stores[i].isHot = d.stores[i].isHot || s.isHot
			continue
		}
		s.value, _ = d.read(s.cell)
		d.stores = append(d.stores, s)
	}
	for i, s := range d.stores {
		theirs, _ := other.read(s.cell)
		d.stores[i].value = d.e.choose(own, s.value, theirs, s.width())
	}
	d.steps = max(d.steps, other.steps)
}

// choose keeps a counter a sum: c ? n+1 : n becomes n + (c ? 1 : 0), which is far easier to bound and to solve.
func (e *encoder) choose(cond *term.Term, yes, no memory.Value, width uint8) memory.Value {
	if isSame(yes, no) {
		return yes
	}
	e.hasConditionals = true
	a, b := yes.Term(width), no.Term(width)
	baseA, addendA := splitSum(a)
	if baseB, addendB := splitSum(b); term.Equal(baseA, baseB) {
		return memory.FromTerm(term.Binary(term.OpAdd, baseA, term.Ite(cond, addendA, addendB)))
	}
	return memory.FromTerm(term.Ite(cond, a, b))
}

// splitSum takes the constant out of a sum.
func splitSum(t *term.Term) (base, addend *term.Term) {
	if t.Op() == term.OpAdd && t.Arg(1).IsConst() {
		return t.Arg(0), t.Arg(1)
	}
	return t, term.Const(t.Width(), 0)
}
