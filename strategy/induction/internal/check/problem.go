// Package check decides the properties of a transition system. Its methods run side by side, and
// share what they find through a [Problem]. Each returns when it can do no more.
package check

import (
	"context"
	"slices"

	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/algebra"
	"github.com/lutra/lutra/strategy/induction/internal/system"
	"github.com/lutra/lutra/symbolic"
)

// Client is the search that asks.
type Client interface {
	Context() context.Context
	// Wants reports whether an event is still looked for. Once false, it stays so.
	Wants(system.Event) bool
	// Try runs the program on some inputs, for at most so many steps of the system.
	Try(w *symbolic.Witness, steps int)
	// Conclude is told that no event which is looked for happens, unless it is among the possible ones.
	Conclude(possible []system.Event)
	// Spend is told of work as it is done, and lets other methods run.
	Spend(work int64)
	// Wait lets other methods run, and reports whether there are any.
	Wait() bool
	// NoteHard is told of a query that is taking long.
	NoteHard(constraints []*term.Term)
	// Advanced says that a method is on its way to an answer.
	Advanced()
	// Count adds one to a counter of the search.
	Count(name string)
}

// The work of building a term, and of one unit of the SAT solver's.
const termWork, solverWork = 50, 3

// Problem is a system, and what is known of its properties.
type Problem struct {
	*system.System
	Client

	// By property. One is refuted if the system violates it, though the program may not.
	proved, refuted []bool
	// cleared is how many steps from the start are known not to violate it.
	cleared []int
	// depth is the step that bounded model checking has come to.
	depth int
	// invariants hold at every location but the start. They are terms over the system's variables.
	invariants []*term.Term

	cone                  []bool // the nodes that matter to some property
	hasProducts, hasFloat bool
}

// NewProblem starts with nothing known.
func NewProblem(s *system.System, client Client) *Problem {
	count := len(s.Properties)
	p := &Problem{System: s, Client: client, proved: make([]bool, count), refuted: make([]bool, count), cleared: make([]int, count)}
	var roots []system.Ref
	for _, property := range s.Properties {
		roots = append(roots, property.Bad)
	}
	for _, l := range s.Locations {
		roots = append(roots, s.Vars[l.At].Node)
	}
	p.cone = s.Cone(roots...)
	for r, n := range s.Nodes {
		p.hasProducts = p.hasProducts || p.cone[r] && algebra.IsProduct(n.Term)
		p.hasFloat = p.hasFloat || p.cone[r] && n.Term.HasFloat()
	}
	return p
}

// MayProve is false once some run is known to do what the system leaves out.
func (p *Problem) MayProve() bool { return !p.refuted[system.Faithful] }

// IsDone reports whether nothing is left to decide.
func (p *Problem) IsDone() bool { return len(p.open()) == 0 }

func (p *Problem) isOpen(i int) bool {
	return !p.proved[i] && !p.refuted[i] && (i == system.Faithful || p.Wants(p.Properties[i].Event))
}

func (p *Problem) open() (properties []int) {
	for i := range p.Properties {
		if p.isOpen(i) {
			properties = append(properties, i)
		}
	}
	return properties
}

func (p *Problem) stillOpen(properties []int) []int {
	return slices.DeleteFunc(properties, func(i int) bool { return !p.isOpen(i) })
}

func (p *Problem) matters(v int) bool { return p.cone[p.Vars[v].Node] }

// prove records that the system satisfies some properties, as a method has shown.
func (p *Problem) prove(properties []int, method string) {
	for _, i := range properties {
		p.proved[i] = true
	}
	if !p.proved[system.Faithful] {
		return
	}
	var possible []system.Event
	for i, property := range p.Properties {
		if !p.proved[i] {
			possible = append(possible, property.Event)
		}
	}
	p.Count("proofs by " + method)
	p.Conclude(possible)
}

// refute runs a trace in the system, and then in the program if it violates a property that is
// looked for. It records what it violates, and reports whether that is anything new.
func (p *Problem) refute(trace system.Trace) (isNew bool) {
	w, violated, nodes := p.Follow(trace)
	p.Spend(termWork * nodes)
	isWanted := false
	for i, is := range violated {
		isWanted = isWanted || is && i != system.Faithful && p.Wants(p.Properties[i].Event)
		isNew = isNew || is && !p.refuted[i]
		p.refuted[i] = p.refuted[i] || is
	}
	if isWanted {
		p.Try(w, trace.Steps)
	}
	return isNew
}
