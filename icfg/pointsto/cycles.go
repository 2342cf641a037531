package pointsto

// This file eliminates cycles of inclusions, by the strongly connected components of
// Tarjan, "Depth-First Search and Linear Graph Algorithms" (1972).

import "slices"

// sort unifies the variables on each cycle of flows, and orders the rest so that
// each comes before those that it flows to. It is Tarjan's algorithm.
func (a *analysis) sort() {
	s := sorter{analysis: a, low: make([]int32, len(a.variables))}
	a.edges = 0
	for _, v := range a.order {
		if v.merged == nil && s.low[v.id] == 0 {
			s.visit(v)
		}
	}
	slices.Reverse(s.finished)
	a.order = s.finished
	for _, pair := range s.equal {
		a.unify(pair[0], pair[1])
	}
}

type sorter struct {
	*analysis
	low      []int32 // by variable: 0 until it is visited, and done once its cycle is
	count    int32
	open     []*variable
	finished []*variable
	equal    [][2]variableID
}

const done = 1<<31 - 1

// renameSuccessors replaces those of v by the variables that they have been merged into.
func (s *sorter) renameSuccessors(v *variable) {
	for i, id := range v.flowsTo {
		v.flowsTo[i] = int32(s.variable(variableID(id)).id)
	}
	slices.Sort(v.flowsTo)
	v.flowsTo = slices.DeleteFunc(slices.Compact(v.flowsTo), func(id int32) bool { return variableID(id) == v.id })
}

func (s *sorter) visit(v *variable) {
	s.count++
	number, depth := s.count, len(s.open)
	s.low[v.id] = number
	s.open = append(s.open, v)
	s.renameSuccessors(v)
	for _, id := range v.flowsTo {
		w := s.variable(variableID(id))
		s.edges++
		if s.low[w.id] == 0 {
			s.visit(w)
		}
		s.low[v.id] = min(s.low[v.id], s.low[w.id])
	}
	if s.low[v.id] < number {
		return
	}
	for _, w := range s.open[depth:] {
		s.low[w.id] = done
		s.finished = append(s.finished, w)
		if w != v {
			s.equal = append(s.equal, [2]variableID{v.id, w.id})
		}
	}
	s.open = s.open[:depth]
}
