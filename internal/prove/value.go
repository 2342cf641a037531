package prove

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// object is a static one, or the newest that a node has made. Older ones can only be
// met through pointers of unknown provenance.
type object struct {
	number int // in order of creation
	site   *icfg.Site
	// address is a variable, so nothing is supposed about where objects lie.
	address, size *term.Term
	owner         *invocation // that made it
	// A function and a struct that the root was passed by value have no site in the program.
	isCode, isArgument bool
	function           *icfg.Function // if it is code
	elementSize        int64          // a guess: see noteElement
	// resource is set if the library opened it. The program then only holds and releases it.
	resource semantics.Resource
	born     moment
}

// moment orders the events of a pass, as any one run has them.
type moment uint64

// always is no earlier than any other.
const always = ^moment(0)

func (a *analysis) now() moment { return moment(a.variables) }

// objectKey has one of its fields set.
type objectKey struct {
	madeAt    point
	static    *icfg.Site
	code      *icfg.Function
	parameter int // from 1
}

// referent says that, under a condition, a value points into an object.
type referent struct {
	when   *term.Term
	object *object
	offset *term.Term
	within subobject
}

// value is a number, or a pointer as its address.
type value struct {
	bits      *term.Term
	referents []referent // whose conditions exclude each other
	// unlisted says that its provenance is unknown: it may point into any object that has
	// escaped. Without that, it is null plus an offset wherever no referent applies.
	unlisted bool
	// since is when it got that provenance. It cannot lead to an object that was made later.
	since moment
	// inObject is a condition under which, where no referent applies, it surely points into
	// some object. Only claims about null pointers keep track of that.
	inObject *term.Term
	// anchor, if set, is the pointer of unknown provenance that it was derived from.
	anchor *term.Term
	// undefined is a condition without which it is surely initialised.
	undefined *term.Term
	// unread, for a value in a cell, is the condition that the analysis did not see it stored.
	unread *term.Term
}

func number(bits *term.Term) value {
	return value{bits: bits, unlisted: !semantics.IsFalse(bits), since: always, inObject: term.Bool(false), undefined: term.Bool(false), unread: term.Bool(false)}
}

func (a *analysis) unknown(width uint8) value {
	v := number(a.fresh(width))
	v.anchor, v.since = v.bits, a.now()
	return v
}

// garbage is an unknown value that may be uninitialised too.
func (a *analysis) garbage(width uint8) value {
	v := a.unknown(width)
	v.undefined = term.Bool(true)
	return v
}

// foreign is a value from outside the analysis, for a register of a name.
func (a *analysis) foreign(width uint8, name string) value {
	if a.claim.AssignedOnly && !a.claim.mayMean(name) {
		return a.unknown(width)
	}
	return a.garbage(width)
}

// pointerIf applies, under a condition, what the whole program can put in the place of an unknown
// value: it points into an object, or does unless it is zero.
func (s *state) pointerIf(v value, when *term.Term, at place, levelOf func(*nullness) level) value {
	if s.claim.Kind != semantics.NullDereference && s.relations == nil || v.bits.Width() != s.width || semantics.IsFalse(when) {
		return v
	}
	if _, err := s.levels(s.ctx); err != nil {
		s.failure = err
		return v
	}
	held, isSet := displaced, term.Not(semantics.IsZero(v.bits))
	if !s.nullness.isSaturated {
		held = levelOf(s.nullness)
	}
	if held != displaced || s.claim.ZeroOnly {
		v.inObject = term.Or(v.inObject, term.And(when, isSet))
	}
	if held == valid && at != (place{}) {
		name, _ := at.describe()
		s.relyOn(name+" is never null", v.bits, func() { s.Assume(term.Or(term.Not(when), isSet)) })
	}
	return v
}

func (a *analysis) objectAt(key objectKey, site *icfg.Site, size *term.Term) *object {
	o := a.objects[key]
	if o == nil {
		o = &object{number: len(a.objects), site: site, address: a.addressOf(len(a.objects)), owner: key.madeAt.in, isCode: key.code != nil, function: key.code}
		a.objects[key] = o
	}
	o.size = size
	return o
}

// address returns the value of a SiteAddress or a FuncAddress.
func (a *analysis) address(o icfg.Operand) value {
	if o.Kind == icfg.FuncAddress {
		return a.objectAt(objectKey{code: o.Func}, &icfg.Site{Storage: icfg.Static, ReadOnly: true}, a.word(0)).start()
	}
	static := a.objectAt(objectKey{static: o.Site}, o.Site, a.word(o.Site.Size))
	v := static.start().plus(term.Const(a.width, o.Value))
	// A name that the linker defines, such as the start of a section, may stand for other variables.
	v.unlisted = o.Site.Undefined && o.Site.Size == 0
	return v
}

// addressOf may be any that a process can have. Unlike other variables, it lasts from pass to pass.
func (a *analysis) addressOf(object int) *term.Term {
	const firstAddress = 1 << 30
	id := firstAddress + uint64(object)
	const userSpaceBits = 56 // of 64
	page := a.word(semantics.NullPage)
	if a.width > userSpaceBits {
		return term.Binary(term.OpAdd, term.Unary(term.OpZExt, a.width, term.Var(userSpaceBits, id)), page)
	}
	v := term.Var(a.width, id)
	return term.Ite(term.Binary(term.OpUlt, v, page), page, v)
}

func (o *object) start() value {
	v := number(o.address)
	v.unlisted, v.referents = false, []referent{{when: term.Bool(true), object: o, offset: term.Const(o.address.Width(), 0)}}
	return v
}

// plus adds to a pointer.
func (v value) plus(offset *term.Term) value {
	if semantics.IsFalse(offset) {
		return v
	}
	if !v.unlisted {
		v.unlisted, v.since = len(v.referents) == 0, always
	}
	v.bits, v.referents = term.Binary(term.OpAdd, v.bits, offset), slices.Clone(v.referents)
	for i, r := range v.referents {
		v.referents[i].offset = term.Binary(term.OpAdd, r.offset, offset)
	}
	return v
}

// pointsWhere returns the condition that v has a referent for which something holds.
func (v value) pointsWhere(holds func(referent) *term.Term) *term.Term {
	some := term.Bool(false)
	for _, r := range v.referents {
		some = term.Or(some, term.And(r.when, holds(r)))
	}
	return some
}

func (v value) hasReferent() *term.Term {
	return v.pointsWhere(func(referent) *term.Term { return term.Bool(true) })
}

// isValid returns a condition under which v points into an object, and so is not null.
func (v value) isValid() *term.Term { return term.Or(v.hasReferent(), v.inObject) }

// soleReferent returns the object in memory that v points into in every run, if there is one.
func (v value) soleReferent() (referent, bool) {
	if len(v.referents) != 1 || !semantics.IsFalse(term.Not(v.referents[0].when)) || v.holdsResource() {
		return referent{}, false
	}
	return v.referents[0], true
}

// distanceFrom returns v less the address of an object. Where it can, it keeps that address out of
// the term, since a SAT solver is slow to cancel it.
func (v value) distanceFrom(o *object) *term.Term {
	if r, isSole := v.soleReferent(); isSole && r.object == o {
		return r.offset
	}
	return term.Binary(term.OpSub, v.bits, o.address)
}

func (v value) isOnlyInto(o *object) bool {
	return !v.unlisted && len(v.referents) == 1 && v.referents[0].object == o
}

func (v value) referentIn(o *object) (referent, bool) {
	if i := slices.IndexFunc(v.referents, func(r referent) bool { return r.object == o }); i >= 0 {
		return v.referents[i], true
	}
	return referent{when: term.Bool(false), object: o}, false
}

// choose returns v where the condition holds, and w elsewhere.
func choose(condition *term.Term, v, w value) value {
	if v.equal(w) {
		return v
	}
	chosen := value{
		bits: term.Ite(condition, v.bits, w.bits), unlisted: v.unlisted || w.unlisted,
		inObject: term.Ite(condition, v.inObject, w.inObject), undefined: term.Ite(condition, v.undefined, w.undefined),
		unread: term.Ite(condition, v.unread, w.unread),
	}
	chosen.anchor = chosen.bits
	for _, side := range [...]value{v, w} {
		if side.unlisted {
			chosen.since = max(chosen.since, side.since)
		}
	}
	for _, r := range slices.Concat(v.referents, w.referents) {
		if _, done := chosen.referentIn(r.object); done {
			continue
		}
		p, inV := v.referentIn(r.object)
		q, inW := w.referentIn(r.object)
		r.when = term.Ite(condition, p.when, q.when)
		if inV && inW {
			r.offset, r.within = term.Ite(condition, p.offset, q.offset), chooseBounds(condition, p, q)
		}
		chosen.referents = append(chosen.referents, r)
	}
	return chosen
}

func (v value) equal(w value) bool {
	return term.Equal(v.bits, w.bits) && v.unlisted == w.unlisted && (!v.unlisted || v.since == w.since) && v.hasReferentsOf(w) &&
		term.Equal(v.undefined, w.undefined) && term.Equal(v.inObject, w.inObject) && term.Equal(v.unread, w.unread) &&
		slices.EqualFunc(v.referents, w.referents, func(p, q referent) bool { return term.Equal(p.offset, q.offset) })
}

// hasReferentsOf reports whether v and w list the same objects and bounds, at any offsets.
func (v value) hasReferentsOf(w value) bool {
	return slices.EqualFunc(v.referents, w.referents, func(p, q referent) bool {
		return p.object == q.object && term.Equal(p.when, q.when) && p.within.equal(q.within)
	})
}
