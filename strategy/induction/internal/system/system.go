// Package system holds a program as a transition system over bit-vectors. One step takes a run
// from a location, which is the start or the head of a loop, to the next.
package system

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Ref is an index into System.Nodes.
type Ref int32

// None stands where there is no node.
const None Ref = -1

// Node is an operation whose operands are earlier nodes. No two are alike.
type Node struct {
	// Term gives the operation. The id of a variable is its index in System.Vars.
	Term *term.Term
	Args [3]Ref
}

// Role says how long the value of a variable lasts.
type Role uint8

// The roles.
const (
	State Role = iota // until the next step, which computes it anew
	Rigid             // for the whole run; the first step chooses it freely
	Free              // for one step, which chooses it freely
)

// Var is a variable.
type Var struct {
	Node Ref
	Role Role
	// IsInput says that a witness can choose it. Any other variable that is not of the State
	// stands for something unknown, such as uninitialised memory or an address.
	IsInput bool
	// External, if set, says that it gives the bytes from Offset on of a variable that is defined nowhere.
	External *icfg.Site
	Offset   uint64
	// Next is the value of a State variable after a step. It means something only if the
	// location that the step leads to lists the variable.
	Next Ref
}

// Location is a place between steps.
type Location struct {
	// At is the truth value that a run is here. That of one location holds, or none if the run has ended.
	At int
	// Vars are the State variables that have a meaning here.
	Vars []int
}

// Start is the index of the location where runs begin. No step leads to it.
const Start = 0

// Event is something that a search looks for: a run comes to Node or, if there is a Kind, has
// such a fault there.
type Event struct {
	Node *icfg.Node
	Kind semantics.Kind
}

// Property says that an event never happens.
type Property struct {
	Event
	Bad Ref // it happens in this step
}

// Faithful is the index of the property that no run does what the system leaves out. It has no
// event. The system has every run of the program only if this property holds.
const Faithful = 0

// Read is a place where a step may read an input.
type Read struct {
	When Ref
	// Parts are the variables that give its bytes, lowest first.
	Parts []int
}

// System is a transition system. It is immutable.
type System struct {
	Nodes      []Node
	Vars       []Var
	Locations  []Location
	Properties []Property
	// Reads are in the order in which any one step meets them.
	Reads []Read
	// Given is what the first step has established about the Rigid variables, if the run goes on.
	Given Ref
}

// Width returns that of a variable.
func (s *System) Width(v int) uint8 { return s.Nodes[s.Vars[v].Node].Term.Width() }

// Cone marks the nodes on which some roots depend, in this step or through earlier ones.
func (s *System) Cone(roots ...Ref) []bool {
	marked := make([]bool, len(s.Nodes))
	for len(roots) > 0 {
		r := roots[len(roots)-1]
		if roots = roots[:len(roots)-1]; r == None || marked[r] {
			continue
		}
		marked[r] = true
		if n := &s.Nodes[r]; n.Term.Op() == term.OpVar {
			roots = append(roots, s.Vars[n.Term.Value()].Next)
		} else {
			roots = append(roots, n.Args[:]...)
		}
	}
	return marked
}

// Intern adds the nodes of terms to a system that is being built.
type Intern struct {
	system  *System
	known   map[*term.Term]Ref
	byShape map[shape]Ref
}

type shape struct {
	op    term.Op
	width uint8
	value uint64
	args  [3]Ref
}

// NewIntern returns an Intern for s. Its terms must read no tables.
func NewIntern(s *System) *Intern {
	return &Intern{system: s, known: map[*term.Term]Ref{}, byShape: map[shape]Ref{}}
}

// Ref returns the node of t.
func (in *Intern) Ref(t *term.Term) Ref {
	term.Walk(t, func(part *term.Term) bool { _, ok := in.known[part]; return ok }, func(part *term.Term) {
		key := shape{part.Op(), part.Width(), part.Value(), [3]Ref{None, None, None}}
		for i := range part.NumArgs() {
			key.args[i] = in.known[part.Arg(i)]
		}
		r, ok := in.byShape[key]
		if !ok {
			r = Ref(len(in.system.Nodes))
			in.system.Nodes, in.byShape[key] = append(in.system.Nodes, Node{part, key.args}), r
		}
		in.known[part] = r
	})
	return in.known[t]
}
