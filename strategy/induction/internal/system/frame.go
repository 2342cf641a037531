package system

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// Frame is one step of a run, with terms in the place of the system's variables. It builds
// only the terms that are asked for, and simplifies them as it does.
type Frame struct {
	// Built counts the terms that were built.
	Built int64

	system *System
	terms  []*term.Term
	leaf   func(v int) *term.Term
	opaque func(r Ref, width uint8) *term.Term
}

// NewFrame returns a step in which leaf gives each variable. opaque stands in for the
// floating-point operations whose operands are not constant.
func (s *System) NewFrame(leaf func(v int) *term.Term, opaque func(r Ref, width uint8) *term.Term) *Frame {
	return &Frame{system: s, terms: make([]*term.Term, len(s.Nodes)), leaf: leaf, opaque: opaque}
}

// Var returns the value of a variable before the step.
func (f *Frame) Var(v int) *term.Term { return f.Term(f.system.Vars[v].Node) }

// Next returns the value of a State or Rigid variable after the step.
func (f *Frame) Next(v int) *term.Term {
	if next := f.system.Vars[v].Next; next != None {
		return f.Term(next)
	}
	return f.Var(v)
}

// Term returns the value of a node.
func (f *Frame) Term(r Ref) *term.Term {
	if r == None {
		return nil
	}
	if f.terms[r] == nil {
		f.Built++
		f.terms[r] = f.build(r)
	}
	return f.terms[r]
}

func (f *Frame) build(r Ref) *term.Term {
	n := &f.system.Nodes[r]
	op := n.Term.Op()
	switch op {
	case term.OpConst:
		return n.Term
	case term.OpVar:
		return f.leaf(int(n.Term.Value()))
	}
	first := f.Term(n.Args[0])
	if first.IsConst() {
		switch isZero := first.Value() == 0; {
		case op == term.OpIte && isZero:
			return f.Term(n.Args[2])
		case op == term.OpIte:
			return f.Term(n.Args[1])
		case op == term.OpAnd && isZero:
			return first
		}
	}
	t := n.Term.With(first, f.Term(n.Args[1]), f.Term(n.Args[2]))
	if t.HasFloat() {
		return f.opaque(r, t.Width())
	}
	return t
}

// Trace is a run of some steps.
type Trace struct {
	Steps int
	// Value gives a Free variable in each step, and a Rigid one in step 0.
	Value func(step, v int) uint64
}

// Follow runs a trace. It returns what the run reads, the properties that it violates, and the
// number of nodes that it computed.
func (s *System) Follow(trace Trace) (w *symbolic.Witness, violated []bool, nodes int64) {
	w = s.newWitness(trace)
	violated = make([]bool, len(s.Properties))
	state := make([]*term.Term, len(s.Vars))
	state[s.Locations[Start].At] = term.Bool(true)
	for step := range trace.Steps {
		f := s.NewFrame(func(v int) *term.Term {
			return cmp.Or(state[v], s.chosen(trace, step, v))
		}, nil)
		f.addReads(w)
		for i, p := range s.Properties {
			violated[i] = violated[i] || f.Term(p.Bad).Value() != 0
		}
		next := make([]*term.Term, len(s.Vars))
		for _, l := range s.Locations {
			if next[l.At] = f.Next(l.At); next[l.At].Value() != 0 {
				for _, v := range l.Vars {
					next[v] = f.Next(v)
				}
			}
		}
		state, nodes = next, nodes+f.Built
	}
	return w, violated, nodes
}

// Witness returns what a trace reads, supposing that each step begins at the location given for it.
// Unlike Follow, it computes only what decides which inputs are read.
func (s *System) Witness(trace Trace, locations []int) (w *symbolic.Witness, nodes int64) {
	w = s.newWitness(trace)
	frames := make([]*Frame, trace.Steps)
	for step := range frames {
		frames[step] = s.NewFrame(func(v int) *term.Term {
			if i := slices.IndexFunc(s.Locations, func(l Location) bool { return l.At == v }); i >= 0 {
				return term.Bool(i == locations[step])
			}
			if s.Vars[v].Role == State && step > 0 {
				return frames[step-1].Next(v)
			}
			return s.chosen(trace, step, v)
		}, nil)
		frames[step].addReads(w)
	}
	for _, f := range frames {
		nodes += f.Built + int64(len(s.Nodes))/slotsPerNode
	}
	return w, nodes
}

// slotsPerNode is how many entries of a new frame cost as much as computing one node.
const slotsPerNode = 64

// chosen returns the value that a trace gives a variable, and zero for one of the State.
func (s *System) chosen(trace Trace, step, v int) *term.Term {
	switch s.Vars[v].Role {
	case Free:
		return term.Const(s.Width(v), trace.Value(step, v))
	case Rigid:
		return term.Const(s.Width(v), trace.Value(0, v))
	}
	return term.Const(s.Width(v), 0)
}

func (s *System) newWitness(trace Trace) *symbolic.Witness {
	w := &symbolic.Witness{}
	for v, about := range s.Vars {
		if about.External != nil {
			w.Assumes = append(w.Assumes, symbolic.AssumeExternal(about.External, about.Offset, bytesOf(s.chosen(trace, 0, v))))
		}
	}
	return w
}

func (f *Frame) addReads(w *symbolic.Witness) {
	for _, read := range f.system.Reads {
		if f.Term(read.When).Value() != 0 {
			w.Inputs = append(w.Inputs, symbolic.Input{Bytes: read.bytes(f)})
		}
	}
}

func (r Read) bytes(f *Frame) (all []byte) {
	for _, v := range r.Parts {
		all = append(all, bytesOf(f.Var(v))...)
	}
	return all
}

func bytesOf(constant *term.Term) []byte {
	return binary.LittleEndian.AppendUint64(nil, constant.Value())[:(constant.Width()+7)/8]
}
