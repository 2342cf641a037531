package interpolate

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// segment is the part of a path from one fork to the next. It is executed a second
// time, over the locations as they were at its start. That gives the guards under
// which any state takes the same way, and what each place then holds, so that
// carrying a formula back over it is one substitution.
type segment struct {
	*Interpolator
	owner *symbolic.State
	from  *treeNode
	// choice is the condition under which the fork leads here.
	choice *term.Term
	guards formula

	registers map[register]preValue
	updates   map[uint64]*objectUpdate // by object
	// known has the plain numbers that variables stood for on this path, and
	// pinned those that a guard demands.
	known  map[uint64]uint64
	pinned map[uint64]*term.Term

	steps int64
	// The node that is to execute next, its frame's depth, and the path before it.
	next  *icfg.Node
	depth int32
	path  *solve.Path
}

type register struct {
	depth int32
	reg   icfg.Reg
}

// preValue is a symbolic value in the pre-state: in terms of the locations at the start
// of a segment.
type preValue struct {
	value *term.Term // a number, or the offset of a pointer
	base  *term.Term // nil for a number
}

// operand is what a node was given on this path, and in general.
type operand struct {
	preValue
	actual memory.Value
}

func (g *segment) require(cond *term.Term) { g.guards.require(cond) }

// choose is require for a condition that a fork may have decided.
func (g *segment) choose(cond *term.Term) {
	if g.steps == 0 {
		g.choice = term.And(g.choice, cond)
	} else {
		g.require(cond)
	}
}

// constant returns the value of a plain number or pointer.
func (g *segment) constant(v memory.Value, width uint8) preValue {
	if o := v.Object(); o != nil {
		return preValue{v.Term(width), g.names.idOf(o)}
	}
	return preValue{value: v.Term(width)}
}

func (g *segment) anything(width uint8) preValue { return preValue{value: g.names.universal(width)} }

// unwritten returns the value of a place that has not changed since the start.
func (g *segment) unwritten(l location, actual memory.Value) preValue {
	var h preValue
	if !actual.IsNumber() {
		l.aspect = asBase
		h.base, l.aspect = g.names.variable(l), asOffset
	}
	h.value = g.names.variable(l)
	if actual.IsPlain() || actual.IsPlainPointer() {
		g.known[h.value.Value()] = actual.Bits()
	}
	return h
}

func (g *segment) withPins(t *term.Term) *term.Term {
	if v := t.SoleVar(); v != nil && g.pinned[v.Value()] != nil {
		return replacement(g.pinOf).in(t)
	}
	return t
}

func (g *segment) pinOf(v *term.Term) *term.Term { return g.pinned[v.Value()] }

func (g *segment) operand(n *icfg.Node, i int, actual memory.Value) operand {
	o := n.Args[i]
	if o.Kind != icfg.InRegister {
		return operand{g.constant(actual, o.Width), actual}
	}
	h, written := g.registers[register{g.depth, o.Reg}]
	if !written {
		h = g.unwritten(location{Place: canon.Place{Depth: g.depth, Reg: o.Reg}, function: n.Func, width: o.Width}, actual)
	}
	if (h.base == nil) != actual.IsNumber() || h.value.Width() != o.Width {
		g.guards.fail()
		return operand{g.anything(o.Width), memory.Number(0)}
	}
	h.value = g.withPins(h.value)
	return operand{h, actual}
}

func (g *segment) set(depth int32, r icfg.Reg, h preValue) {
	if r != icfg.NoReg {
		g.registers[register{depth, r}] = h
	}
}

// pinVariables demands of each variable in t the plain number that it stood for,
// if it stood for one, and returns what is left of t.
func (g *segment) pinVariables(t *term.Term) *term.Term {
	if t.IsConst() {
		return t
	}
	g.work += pinPartCost * int64(t.Size())
	return replacement(func(v *term.Term) *term.Term {
		if bits, ok := g.known[v.Value()]; ok && g.pinned[v.Value()] == nil {
			g.pinned[v.Value()] = term.Const(v.Width(), bits)
			g.require(term.Eq(v, g.pinned[v.Value()]))
		}
		return g.pinned[v.Value()]
	}).in(t)
}

// pin demands that a number, or a pointer's offset, be as plain as it was.
func (g *segment) pin(o operand) uint64 {
	if !o.actual.IsPlain() && !o.actual.IsPlainPointer() {
		g.guards.fail()
		return 0
	}
	g.require(term.Eq(g.pinVariables(o.value), term.Const(o.value.Width(), o.actual.Bits())))
	return o.actual.Bits()
}

// pinObject demands that a pointer lead to the object that it did. It returns nil,
// and fails, for any other value.
func (g *segment) pinObject(p operand) *memory.Object {
	o := p.actual.Object()
	if o == nil || p.base == nil || o.IsMadeUp() {
		g.guards.fail()
		return nil
	}
	if !p.base.IsConst() {
		g.require(term.Eq(p.base, g.names.idOf(o)))
	}
	return o
}

// pinWhole demands the very value.
func (g *segment) pinWhole(o operand) {
	if !o.actual.IsNumber() {
		g.pinObject(o)
	}
	g.pin(o)
}

// numberOf returns an operand that is a number, and otherwise fails.
func (g *segment) numberOf(o operand) *term.Term {
	if o.base != nil {
		g.guards.fail()
	}
	return o.value
}

// resized truncates or zero-extends, as a call or a return does.
func (g *segment) resized(h preValue, width uint8) preValue {
	switch from := h.value.Width(); {
	case from == width:
	case h.base != nil && min(from, width) < g.pointerWidth:
		g.guards.fail()
		return g.anything(width)
	case from > width:
		h.value = term.Unary(term.OpTrunc, width, h.value)
	case h.base != nil:
		h.value = term.Unary(term.OpSExt, width, h.value)
	default:
		h.value = term.Unary(term.OpZExt, width, h.value)
	}
	return h
}

// before is the replacement of each location at the end of g by what it then holds.
func (g *segment) before(v *term.Term) *term.Term {
	if isUniversal(v) {
		return nil
	}
	l := &g.names.locations[v.Value()]
	var h preValue
	written := false
	if l.Object == nil {
		h, written = g.registers[register{l.Depth, l.Reg}]
	} else if r := g.updates[l.Object.ID()]; r != nil {
		switch l.aspect {
		case asLive:
			return r.live
		case asSize:
			return r.size
		}
		h, written = g.recall(r, l.Offset, uint64(l.width/8))
	}
	switch {
	case !written:
		return nil
	case l.aspect == asBase && h.base != nil:
		return h.base
	case l.aspect == asBase:
		return term.Const(64, 0)
	case (l.aspect == asNumber) != (h.base == nil) || h.value.Width() != v.Width():
		g.guards.fail()
		return nil
	}
	return h.value
}

// backProp returns a formula for the start of g that, once the choice is made,
// leads to the end of g with post holding. It uses g up.
func (g *segment) backProp(post *formula) *formula {
	f := &g.guards
	f.inherit(post)
	f.saved += g.steps
	for _, a := range post.atoms {
		f.add(a.with(g.before))
	}
	f.propagate()
	// What speaks of later inputs alone holds in every state, or in none.
	kept := f.atoms[:0]
	for _, a := range f.atoms {
		if a.hasLocation() {
			kept = append(kept, a)
		} else if !g.prover.Implies(nil, a.asTerm()) {
			f.fail()
			return f
		}
	}
	f.atoms = kept
	g.prover.Spend(post.cost() + f.cost())
	return f
}

func (a atom) hasLocation() bool {
	for _, part := range a.summands {
		for _, v := range term.Vars(part.Term) {
			if !isUniversal(v) {
				return true
			}
		}
	}
	return false
}
