package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// checkInitialised looks for a use, in the user's code, of a value that depends on
// uninitialised memory.
func (m *machine) checkInitialised(s *State, n *icfg.Node, args []memory.Value) bool {
	if n.Func.Model || n.Implicit || !m.supervisor.wants(Uninitialised, n) {
		return true
	}
	depends := term.Bool(false)
	for i, v := range args {
		if uses(n, i) {
			v.Terms(func(t *term.Term) { depends = term.Or(depends, m.dependsOnUndefined(t)) })
		}
	}
	return m.notice(s, depends, Uninitialised, n, "a value is used before it is initialised")
}

// uses reports whether a node uses an operand, rather than passing it on. Copying
// padding, or masking around a bit-field, is no use; reading a variable always is.
func uses(n *icfg.Node, i int) bool {
	o := n.Args[i]
	if o.Kind != icfg.InRegister || n.Func.Regs[o.Reg].Name != "" {
		return true
	}
	switch n.Kind {
	case icfg.Move:
		return false
	case icfg.Store:
		return i == 0
	case icfg.Assign:
		switch n.Op {
		case term.OpAnd, term.OpOr, term.OpZExt, term.OpSExt, term.OpTrunc:
			return false
		case term.OpShl, term.OpLShr, term.OpAShr:
			return i == 1
		}
	}
	return true
}

// dependsOnUndefined returns the condition that other uninitialised bytes would
// give t another value. A concrete run has no solver, and tries a few.
func (m *machine) dependsOnUndefined(t *term.Term) *term.Term {
	if m.replay == nil {
		renamed := term.Substitute(t, func(v *term.Term) *term.Term {
			if memory.OriginOf(v) != memory.FromUndefined {
				return nil
			}
			return memory.Variable(memory.FromEngine, memory.Derive(v.Value(), 0, 0), v.Width())
		})
		if term.Equal(t, renamed) {
			return term.Bool(false)
		}
		return term.Not(term.Eq(t, renamed))
	}
	actual := term.Eval(t, m.replay.peek)
	for attempt := range uint64(16) {
		other := term.Eval(t, func(v *term.Term) uint64 {
			switch {
			case memory.OriginOf(v) != memory.FromUndefined:
				return m.replay.peek(v)
			case attempt < 2:
				return -attempt
			}
			return memory.Derive(v.Value(), 0, attempt)
		})
		if other != actual {
			m.replay.eval(t)
			return term.Bool(true)
		}
	}
	return term.Bool(false)
}
