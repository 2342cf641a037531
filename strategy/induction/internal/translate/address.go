package translate

// This file has what depends on where objects lie. The address of each is unknown, so a proof
// holds for every layout.

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// start returns the address of an object: any that is aligned, and keeps it off the first and
// the last page.
func (m *machine) start(o *object) *term.Term {
	var place *term.Term
	if o == m.dangling {
		place = m.unknown(m.width)
	} else {
		place = m.read(o.place).bits
	}
	place = term.And(place, m.word(-o.alignment()))
	least := m.word(max(semantics.NullPage, o.alignment()))
	most := term.Binary(term.OpSub, m.word(term.Mask(m.width)-semantics.NullPage), m.sizeOf(o))
	return term.Ite(term.And(term.Binary(term.OpUle, least, place), term.Binary(term.OpUle, place, most)), place, least)
}

// address returns any value as a number, for a comparison.
func (m *machine) address(v *value) *term.Term {
	if len(v.referents) == 0 {
		return v.bits
	}
	start := m.word(0)
	for i, r := range v.referents {
		if i == 0 && semantics.IsFalse(v.isNumber) {
			start = m.start(r.object)
		} else {
			start = term.Ite(r.when, m.start(r.object), start)
		}
	}
	return term.Binary(term.OpAdd, start, v.bits)
}

// expose returns any value as a number, which the program may turn back into a pointer.
func (m *machine) expose(v *value) *term.Term {
	m.exposed = m.exposed || len(v.referents) > 0
	return m.address(v)
}

// sameObject returns the condition that x and y point into one object or are both numbers.
// With within set, neither may lie beyond the object's end.
func (m *machine) sameObject(x, y *value, within bool) *term.Term {
	same := term.And(x.isNumber, y.isNumber)
	for _, r := range x.referents {
		both := term.And(r.when, y.pointsTo(r.object))
		if semantics.IsFalse(both) || r.object == m.dangling {
			continue
		}
		if size := m.sizeOf(r.object); within {
			both = term.And(both, term.And(term.Binary(term.OpUle, x.bits, size), term.Binary(term.OpUle, y.bits, size)))
		}
		same = term.Or(same, both)
	}
	return same
}

// isDistinct returns the condition that v has an address which nothing in another object has.
// other is what it is compared with.
func (m *machine) isDistinct(v, other *value) *term.Term {
	distinct := term.And(v.isNumber, semantics.IsNull(v.bits))
	for _, r := range v.referents {
		o := r.object
		inside := term.Binary(term.OpUlt, v.bits, m.sizeOf(o))
		switch {
		case len(other.referents) == 0 || o.function != nil:
			inside = term.Binary(term.OpUle, v.bits, m.sizeOf(o))
		case o.isLiteral():
			inside = term.And(inside, term.Not(other.isLiteral())) // a linker may merge two
		default:
			inside = term.And(inside, m.isLive(o))
		}
		distinct = term.Or(distinct, term.And(r.when, inside))
	}
	return distinct
}

func (v *value) isLiteral() *term.Term {
	literal := never
	for _, r := range v.referents {
		if r.object.isLiteral() {
			literal = term.Or(literal, r.when)
		}
	}
	return literal
}

// mayGuess reports whether v may be a number that equals the address in p.
func (v *value) mayGuess(p *value) bool {
	return len(p.referents) > 0 && !semantics.IsFalse(v.isNumber) && !isAlways(semantics.IsNull(v.bits))
}

// Compare goes by the offsets wherever those settle it, and else by the addresses.
func (m *machine) Compare(op term.Op, x, y *value) *term.Term {
	byBits := term.Binary(op, x.bits, y.bits)
	if len(x.referents)+len(y.referents) == 0 {
		return byBits
	}
	same, apart := never, never
	switch op {
	case term.OpEq, term.OpNe:
		same, apart = m.sameObject(x, y, false), term.And(m.isDistinct(x, y), m.isDistinct(y, x))
	case term.OpUlt, term.OpUle:
		same = m.sameObject(x, y, true)
	}
	otherwise := term.Bool(op == term.OpNe)
	if !isAlways(same) && !isAlways(apart) {
		// By comparing, a program can find the number that is an address.
		m.exposed = m.exposed || x.mayGuess(y) || y.mayGuess(x)
		otherwise = term.Ite(apart, otherwise, term.Binary(op, m.address(x), m.address(y)))
	}
	return term.Ite(same, byBits, otherwise)
}

// Compute keeps the object of a pointer to which a number is added.
func (m *machine) Compute(n *icfg.Node, operands []*value, bits *term.Term) *value {
	x, y := operands[0], operands[len(operands)-1]
	switch {
	case len(x.referents)+len(y.referents) == 0:
		return number(bits)
	case n.Op.IsUnary():
		return number(term.Unary(n.Op, bits.Width(), m.expose(x)))
	case n.Op.IsComparison():
		return number(bits)
	case len(y.referents) == 0 && (n.Op == term.OpAdd || n.Op == term.OpSub):
		return x.withBits(bits)
	case len(x.referents) == 0 && n.Op == term.OpAdd:
		return y.withBits(bits)
	case len(y.referents) == 0 && n.Op == term.OpAnd:
		return m.mask(x, y.bits)
	case len(x.referents) == 0 && n.Op == term.OpAnd:
		return m.mask(y, x.bits)
	}
	same := never
	if n.Op == term.OpSub {
		same = m.sameObject(x, y, false)
	}
	if isAlways(same) {
		return number(bits)
	}
	return number(term.Ite(same, bits, term.Binary(n.Op, m.expose(x), semantics.AtWidth(m.expose(y), bits.Width()))))
}

// mask keeps the object of a pointer if the mask is all ones, as it is in code that selects without a branch.
func (m *machine) mask(p *value, mask *term.Term) *value {
	return choose(term.Eq(mask, m.word(term.Mask(m.width))), p, number(term.And(m.expose(p), mask)))
}
