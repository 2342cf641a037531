package canon

import (
	"github.com/lutra/lutra/solve/term"
)

// Binding gives the variables of an earlier state terms of a later one. It is a
// guess, on which no proof rests: what it leads to is checked.
type Binding map[uint64]*term.Term

// Unify binds what it can of the open variables of old, so as to make it equal to t.
func (b Binding) Unify(old, t *term.Term) {
	if v := old.SoleVar(); old.IsConst() || old.Width() != t.Width() || v != nil && b[v.Value()] != nil {
		return
	}
	switch op := old.Op(); {
	case op == term.OpVar:
		b[old.Value()] = t
	case op == term.OpAdd && old.Arg(1).IsConst():
		b.Unify(old.Arg(0), term.Binary(term.OpSub, t, old.Arg(1)))
	case op == term.OpZExt || op == term.OpSExt:
		b.Unify(old.Arg(0), term.Unary(term.OpTrunc, old.Arg(0).Width(), t))
	case op == t.Op():
		for i := range old.NumArgs() {
			b.Unify(old.Arg(i), t.Arg(i))
		}
	}
}
