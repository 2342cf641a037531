package prove

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// object is a static one, or the newest that a node has made. Older ones can only be
// met through unknown pointers.
type object struct {
	site *icfg.Site
	// address is a variable, so nothing is supposed about where objects lie.
	address, size *term.Term
	owner         *invocation // that made it
}

type objectKey struct {
	point
	site *icfg.Site
}

// referent says that, under a condition, a value points into an object.
type referent struct {
	when   *term.Term
	object *object
	offset *term.Term
}

// value is a number, or a pointer as its address.
type value struct {
	bits      *term.Term
	referents []referent // whose conditions exclude each other
	// unknownProvenance says that, where no referent applies, it may be something other than null.
	// Such a pointer can lead to any object that has been escaped.
	unknownProvenance bool
	// null is the condition that it is a null pointer plus an offset. If it is nil,
	// that is when bits are zero.
	null *term.Term
	// undefined is a condition without which it is surely initialised.
	undefined *term.Term
}

func number(bits *term.Term) value {
	return value{bits: bits, unknownProvenance: !bits.IsConst() || bits.Value() != 0, undefined: term.Bool(false)}
}

func (a *analysis) unknown(width uint8) value { return number(a.fresh(width)) }

// garbage is an unknown value that may be uninitialised too.
func (a *analysis) garbage(width uint8) value {
	v := a.unknown(width)
	v.undefined = term.Bool(true)
	return v
}

// foreign is a value from outside the analysis, for a register of a name. A claim about
// one variable is that it has been given a value, so only its own is in doubt.
func (a *analysis) foreign(width uint8, name string) value {
	if a.claim.AssignedOnly && a.claim.Variable != name {
		return a.unknown(width)
	}
	return a.garbage(width)
}

func (a *analysis) objectAt(at point, site *icfg.Site, size *term.Term) *object {
	o := a.objects[objectKey{at, site}]
	if o == nil {
		o = &object{site: site, address: a.freshAddress(), owner: at.in}
		a.objects[objectKey{at, site}] = o
	}
	o.size = size
	return o
}

// freshAddress may be any that a process can have.
func (a *analysis) freshAddress() *term.Term {
	page := term.Const(a.width, memory.NullPage)
	if a.width == 64 {
		return term.Binary(term.OpAdd, term.Unary(term.OpZExt, 64, a.fresh(56)), page)
	}
	v := a.fresh(a.width)
	return term.Ite(term.Binary(term.OpUlt, v, page), page, v)
}

func (o *object) start() value {
	return value{
		bits: o.address, referents: []referent{{term.Bool(true), o, term.Const(o.address.Width(), 0)}},
		null: term.Bool(false), undefined: term.Bool(false),
	}
}

// plus adds to a pointer.
func (v value) plus(offset *term.Term) value {
	v.null, v.unknownProvenance = v.isNull(), v.unknownProvenance || len(v.referents) == 0
	v.bits, v.referents = term.Binary(term.OpAdd, v.bits, offset), slices.Clone(v.referents)
	for i, o := range v.referents {
		v.referents[i].offset = term.Binary(term.OpAdd, o.offset, offset)
	}
	return v
}

func (v value) isNull() *term.Term {
	switch {
	case v.null != nil:
		return v.null
	case v.bits.IsConst():
		return term.Bool(v.bits.Value() < memory.NullPage)
	}
	return isZero(v.bits)
}

// unless returns the condition that v does not point to an object for which good holds.
func (v value) unless(good func(referent) *term.Term) *term.Term {
	some := term.Bool(false)
	for _, o := range v.referents {
		some = term.Or(some, term.And(o.when, good(o)))
	}
	return term.Not(some)
}

func (v value) referentIn(o *object) (referent, bool) {
	if i := slices.IndexFunc(v.referents, func(from referent) bool { return from.object == o }); i >= 0 {
		return v.referents[i], true
	}
	return referent{term.Bool(false), o, term.Const(o.address.Width(), 0)}, false
}

// choose returns v where the condition holds, and w elsewhere.
func choose(condition *term.Term, v, w value) value {
	if v.equal(w) {
		return v
	}
	chosen := value{bits: term.Ite(condition, v.bits, w.bits), unknownProvenance: v.unknownProvenance || w.unknownProvenance, undefined: term.Ite(condition, v.undefined, w.undefined)}
	if v.null != nil || w.null != nil {
		chosen.null = term.Ite(condition, v.isNull(), w.isNull())
	}
	for _, from := range slices.Concat(v.referents, w.referents) {
		if _, done := chosen.referentIn(from.object); done {
			continue
		}
		p, inV := v.referentIn(from.object)
		q, inW := w.referentIn(from.object)
		if from.when = term.Ite(condition, p.when, q.when); inV && inW {
			from.offset = term.Ite(condition, p.offset, q.offset)
		}
		chosen.referents = append(chosen.referents, from)
	}
	return chosen
}

func (v value) equal(w value) bool {
	return term.Equal(v.bits, w.bits) && v.hasReferentsOf(w) && term.Equal(v.undefined, w.undefined) &&
		(v.null == w.null || term.Equal(v.isNull(), w.isNull())) &&
		slices.EqualFunc(v.referents, w.referents, func(p, q referent) bool { return term.Equal(p.offset, q.offset) })
}

// hasReferentsOf reports whether v and w point to the same objects, at any offsets.
func (v value) hasReferentsOf(w value) bool {
	return v.unknownProvenance == w.unknownProvenance &&
		slices.EqualFunc(v.referents, w.referents, func(p, q referent) bool { return p.object == q.object && term.Equal(p.when, q.when) })
}

func isZero(t *term.Term) *term.Term { return term.Eq(t, term.Const(t.Width(), 0)) }
func isFalse(t *term.Term) bool      { return t.IsConst() && t.Value() == 0 }

func resize(t *term.Term, width uint8) *term.Term {
	switch {
	case t.Width() < width:
		return term.Unary(term.OpZExt, width, t)
	case t.Width() > width:
		return term.Unary(term.OpTrunc, width, t)
	}
	return t
}
