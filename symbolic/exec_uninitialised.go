package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// checkInitialised looks for a use, in the user's code, of a value that depends on
// uninitialised memory.
func (m *machine) checkInitialised(s *State, n *icfg.Node, args []memory.Value) bool {
	for i, v := range args {
		if v.IsPlain() || !semantics.IsUse(n, i) || !m.supervisor.wants(Uninitialised, n) {
			continue
		}
		use := semantics.Obligation{Kind: semantics.Uninitialised, Cause: semantics.UninitialisedUse, Subject: semantics.Subject{Node: n, Operand: i}, Cond: term.Bool(false)}
		v.Terms(func(t *term.Term) { use.Cond = term.Or(use.Cond, m.dependsOnUndefined(t)) })
		if !m.notice(s, use) {
			return false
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
