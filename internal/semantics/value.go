package semantics

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Value is what a client knows of an operand, as far as faults depend on it. In any one
// run it points into one of its Referents, or into an unlisted object, or is a number.
type Value struct {
	// Bits is the number. Where the value points into an object, only arithmetic reads it.
	Bits *term.Term
	// Referents have conditions that exclude each other.
	Referents []Referent
	// Unlisted is the condition that the value points into an object of which nothing is
	// known, so that any use of that object may fault. Nil means never.
	Unlisted *term.Term
	// Undefined is the condition that the value depends on uninitialised memory. Nil
	// means never.
	Undefined *term.Term
}

// Referent is an object that a pointer may point into.
type Referent struct {
	When         *term.Term // the pointer has this object; nil means always
	Offset, Size *term.Term // as wide as a pointer
	Dead         *term.Term // it was freed, or its scope has ended; nil means never
	Storage      icfg.Storage
	ReadOnly     bool
	Code         bool // it is a function
}

// isNumber returns the condition that v points into no object.
func (v Value) isNumber() *term.Term {
	points := orNever(v.Unlisted)
	for _, r := range v.Referents {
		points = term.Or(points, orAlways(r.When))
	}
	return term.Not(points)
}

func orNever(condition *term.Term) *term.Term {
	if condition == nil {
		return term.Bool(false)
	}
	return condition
}

func orAlways(condition *term.Term) *term.Term {
	if condition == nil {
		return term.Bool(true)
	}
	return condition
}

// IsFalse reports whether t is the constant zero. Another term may be zero in every run too.
func IsFalse(t *term.Term) bool { return t.IsConst() && t.Value() == 0 }

// IsZero returns the condition that t is zero.
func IsZero(t *term.Term) *term.Term { return term.Eq(t, term.Const(t.Width(), 0)) }

// AtWidth truncates or zero-extends t.
func AtWidth(t *term.Term, width uint8) *term.Term {
	switch {
	case t.Width() < width:
		return term.Unary(term.OpZExt, width, t)
	case t.Width() > width:
		return term.Unary(term.OpTrunc, width, t)
	}
	return t
}
