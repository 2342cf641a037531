package sat

const activityDecay = 0.95

// score is what the choice of decisions knows of a node.
type score struct {
	activity float32
	position int32 // one more than its index in the heap; idle; or taken
}

const (
	idle  = 0  // in no conflict of this query
	taken = -1 // out of the heap until it is unassigned
)

// order picks decisions: the most active of the nodes that have been in a
// conflict of this query (VSIDS), or failing that the next input. Inputs force
// every gate, so a query without conflicts never touches the heap.
type order struct {
	heap      []node
	bumped    []node // the nodes that are not idle
	increment float32
	nextInput int // the inputs before it are assigned
}

func (s *Solver) nextDecision() Lit {
	o := &s.order
	for len(o.heap) > 0 {
		s.work += 2
		if n := o.pop(s.scores); s.values[n.lit()] == unset {
			return s.savedPhase(n)
		}
	}
	s.skipAssignedInputs()
	return s.savedPhase(s.inputs[o.nextInput].node())
}

func (s *Solver) skipAssignedInputs() {
	i := s.order.nextInput
	for i < len(s.inputs) && s.values[s.inputs[i]] != unset {
		i++
	}
	s.work += int64(i-s.order.nextInput) / 8
	s.order.nextInput = i
}

func (s *Solver) savedPhase(n node) Lit {
	phase := s.states[n].phase
	if target := s.states[n].target; target != unset && s.restarts.hasTarget() {
		phase = target
	}
	if phase == isTrue {
		return n.lit()
	}
	return n.lit().Not()
}

func (o *order) clear(scores []score) {
	for _, n := range o.bumped {
		scores[n] = score{}
	}
	o.heap, o.bumped, o.increment = o.heap[:0], o.bumped[:0], 1
}

// restore makes literals that have been unassigned available again.
func (o *order) restore(scores []score, lits []Lit) {
	if len(o.bumped) == len(o.heap) {
		return
	}
	for _, l := range lits {
		if n := l.node(); scores[n].position == taken {
			o.heap = append(o.heap, n)
			o.raise(scores, n, len(o.heap)-1)
		}
	}
}

// bump records that n, which is assigned, took part in a conflict.
func (o *order) bump(scores []score, n node) {
	sc := &scores[n]
	sc.activity += o.increment
	switch {
	case sc.position == idle:
		sc.position = taken
		o.bumped = append(o.bumped, n)
	case sc.position > 0:
		o.raise(scores, n, int(sc.position-1))
	}
}

func (o *order) decay(scores []score) {
	const ceiling = 1 << 100
	o.increment /= activityDecay
	if o.increment > ceiling {
		o.increment /= ceiling
		for _, n := range o.bumped {
			scores[n].activity /= ceiling
		}
	}
}

// raise puts n at index i of the heap, or as far above it as it belongs.
func (o *order) raise(scores []score, n node, i int) {
	activity := scores[n].activity
	for i > 0 {
		parent := o.heap[(i-1)/2]
		if scores[parent].activity >= activity {
			break
		}
		o.heap[i], scores[parent].position = parent, int32(i+1)
		i = (i - 1) / 2
	}
	o.heap[i], scores[n].position = n, int32(i+1)
}

func (o *order) pop(scores []score) node {
	top, last := o.heap[0], o.heap[len(o.heap)-1]
	o.heap = o.heap[:len(o.heap)-1]
	if heap := o.heap; len(heap) > 0 {
		i, activity := 0, scores[last].activity
		for child := 1; child < len(heap); child = 2*i + 1 {
			if child+1 < len(heap) && scores[heap[child+1]].activity > scores[heap[child]].activity {
				child++
			}
			if scores[heap[child]].activity <= activity {
				break
			}
			heap[i], scores[heap[child]].position = heap[child], int32(i+1)
			i = child
		}
		heap[i], scores[last].position = last, int32(i+1)
	}
	scores[top].position = taken
	return top
}
