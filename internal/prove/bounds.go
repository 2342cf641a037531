package prove

// This file has the bounds that are narrower than an object's. For a claim about subobjects, a
// pointer that a member array or a row has decayed to keeps that array's bounds, as under
// SoftBound (Nagarakatte, Zhao, Martin and Zdancewic, PLDI 2009).

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// subobject is some bytes of an object. The zero value is all of them.
type subobject struct{ start, size *term.Term }

func (b subobject) equal(c subobject) bool {
	return b == c || b.start != nil && c.start != nil && term.Equal(b.start, c.start) && term.Equal(b.size, c.size)
}

// bounds returns the bytes that the pointer may be used for.
func (r referent) bounds() subobject {
	if r.within.start == nil {
		return subobject{term.Const(r.object.size.Width(), 0), r.object.size}
	}
	return r.within
}

// leavesBounds returns the condition that length bytes at the pointer are not all within its bounds.
func (r referent) leavesBounds(length *term.Term) *term.Term {
	b := r.bounds()
	return semantics.IsOutside(term.Binary(term.OpSub, r.offset, b.start), length, b.size)
}

func chooseBounds(condition *term.Term, p, q referent) subobject {
	if p.within.equal(q.within) {
		return p.within
	}
	b, c := p.bounds(), q.bounds()
	return subobject{term.Ite(condition, b.start, c.start), term.Ite(condition, b.size, c.size)}
}

// isOpenEnded reports whether an array stands for the rest of its object, as a flexible member does.
func isOpenEnded(array *icfg.InnerArray) bool { return array.Last && array.Length <= 1 }

// narrowed confines a pointer to the array that starts where it points. An array of unknown size,
// like one that lies outside the bounds so far, leaves it no room.
func (a *analysis) narrowed(v value, array *icfg.InnerArray) value {
	if !a.claim.Subobjects {
		return v
	}
	size := a.word(max(array.Length, 0) * array.ElemSize)
	v.referents = slices.Clone(v.referents)
	for i, r := range v.referents {
		room := size
		if isOpenEnded(array) {
			whole := r.bounds()
			room = term.Binary(term.OpSub, term.Binary(term.OpAdd, whole.start, whole.size), r.offset)
		}
		v.referents[i].within = subobject{r.offset, term.Ite(r.leavesBounds(room), a.word(0), room)}
	}
	return v
}

// initialAddress returns an address that a variable starts with. No node tells what it decayed from.
func (a *analysis) initialAddress(o icfg.Operand) value {
	v := a.address(o)
	if o.Kind == icfg.SiteAddress && touchesInnerArray(o.Site.Type, int64(o.Value), false) {
		return a.narrowed(v, &icfg.InnerArray{Length: icfg.UnknownLength})
	}
	return v
}

// touchesInnerArray reports whether an offset lies in a member array or a row, or just past one.
func touchesInnerArray(t *icfg.Type, offset int64, isInner bool) bool {
	switch {
	case t == nil || offset < 0 || offset > t.Size && t.Size > 0:
		return false
	case t.Kind == icfg.Array:
		return isInner || t.Elem.Size > 0 && touchesInnerArray(t.Elem, offset%t.Elem.Size, true)
	}
	return slices.ContainsFunc(t.Fields, func(f icfg.Field) bool { return touchesInnerArray(f.Type, offset-f.Offset, true) })
}

// checkBounds adds the obligations of Subobjects and Addresses.
func (s *state) checkBounds(n *icfg.Node, args []value) {
	if s.claim.Subobjects {
		s.checkSubscript(n, args)
		s.checkAccessesWithin(n, args)
	}
	if s.claim.Addresses && !n.Func.Model {
		s.checkAddresses(n, args)
	}
}

func (s *state) checkSubscript(n *icfg.Node, args []value) {
	if n.Array == nil {
		return
	}
	index, length := args[n.Array.Index].bits, s.word(max(n.Array.Length, 0))
	switch {
	case isOpenEnded(n.Array):
		if n.Array.Use == icfg.Subscript || n.Array.Use == icfg.ElementAddress && s.claim.Addresses {
			s.forbid(term.Binary(term.OpSlt, index, s.word(0)))
		}
	case n.Array.Use == icfg.Subscript:
		s.forbid(term.Binary(term.OpUle, length, index))
	case n.Array.Use == icfg.ElementAddress && s.claim.Addresses:
		s.forbid(term.Binary(term.OpUlt, length, index))
	}
}

func (s *state) checkAccessesWithin(n *icfg.Node, args []value) {
	for _, access := range semantics.EffectOf(n).Accesses {
		var length *term.Term
		if bytes, fixed := access.Bytes(n); fixed {
			length = term.Const(s.width, bytes)
		} else if access.Extent == semantics.OperandBytes {
			length = semantics.AtWidth(args[access.Length].bits, s.width)
		} else {
			continue
		}
		p := args[access.Pointer].plus(s.word(semantics.Displacement(n)))
		s.forbid(term.And(term.Not(semantics.IsZero(length)), p.pointsWhere(func(r referent) *term.Term {
			return term.And(term.Bool(r.within.start != nil), r.leavesBounds(length))
		})))
	}
}

// checkAddresses forbids a pointer that n names or computes to lie beyond the end of its bounds.
func (s *state) checkAddresses(n *icfg.Node, args []value) {
	isOutside := func(v value) *term.Term {
		return v.pointsWhere(func(r referent) *term.Term { return r.leavesBounds(s.word(0)) })
	}
	for i, o := range n.Args {
		if o.Kind == icfg.SiteAddress {
			s.forbid(isOutside(args[i]))
		}
	}
	if n.Kind != icfg.Assign || n.Op != term.OpAdd && n.Op != term.OpSub || n.Args[0].Width != s.width || n.Pointers == icfg.Distance {
		return
	}
	p := args[0]
	if len(p.referents) == 0 && (n.Signed || isInteger(n, 0) || n.Pointers != icfg.Advance && n.Args[1].Kind != icfg.Constant) {
		return // it is arithmetic on integers
	}
	moved := p.plus(signedOffset(n.Op, args[1].bits))
	s.forbid(term.Or(isOutside(moved), term.And(term.Bool(moved.unlisted), term.Not(moved.hasReferent()))))
}
