package sat

import "slices"

// frame is one assumption, and the sizes of the cone before it.
type frame struct {
	assumption   Lit
	cone, inputs int
}

// assume opens a level that connects the cone of a and makes a true. If that
// fails it finds the core, and the caller must retract the level.
func (s *Solver) assume(a Lit) bool {
	f := frame{a, len(s.cone), len(s.inputs)}
	s.frames = append(s.frames, f)
	s.openLevel()
	s.connect(a.node())
	slices.Sort(s.inputs[f.inputs:])
	s.work += 1 + workConnect*int64(len(s.cone)-f.cone)

	if s.values[a] == isFalse {
		s.conflict = append(s.conflict[:0], a)
		s.findCore()
		s.core = append(s.core, len(s.frames)-1)
		return false
	}
	if s.values[a] == unset {
		s.assign(a, reason{})
	}
	if !s.propagate() {
		s.findCore()
		return false
	}
	return true
}

// connect adds top and all that it is computed from to the cone.
func (s *Solver) connect(top node) {
	stack := append(s.stack[:0], top)
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		if s.values[n.lit()] != outside {
			stack = stack[:len(stack)-1]
			continue
		}
		depth := len(stack)
		for _, in := range &s.gates[n].in {
			if s.values[in] == outside {
				stack = append(stack, in.node())
			}
		}
		if len(stack) == depth {
			stack = stack[:depth-1]
			s.connectNode(n)
		}
	}
	s.stack = stack
}

// connectNode adds a node whose operands are in the cone, and gives it the
// value that they force.
func (s *Solver) connectNode(n node) {
	g, st, out := &s.gates[n], &s.states[n], n.lit()
	s.cone = append(s.cone, n)
	s.values[out], s.values[out.Not()] = unset, unset
	if g.kind == kindInput {
		s.inputs = append(s.inputs, out)
		st.phase = isFalse
		return
	}
	for i, in := range &g.in {
		if in != False {
			operand := &s.gates[in.node()]
			g.next[i], operand.fanout = operand.fanout, edge(n<<2)|edge(i)
		}
	}
	// With its output unset, a gate can neither conflict nor force an operand.
	p := s.patternOf(n, g)
	if implied := s.rules.implied[g.kind][p]; implied != 0 {
		s.assign(out^Lit(implied>>1), reason{kind: byGate, index: uint32(n), pattern: p})
	} else if st.fixed != unset {
		s.assign(out^Lit(st.fixed>>1), reason{})
		st.level = 0
	}
}

// retract keeps only the first assumptions, and their cone.
func (s *Solver) retract(keep int) {
	s.backtrack(keep)
	if keep == len(s.frames) {
		return
	}
	f := s.frames[keep]
	// In this order, each gate is at the head of its operands' lists of readers.
	for _, n := range slices.Backward(s.cone[f.cone:]) {
		s.values[n.lit()], s.values[n.lit().Not()] = outside, outside
		g := &s.gates[n]
		for i, in := range &g.in {
			s.gates[in.node()].fanout = g.next[i]
		}
	}
	s.frames, s.cone, s.inputs = s.frames[:keep], s.cone[:f.cone], s.inputs[:f.inputs]
	s.analysis.supports = s.analysis.supports[:min(len(s.analysis.supports), len(s.trail))]
}
