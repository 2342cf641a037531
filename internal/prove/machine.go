package prove

// This file makes a state a [semantics.Machine], but for the accesses of cells.go.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

func (s *state) Operand(n *icfg.Node, i int) value { return s.valueOf(n.Args[i]) }

func (s *state) valueOf(o icfg.Operand) value {
	switch o.Kind {
	case icfg.Constant:
		return number(term.Const(o.Width, o.Value))
	case icfg.InRegister:
		if v, ok := s.registers[o.Reg]; ok {
			return v
		}
		return s.garbage(o.Width)
	}
	return s.address(o)
}

func (s *state) Set(n *icfg.Node, v value) { s.registers[n.Dst] = v }

func (s *state) Bits(v value) *term.Term { return v.bits }

func (s *state) Describe(v value) semantics.Value {
	described := semantics.Value{Bits: v.bits, Undefined: v.undefined}
	for _, r := range v.referents {
		o := r.object
		described.Referents = append(described.Referents, semantics.Referent{
			When: r.when, Offset: r.offset, Size: o.size, Dead: s.status(o).dead,
			Storage: o.site.Storage, ReadOnly: o.site.ReadOnly, Code: o.isCode,
		})
	}
	if v.unlisted {
		mayBeInObject := term.And(s.fresh(1), term.Not(semantics.IsZero(v.bits)))
		described.Unlisted = term.And(term.Not(v.hasReferent()), term.Or(v.inObject, mayBeInObject))
	}
	return described
}

func (s *state) Unknown(n *icfg.Node, width uint8) value {
	if semantics.EffectOf(n).Result == semantics.Indeterminate {
		return s.garbage(width)
	}
	return s.unknown(width)
}

func (s *state) Compare(op term.Op, x, y value) *term.Term {
	if op == term.OpEq || op == term.OpNe {
		s.Assume(term.Not(term.And(term.Or(s.isOtherHandle(x, y), s.isOtherHandle(y, x)), term.Eq(x.bits, y.bits))))
	}
	return term.Binary(op, x.bits, y.bits)
}

// isOtherHandle returns a condition under which x is a stream that is open, and y, such as stdin, is not that one.
func (s *state) isOtherHandle(x, y value) *term.Term {
	return x.pointsWhere(func(r referent) *term.Term {
		_, isListed := y.referentIn(r.object)
		isOther := r.object.resource == semantics.Handle && y.anchor != nil && !isListed && !s.mayPointInto(y, r.object)
		return term.And(term.Bool(isOther), term.Not(s.status(r.object).dead))
	})
}

func (s *state) Select(condition, yes, no value) value {
	v := choose(semantics.IsZero(condition.bits), no, yes)
	v.undefined = term.Or(v.undefined, condition.undefined)
	return v
}

func (s *state) Resize(v value, width uint8) value {
	if v.bits.Width() == width {
		return v
	}
	s.escape(v)
	w := number(semantics.AtWidth(v.bits, width))
	w.undefined = v.undefined
	return w
}

func (s *state) Compute(n *icfg.Node, operands []value, bits *term.Term) value {
	x, y := operands[0], operands[len(operands)-1]
	if from, isSole := y.soleReferent(); isSole && n.Op == term.OpSub && n.Pointers == icfg.Distance {
		bits = term.Binary(term.OpSub, x.distanceFrom(from.object), from.offset)
	}
	isAddress := bits.Width() == s.width && !x.holdsResource() && !y.holdsResource()
	v := number(bits)
	switch op := n.Op; {
	case op.IsComparison():
	case (op == term.OpAdd || op == term.OpSub) && isAddress && len(y.referents) == 0:
		v = s.displace(n, x, signedOffset(op, y.bits))
	case op == term.OpAdd && isAddress && len(x.referents) == 0:
		v = s.displace(n, y, x.bits)
	default:
		s.escape(x)
		s.escape(y)
		if semantics.IsShift(op) {
			// A native run goes on after a bad count, with a result that depends on the processor.
			for _, o := range (semantics.Obligations{}).OfArithmetic(n, x.bits, y.bits) {
				if o.Cause == semantics.ShiftCount {
					v = number(term.Ite(o.Cond, s.fresh(bits.Width()), bits))
				}
			}
		}
	}
	if n.Array != nil && n.Array.Use == icfg.Decay {
		v = s.narrowed(v, n.Array)
	}
	v.undefined = term.Or(x.undefined, y.undefined)
	return v
}

// signedOffset returns what an addition or a subtraction of y adds.
func signedOffset(op term.Op, y *term.Term) *term.Term {
	if op == term.OpSub {
		return term.Unary(term.OpNeg, y.Width(), y)
	}
	return y
}

// displace adds an offset to what may be a pointer.
func (s *state) displace(n *icfg.Node, p value, offset *term.Term) value {
	v := p.plus(offset)
	switch {
	case offset.IsConst():
		return v
	case n.Pointers != icfg.Advance:
		// In arithmetic on integers, the offset may be the address or lead to another object.
		v.unlisted, v.inObject, v.anchor, v.since = true, term.Bool(false), nil, always
	case s.infoOf(n.Func).movesByDistance[n]:
		v.unlisted, v.anchor, v.since = true, nil, always
	default:
		return v
	}
	// A referent that surely applied would vouch for whatever pointer the sum is then added to.
	for i, r := range v.referents {
		v.referents[i].when = term.And(r.when, s.fresh(1))
	}
	return v
}

func (s *state) Alloc(n *icfg.Node, size value) value {
	bytes := size.bits
	if n.Site.Sizing != icfg.PlainSize {
		// A negative length leaves no room.
		bytes = term.Ite(term.Binary(term.OpSlt, bytes, s.word(0)), s.word(0), bytes)
	}
	return s.create(s.objectAt(objectKey{madeAt: point{s.in, n}}, n.Site, bytes))
}

func (s *state) Free(n *icfg.Node, p value) {
	if n.Site != nil {
		// The site tells the object, whatever a loop has made of the pointer.
		s.endScope(func(o *object) bool { return o.site == n.Site && o.owner == s.in })
		return
	}
	s.forgetFreed(p)
	if base := s.breaches.base; base != nil && term.Equal(base, p.bits) {
		s.breaches.last = slices.Repeat([]*term.Term{term.Bool(false)}, len(s.breaches.last))
	}
	for _, r := range p.referents {
		if r.object.site.Storage == icfg.Heap && r.object.resource == semantics.NoResource {
			// After a free of its middle, an object may be live or dead.
			s.killIf(r.object, term.And(r.when, term.Or(semantics.IsZero(r.offset), s.fresh(1))))
		}
	}
	for _, o := range s.objectsIn(icfg.Heap) {
		if s.mayPointInto(p, o) {
			s.mayKill(o)
		}
	}
}

// forgetFreed drops the cells of an object that is freed. To read one is an earlier fault, so those
// that merely may lie in it can stay, unless the claim is about such reads or about what they hold.
func (s *state) forgetFreed(p value) {
	if s.claim.concernsLifetimes() {
		s.forget(rangeAt(p, wholeObject))
		return
	}
	s.cells = slices.DeleteFunc(s.cells, func(c *cell) bool { return isDerivedAlike(c.pointer, p) })
}

// freeEscaped lets any heap object that has escaped be freed.
func (s *state) freeEscaped() {
	for _, o := range s.objectsIn(icfg.Heap) {
		if s.status(o).escaped {
			s.mayKill(o)
		}
	}
}

func (s *state) Perform(n *icfg.Node, operands []value) bool {
	switch effect := semantics.EffectOf(n); {
	case n.Kind == icfg.Call:
		return s.call(n, operands)
	case n.Kind == icfg.Return:
		s.leave(operands)
		return true
	case n.Undefined && !s.options.Exact:
		return false
	case n.Assembly:
		s.havoc(operands)
	case effect.Opaque:
		s.failure = unsupported(n, "the code is not seen")
		return false
	case n.Is(icfg.LongJump):
		s.checkNothingLostOnJump()
	case len(n.Succs) == 0:
		s.checkNothingLostAtEnd(n)
	default:
		for _, access := range effect.Accesses {
			if access.Mode == semantics.Writes {
				s.forget(rangeAt(operands[access.Pointer], wholeObject))
				s.cutPrefix(operands[access.Pointer], term.Bool(true))
			}
		}
	}
	if n.Dst != icfg.NoReg {
		s.Set(n, s.unknown(n.Func.Regs[n.Dst].Width))
	}
	return true
}
