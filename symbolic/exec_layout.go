package symbolic

// This file decides uses of addresses for every layout of the objects, where there are few cases. The low
// bits of an object's address, and the order of two objects, are variables of the path. The path forks on
// them, so values stay plain. Each variable is zero in the layout that a concrete run has.

import (
	"math/bits"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

const (
	// mostLayoutBits bounds the choices of one path, which so has about 2^mostLayoutBits variants at most.
	mostLayoutBits = 8
	// mostLowBits is how many low bits of an address may be chosen: those of a page.
	mostLowBits = 12
)

// What a variable that is named after an object stands for.
const (
	residueName = iota + 3 // after those that memory derives from an object's name
	rankName
	gapName
	undefinedOffsetName
)

// mayUseAddress is false for the operations on pointers that have nothing to gain here.
func mayUseAddress(op term.Op, args []memory.Value) bool {
	a, b := args[0], args[len(args)-1]
	switch {
	case a.IsNumber() && b.IsNumber(), op == term.OpEq, op == term.OpNe, op == term.OpIte:
		return false
	case op == term.OpAdd:
		return !a.IsNumber() && !b.IsNumber()
	case op == term.OpSub || op.IsComparison():
		return !b.IsNumber() && !a.Object().Is(b.Object()) || a.Object() == nil && !b.IsNumber()
	}
	return true
}

// inAnyLayout computes an Assign or the comparison of a Branch, if that would otherwise use an address
// and it is able to. ok is false if s has ended, or must try its node again.
func (m *machine) inAnyLayout(s *State, n *icfg.Node, args []memory.Value) (v memory.Value, done, ok bool) {
	if !m.noteExposure(s) {
		return v, false, false
	}
	if n.Op.IsComparison() {
		m.mmu.Compare(n.Op, args[0], args[1], n.Args[0].Width)
	} else {
		m.compute(n, args)
	}
	if when := m.mmu.TakeExposure(); when == nil || !m.mayHold(s, when) {
		return v, false, true
	}
	solve := m.layoutRule(s, n, args)
	if solve == nil {
		return v, false, true
	}
	var buffer [2]memory.Value
	operands := buffer[:len(args)]
	for i := range args {
		if operands[i], ok = m.single(s, args[i]); !ok {
			return v, false, false
		}
		if o := operands[i].Object(); !operands[i].IsNumber() && (o == nil || o.IsMadeUp()) {
			return v, false, true
		}
	}
	return solve(s, n, operands)
}

// layoutRule returns the method that may do the work of inAnyLayout, on numbers and on pointers that have an object.
func (m *machine) layoutRule(s *State, n *icfg.Node, args []memory.Value) func(*State, *icfg.Node, []memory.Value) (v memory.Value, done, ok bool) {
	isBitwise := n.Op == term.OpAnd || n.Op == term.OpOr || n.Op == term.OpXor
	switch {
	case n.Op.IsIntegerComparison() && m.mayChooseLayout(s, 0):
		return m.compareApart
	case n.Op.IsComparison():
		return nil
	case m.usesOf(n.Func).neededBits(n) <= mostLowBits:
		return m.computeOnLowBits
	case isBitwise && slices.ContainsFunc(args, memory.Value.IsNumber):
		return m.maskPointer
	case n.Op == term.OpSub && !m.usesOf(n.Func).escapes[n.Dst] && m.mayChooseLayout(s, 0):
		return m.subtractApart
	}
	return nil
}

// mayChooseLayout reports whether s may fork on so many more bits. A path that has used an address gains nothing by it.
func (m *machine) mayChooseLayout(s *State, bits int) bool {
	return m.hasArrays(s) && !s.exposed && int(s.layoutBits)+bits <= mostLayoutBits
}

func (m *machine) chooseLayout(s *State, bits int) bool {
	s.layoutBits += uint8(bits)
	return m.assume(s, semantics.LayoutChosen)
}

func layoutVariable(o *memory.Object, name, ordinal uint64, width uint8) *term.Term {
	return memory.Variable(memory.FromEngine, memory.Derive(o.ID(), name, ordinal), width)
}

// residue returns so many low bits of the address of o.
func (m *machine) residue(s *State, o *memory.Object, count int) (r memory.Value, done, ok bool) {
	open := (uint64(1)<<count - 1) &^ (m.engine.space.Alignment(o) - 1)
	if open == 0 {
		return r, true, true
	}
	v, cost := layoutVariable(o, residueName, 0, 16), bits.OnesCount64(open)
	if cost <= mostLayoutBits && s.path.Mentions(v) {
		cost = 0
	}
	if !m.mayChooseLayout(s, cost) {
		return r, false, true
	}
	if !m.chooseLayout(s, cost) {
		return r, false, false
	}
	flipped, ok := m.split(s, memory.FromTerm(term.And(v, term.Const(16, open))), 16)
	return memory.Number(m.engine.space.Address(o)&open ^ flipped), ok, ok
}

// computeOnLowBits gives a result of which only the bits that its uses need are right.
func (m *machine) computeOnLowBits(s *State, n *icfg.Node, args []memory.Value) (v memory.Value, done, ok bool) {
	for i, p := range args {
		if o := p.Object(); o != nil {
			if v, done, ok = m.residue(s, o, m.usesOf(n.Func).neededBits(n)); !done {
				return v, false, ok
			}
			args[i] = m.mmu.Binary(term.OpAdd, p.Offset(), v, n.Args[i].Width)
		}
	}
	return m.compute(n, args), true, true
}

// maskPointer sets or clears low bits of a pointer, or else keeps all of it or none.
func (m *machine) maskPointer(s *State, n *icfg.Node, args []memory.Value) (v memory.Value, done, ok bool) {
	p, mask, width := args[0], args[1], n.Args[0].Width
	if p.IsNumber() {
		p, mask = mask, p
	}
	if p.IsNumber() {
		return m.compute(n, args), true, true
	}
	changed := mask.Term(width)
	if n.Op == term.OpAnd {
		changed = term.Not(changed)
		if keeps, clears := semantics.IsZero(changed), semantics.IsZero(mask.Term(width)); !m.mayHold(s, term.Not(term.Or(keeps, clears))) {
			return m.mmu.Choose(keeps, p, memory.Number(0), width), true, true
		}
	}
	_, most := m.bounds(s, m.mmu.Resize(memory.FromTerm(changed), width, m.pointerWidth()))
	if width != m.pointerWidth() || bits.Len64(most) > mostLowBits {
		return v, false, true
	}
	r, done, ok := m.residue(s, p.Object(), bits.Len64(most))
	if !done {
		return v, false, ok
	}
	masked := m.mmu.Binary(n.Op, m.mmu.Binary(term.OpAdd, p.Offset(), r, width), mask, width)
	return memory.Pointer(p.Object(), m.mmu.Binary(term.OpSub, masked, r, width)), true, true
}

// precedes reports whether the object of a lies below that of b.
func (m *machine) precedes(s *State, n *icfg.Node, a, b memory.Value) (holds, done, ok bool) {
	p, q := a.Object(), b.Object()
	// A call that was skipped may have freed one, and left its address to the other.
	if p == nil || q == nil || !m.mmu.AreApart(p, q) || s.intercepted || n.Args[0].Width != m.pointerWidth() {
		return false, false, true
	}
	// Ranks order all the objects, and a tie is broken as a concrete run would.
	isUsual := m.engine.space.Address(p) < m.engine.space.Address(q)
	if !isUsual {
		p, q = q, p
	}
	usual, cost := term.Binary(term.OpUle, layoutVariable(p, rankName, 0, 16), layoutVariable(q, rankName, 0, 16)), 1
	if _, isFixed := m.onlyValue(s, usual); isFixed {
		cost = 0
	}
	if !m.mayChooseLayout(s, cost) || m.engine.space.Address(p) == m.engine.space.Address(q) {
		return false, false, true
	}
	if !m.chooseLayout(s, cost) {
		return false, false, false
	}
	holds, ok = m.decide(s, usual)
	return holds == isUsual, ok, ok
}

// compareApart orders pointers into two objects.
func (m *machine) compareApart(s *State, n *icfg.Node, args []memory.Value) (v memory.Value, done, ok bool) {
	a, b, width := args[0], args[1], n.Args[0].Width
	isSigned := n.Op == term.OpSlt || n.Op == term.OpSle
	if a.Object() == nil || b.Object() == nil || width != m.pointerWidth() || isSigned && width == 32 {
		return v, false, true
	}
	isStrict := n.Op == term.OpUlt || n.Op == term.OpSlt
	if !isStrict {
		a, b = b, a
	}
	// a < b is as their objects say, unless one is outside its own, or a ends its object where b starts the next.
	size := func(p memory.Value) *term.Term { return p.Object().Size().Term(width) }
	outside := func(p memory.Value) *term.Term { return term.Binary(term.OpUlt, size(p), p.Term(width)) }
	if m.mayHold(s, term.Or(outside(a), outside(b))) {
		return v, false, true
	}
	holds, done, ok := m.precedes(s, n, a, b)
	if !done || holds && m.mayHold(s, term.And(term.Eq(a.Term(width), size(a)), semantics.IsZero(b.Term(width)))) {
		return v, false, ok
	}
	return truth(holds == isStrict), true, true
}

// subtractApart gives the distance between pointers into two objects, with any gap between those.
func (m *machine) subtractApart(s *State, n *icfg.Node, args []memory.Value) (v memory.Value, done, ok bool) {
	isBelow, done, ok := m.precedes(s, n, args[0], args[1])
	if !done {
		return v, false, ok
	}
	low, high, width := args[1].Object(), args[0].Object(), m.pointerWidth()
	if isBelow {
		low, high = high, low
	}
	// The upper object starts after the lower one ends, and ends within the address space.
	top := term.Mask(width)
	if width == 64 {
		top >>= 1
	}
	usual := m.engine.space.Address(high) - m.engine.space.Address(low)
	least, most := low.Size().Term(width), term.Binary(term.OpSub, term.Const(width, top), high.Size().Term(width))
	flips := layoutVariable(low, gapName, high.ID(), width)
	distance := term.Binary(term.OpXor, flips, term.Const(width, usual))
	distance = term.Ite(term.And(term.Binary(term.OpUle, least, distance), term.Binary(term.OpUle, distance, most)), distance, least)
	s.wishes = &wish{zero: flips, earlier: s.wishes}
	if isBelow {
		distance = term.Unary(term.OpNeg, width, distance)
	}
	return memory.FromTerm(term.Binary(term.OpAdd, distance, term.Binary(term.OpSub, args[0].Term(width), args[1].Term(width)))), true, true
}
