package translate

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// assembly gathers the regions into one system.
type assembly struct {
	*translator
	system *system.System
	intern *system.Intern
	at     map[*location]*term.Term
	next   map[*term.Term]*term.Term // by variable
	bad    map[system.Event]*term.Term
}

func (t *translator) assemble() *system.System {
	s := &system.System{Properties: []system.Property{system.Faithful: {}}}
	a := &assembly{t, s, system.NewIntern(s), map[*location]*term.Term{}, map[*term.Term]*term.Term{}, map[system.Event]*term.Term{{}: never}}
	for _, l := range t.locations {
		a.at[l] = t.newVar(1, system.State, false)
		a.next[a.at[l]] = never
		s.Locations = append(s.Locations, system.Location{At: int(a.at[l].Value())})
	}
	// The start comes last, so that it is the outermost choice: every frame knows whether it is there.
	for _, l := range slices.Backward(t.locations) {
		a.addEdges(l)
		a.addEvents(l)
	}
	given := never
	for _, e := range t.locations[system.Start].region.edges {
		given = term.Or(given, e.state.Term())
	}
	s.Given = a.ref(given)
	for i := range s.Properties {
		s.Properties[i].Bad = a.ref(a.bad[s.Properties[i].Event])
	}
	for _, v := range t.vars {
		if v.Node = a.ref(v.term); v.Role == system.State {
			v.Next = a.ref(cmp.Or(a.next[v.term], v.term))
		}
		s.Vars = append(s.Vars, v.Var)
	}
	return s
}

func (a *assembly) ref(t *term.Term) system.Ref {
	before := len(a.system.Nodes)
	r := a.intern.Ref(t)
	a.Spend(stepWork * int64(len(a.system.Nodes)-before))
	return r
}

func (a *assembly) addEdges(l *location) {
	// Where no condition holds, the run has ended or the variable has no meaning.
	add := func(to map[*term.Term]*term.Term, variable, when, value *term.Term) {
		if earlier := to[variable]; earlier != nil {
			value = term.Ite(when, value, earlier)
		}
		to[variable] = value
	}
	next := map[*term.Term]*term.Term{}
	for _, e := range l.region.edges {
		guard, to := e.state.Term(), &a.system.Locations[slices.Index(a.locations, e.to)]
		a.next[a.at[e.to]] = term.Or(a.next[a.at[e.to]], term.And(a.at[l], guard))
		to.Vars = to.Vars[:0]
		a.assignments(e, func(variable, value *term.Term) {
			to.Vars = append(to.Vars, int(variable.Value()))
			add(next, variable, guard, value)
		})
	}
	for variable, value := range next {
		add(a.next, variable, a.at[l], value)
	}
}

func (a *assembly) addEvents(l *location) {
	r := l.region
	a.result.Omission = cmp.Or(r.omission, a.result.Omission)
	if a.exposed && !semantics.IsFalse(r.wild) {
		r.events = append(r.events, occurrence{when: r.wild})
		a.result.Omission = cmp.Or(a.result.Omission, "a pointer that is made from a number")
	}
	if a.hasLinkerSymbol {
		r.events, a.result.Omission = append(r.events, occurrence{when: always}), "a variable of unknown size"
	}
	here := map[system.Event]*term.Term{}
	for _, o := range r.events {
		if a.bad[o.event] == nil {
			a.bad[o.event], a.system.Properties = never, append(a.system.Properties, system.Property{Event: o.event})
		}
		here[o.event] = term.Or(cmp.Or(here[o.event], never), o.when)
	}
	for event, when := range here {
		a.bad[event] = term.Or(a.bad[event], term.And(a.at[l], when))
	}
	for _, in := range r.reads {
		read := system.Read{When: a.ref(term.And(a.at[l], in.when))}
		for _, v := range in.parts {
			read.Parts = append(read.Parts, int(v.Value()))
		}
		a.system.Reads = append(a.system.Reads, read)
	}
}
