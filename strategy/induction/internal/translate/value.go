package translate

import (
	"slices"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// value is a number or a pointer. It is immutable.
type value struct {
	// bits is the number, or the offset in the object.
	bits *term.Term
	// isNumber and the conditions of the referents exclude each other, and one of them holds.
	isNumber  *term.Term
	referents []referent
	// origin says how a pointer that may have several objects came about, if that is known.
	origin *origin
}

// origin is a choice between two values or, if shape is set, the variable that picks one of its kinds.
type origin struct {
	picks   *term.Term
	yes, no *value
	shape   *slotShape
}

type referent struct {
	object *object
	when   *term.Term
}

var always, never = term.Bool(true), term.Bool(false)

func isAlways(condition *term.Term) bool { return condition.IsConst() && condition.Value() != 0 }

func number(bits *term.Term) *value { return &value{bits: bits, isNumber: always} }

func pointer(o *object, offset *term.Term) *value {
	return &value{bits: offset, isNumber: never, referents: []referent{{o, always}}}
}

// withBits returns a value that points into the same objects.
func (v *value) withBits(bits *term.Term) *value {
	return &value{bits, v.isNumber, v.referents, v.origin}
}

// pointsTo returns the condition that v points into o.
func (v *value) pointsTo(o *object) *term.Term {
	if i := slices.IndexFunc(v.referents, func(r referent) bool { return r.object == o }); i >= 0 {
		return v.referents[i].when
	}
	return never
}

// choose returns yes where a condition holds, and else no.
func choose(condition *term.Term, yes, no *value) *value {
	switch {
	case yes == no || isAlways(condition):
		return yes
	case semantics.IsFalse(condition):
		return no
	}
	v := &value{bits: ite(condition, yes.bits, no.bits), isNumber: ite(condition, yes.isNumber, no.isNumber)}
	for _, r := range yes.referents {
		v.referents = append(v.referents, referent{r.object, ite(condition, r.when, no.pointsTo(r.object))})
	}
	for _, r := range no.referents {
		if semantics.IsFalse(yes.pointsTo(r.object)) {
			v.referents = append(v.referents, referent{r.object, ite(condition, never, r.when)})
		}
	}
	v.referents = slices.DeleteFunc(v.referents, func(r referent) bool { return semantics.IsFalse(r.when) })
	if len(v.referents) > 0 {
		v.origin = &origin{picks: condition, yes: yes, no: no}
	}
	return v
}

// ite is [term.Ite], but makes one choice of two that share an arm. What "if (a && b)"
// assigns is then chosen by the whole condition.
func ite(c, yes, no *term.Term) *term.Term {
	if no.Op() == term.OpIte && (no.Arg(1) == yes || no.Arg(2) == yes) {
		c, yes, no = term.Not(c), no, yes
	}
	switch {
	case yes.Op() != term.OpIte:
	case yes.Arg(2) == no:
		return term.Ite(term.And(c, yes.Arg(0)), yes.Arg(1), no)
	case yes.Arg(1) == no:
		return term.Ite(term.And(c, term.Not(yes.Arg(0))), yes.Arg(2), no)
	}
	return term.Ite(c, yes, no)
}
