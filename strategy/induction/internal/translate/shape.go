package translate

// This file finds the variables of each location, by a small abstract interpretation. A slot that
// always holds one term over the rigid variables is no variable, and bits that are always zero
// are left out.

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// location is the start, or the head of a loop in one context.
type location struct {
	context *context
	head    *icfg.Node // nil for the start
	// shape leaves out dead registers, and the slots that have their first values.
	shape map[int]*slotShape
	// region is from the latest pass, and changed says that the shape has grown since.
	region  *region
	changed bool
	passes  int
}

// slotShape says what a slot may hold at a location.
type slotShape struct {
	bits *term.Term // nil if they vary
	// Only the bits from low up to top may be set.
	low, top uint8
	// kinds are the objects that it may point into, and nil if it may be a number.
	kinds []*object
}

// patientPasses is how many passes there may be before a value that grows takes its whole width.
const patientPasses = 10

// admit widens the shape at the end of an edge to take in its runs.
func (t *translator) admit(r *region, e *edge) {
	i := slices.IndexFunc(t.locations, func(l *location) bool { return l.context == e.context && l.head == e.head })
	isNew := i < 0
	if isNew {
		i, t.locations = len(t.locations), append(t.locations, &location{context: e.context, head: e.head, shape: map[int]*slotShape{}, changed: true})
	}
	l := t.locations[i]
	e.to = l
	for _, i := range t.slotsAt(l, e.state) {
		s := l.shape[i]
		if s == nil {
			s = &slotShape{low: t.slots[i].width}
			if l.shape[i], l.changed = s, true; !isNew {
				s.admit(r.firstValue(i), r.firstValue(i).bits.IsConst(), false)
			}
		}
		v := e.state.peek(i)
		l.changed = s.admit(v, r.isRigid(v.bits), l.passes > patientPasses) || l.changed
	}
}

// slotsAt lists those that matter at l, and that its shape has or m has written.
func (t *translator) slotsAt(l *location, m *machine) []int {
	all := slices.DeleteFunc(m.values.differences(&slotVector{}), func(i int) bool { return t.slots[i].role == registerSlot })
	all = slices.AppendSeq(all, maps.Keys(l.shape))
	for c, inner := l.context, (*context)(nil); c != nil; c, inner = c.caller, c {
		if c.code.live == nil {
			c.code.live = icfg.Liveness(c.function)
		}
		var live []icfg.Reg
		if inner == nil {
			live = c.code.live.In(l.head)
		} else {
			live = c.code.live.Across(inner.call)
		}
		for _, reg := range live {
			all = append(all, c.registers+int(reg))
		}
	}
	t.count(len(all))
	slices.Sort(all)
	return slices.Compact(all)
}

// isRigid reports, with false negatives, whether a term of the region has only rigid variables.
func (r *region) isRigid(t *term.Term) bool {
	return t.IsConst() || r.role() == system.Rigid || r.inherited[t]
}

// admit reports whether s had to change to take in v.
func (s *slotShape) admit(v *value, isRigid, hurry bool) bool {
	before := *s
	if s.kinds == nil && isRigid {
		s.bits = v.bits
	} else if s.bits != nil && !term.Equal(s.bits, v.bits) {
		s.bits = nil
	}
	for _, o := range kindsOf(v) {
		if !slices.Contains(s.kinds, o) {
			s.kinds = append(s.kinds, o)
		}
	}
	width := v.bits.Width()
	_, most := term.Range(v.bits)
	if top := bits.Len64(most); top > int(s.top) {
		s.top = min(uint8(1)<<bits.Len(uint(top-1)), width)
		if hurry {
			s.top = width
		}
	}
	if s.low = min(s.low, term.TrailingZeros(v.bits)); len(v.referents) == 0 && most > 0 {
		s.low = 0
	}
	return s.bits != before.bits || len(s.kinds) != len(before.kinds) || s.low != before.low || s.top != before.top
}

func kindsOf(v *value) (kinds []*object) {
	if !semantics.IsFalse(v.isNumber) {
		kinds = append(kinds, nil)
	}
	for _, r := range v.referents {
		kinds = append(kinds, r.object)
	}
	return kinds
}

// stateName names a variable of the state. Locations share those that have one name.
type stateName struct {
	slot   int
	isKind bool
	width  uint8
}

func (t *translator) stateVar(name stateName) *term.Term {
	if t.stateVars[name] == nil {
		t.stateVars[name] = t.newVar(name.width, system.State, false)
	}
	return t.stateVars[name]
}

// variables returns those that give the bits of a slot and its place among the kinds. Either may be nil.
func (t *translator) variables(i int, s *slotShape) (ofBits, ofKind *term.Term) {
	if s.bits == nil && s.top > s.low {
		ofBits = t.stateVar(stateName{i, false, s.top - s.low})
	}
	if len(s.kinds) > 1 {
		ofKind = t.stateVar(stateName{i, true, uint8(bits.Len(uint(len(s.kinds) - 1)))})
	}
	return ofBits, ofKind
}

// stateAt returns the state that stands for every run at l.
func (r *region) stateAt(l *location) *machine {
	m := &machine{region: r}
	for _, i := range slices.Sorted(maps.Keys(l.shape)) {
		s, width := l.shape[i], r.slots[i].width
		ofBits, ofKind := r.variables(i, s)
		v := &value{bits: s.bits, isNumber: never}
		switch {
		case ofBits != nil:
			v.bits = term.Binary(term.OpShl, term.Unary(term.OpZExt, width, ofBits), term.Const(width, uint64(s.low)))
		case s.bits == nil:
			v.bits = term.Const(width, 0)
		default:
			r.inherited[s.bits] = true
		}
		if ofKind != nil {
			v.origin = &origin{picks: ofKind, shape: s}
		}
		for k, o := range s.kinds {
			when := always
			if last := len(s.kinds) - 1; k < last {
				when = term.Eq(ofKind, term.Const(ofKind.Width(), uint64(k)))
			} else if last > 0 {
				when = term.Binary(term.OpUle, term.Const(ofKind.Width(), uint64(k)), ofKind)
			}
			if o == nil {
				v.isNumber = when
			} else {
				v.referents = append(v.referents, referent{o, when})
			}
		}
		m.write(i, v)
	}
	r.count(len(l.shape))
	return m
}

// assignments yields each variable at the end of an edge, and its value.
func (t *translator) assignments(e *edge, assign func(variable, to *term.Term)) {
	for _, i := range slices.Sorted(maps.Keys(e.to.shape)) {
		s, v := e.to.shape[i], e.state.peek(i)
		ofBits, ofKind := t.variables(i, s)
		if ofBits != nil {
			assign(ofBits, term.Extract(v.bits, s.low, ofBits.Width()))
		}
		if ofKind != nil {
			assign(ofKind, s.kindOf(v, ofKind.Width(), map[*origin]*term.Term{}))
		}
	}
}

// kindOf returns the place of v among the kinds of s. It follows the choices that made v, so
// that a pointer which a step leaves alone keeps its variable.
func (s *slotShape) kindOf(v *value, width uint8, known map[*origin]*term.Term) (kind *term.Term) {
	kinds, from := kindsOf(v), v.origin
	isAmong := func(arm *value) bool {
		return !slices.ContainsFunc(kindsOf(arm), func(o *object) bool { return !slices.Contains(s.kinds, o) })
	}
	switch {
	case len(kinds) == 1 || from == nil:
	case known[from] != nil:
		return known[from]
	case from.shape == s:
		return from.picks
	case from.shape == nil && isAmong(from.yes) && isAmong(from.no):
		known[from] = ite(from.picks, s.kindOf(from.yes, width, known), s.kindOf(from.no, width, known))
		return known[from]
	}
	for _, o := range kinds {
		if k := term.Const(width, uint64(slices.Index(s.kinds, o))); kind == nil {
			kind = k
		} else {
			kind = term.Ite(v.pointsTo(o), k, kind)
		}
	}
	return kind
}
