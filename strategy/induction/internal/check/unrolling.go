package check

import (
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// The ids of variables in formulas. Those of the system's come first, step by step.
const (
	firstFloatID   = 1 << 62
	firstProductID = 1 << 63
)

// mostTerms is the size from which an unrolling grows no more.
const mostTerms = 1_000_000

var always, never = term.Bool(true), term.Bool(false)

// unrolling is some consecutive steps as terms.
type unrolling struct {
	*Problem
	steps []*step
	state []*term.Term // after the last step, by variable
	terms int64
}

// step is one step of an unrolling.
type step struct {
	before []*term.Term // the State variables that matter
	bad    []*term.Term // by property
	given  *term.Term   // what the start establishes about the rigid variables
}

// fromStart returns an unrolling of the runs of the system.
func (p *Problem) fromStart() *unrolling {
	u := &unrolling{Problem: p, state: make([]*term.Term, len(p.Vars))}
	for v := range p.Vars {
		if p.Vars[v].Role == system.State {
			u.state[v] = term.Const(p.Width(v), 0)
		}
	}
	u.state[p.Locations[system.Start].At] = always
	return u
}

// fromAnywhere returns an unrolling from any state at any location but the start.
func (p *Problem) fromAnywhere() *unrolling {
	u := &unrolling{Problem: p, state: make([]*term.Term, len(p.Vars))}
	for v := range p.Vars {
		if p.Vars[v].Role == system.State {
			u.state[v] = p.variable(0, v)
		}
	}
	elsewhere := always
	for i, l := range p.Locations {
		switch i {
		case system.Start:
			u.state[l.At] = never
		case len(p.Locations) - 1:
			u.state[l.At] = elsewhere
		default:
			u.state[l.At], elsewhere = term.And(elsewhere, u.state[l.At]), term.And(elsewhere, term.Not(u.state[l.At]))
		}
	}
	return u
}

func (p *Problem) id(step, v int) uint64 {
	if p.Vars[v].Role == system.Rigid {
		step = 0
	}
	return uint64(step*len(p.Vars) + v)
}

func (p *Problem) variable(step, v int) *term.Term { return term.Var(p.Width(v), p.id(step, v)) }

func (u *unrolling) isTooLarge() bool { return u.terms > mostTerms }

// extend adds a step.
func (u *unrolling) extend() *step {
	index, s := len(u.steps), &step{before: u.state, bad: make([]*term.Term, len(u.Properties))}
	f := u.NewFrame(func(v int) *term.Term {
		if s.before[v] != nil {
			return s.before[v]
		}
		return u.variable(index, v)
	}, func(r system.Ref, width uint8) *term.Term {
		return term.Var(width, firstFloatID+uint64(index*len(u.Nodes)+int(r)))
	})
	for i, property := range u.Properties {
		if u.proved[i] || u.isOpen(i) {
			s.bad[i] = f.Term(property.Bad)
		}
	}
	if index == 0 {
		s.given = f.Term(u.Given)
	}
	u.state = make([]*term.Term, len(u.Vars))
	for v := range u.Vars {
		if u.Vars[v].Role == system.State && u.matters(v) {
			u.state[v] = f.Next(v)
		}
	}
	built := f.Built + int64(len(u.Nodes)+len(u.Vars))/16
	u.steps, u.terms = append(u.steps, s), u.terms+built
	u.Spend(termWork * built)
	return s
}

// goesOn returns the condition that a run is left after the last step.
func (u *unrolling) goesOn() *term.Term {
	some := never
	for _, l := range u.Locations {
		some = term.Or(some, u.state[l.At])
	}
	return some
}

// violates returns the condition that some of the steps violate some of the properties.
func violates(steps []*step, properties []int) *term.Term {
	some := never
	for _, s := range steps {
		for _, i := range properties {
			some = term.Or(some, s.bad[i])
		}
	}
	return some
}

// in returns a term over the system's State and Rigid variables, in some state.
func in(state []*term.Term, t *term.Term) *term.Term {
	return term.Substitute(t, func(v *term.Term) *term.Term { return state[v.Value()] })
}

func allIn(state, conditions []*term.Term) *term.Term {
	all := always
	for _, c := range conditions {
		all = term.And(all, in(state, c))
	}
	return all
}
