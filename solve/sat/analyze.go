package sat

// This file is conflict analysis: learning at the first unique implication point, as in
// Eén and Sörensson, "An Extensible SAT-solver" (2003).

import (
	"math/bits"
	"slices"
)

// mark is what the analysis of one conflict has found out about a node.
type mark uint8

const (
	unmarked  mark = iota
	seen           // in the clause, or implied by it
	essential      // not implied by the clause
)

const maxMinimizeDepth = 64

// support is a set of assumptions, by index. Its top bit stands for all that
// have no bit of their own.
type support uint64

const distantSupport support = 1 << 63

// analysis is the working memory of conflict analysis.
type analysis struct {
	learnt    []Lit
	marked    []node
	levelSeen []uint64 // by level: the last conflict whose clause had it
	conflicts uint64

	// supports has, for a prefix of the trail below the first decision, the
	// assumptions that each literal follows from.
	supports []support
	position []uint32 // by node: its index in supports
}

func (s *Solver) setMark(n node, m mark) {
	s.states[n].mark = m
	s.analysis.marked = append(s.analysis.marked, n)
}

func (s *Solver) clearMarks() {
	for _, n := range s.analysis.marked {
		s.states[n].mark = unmarked
	}
	s.work += 3 * int64(len(s.analysis.marked))
	s.analysis.marked = s.analysis.marked[:0]
}

// learn derives a clause from a conflict above the root level, jumps back, and
// asserts the clause.
func (s *Solver) learn() {
	s.work += workConflict
	s.noteTarget()
	lits := s.minimize(s.firstUIP())
	s.clearMarks()
	lits = s.condense(lits)
	s.analysis.learnt = lits
	s.order.decay(s.scores)

	root := len(s.frames)
	if len(lits) == 1 {
		s.restarts.noteConflict(1)
		s.backtrack(root)
		s.assign(lits[0], reason{})
		st := &s.states[lits[0].node()]
		st.level, st.fixed = 0, isTrue+value(lits[0].sign())
		return
	}
	for i := 2; i < len(lits); i++ {
		if s.levelOf(lits[i]) > s.levelOf(lits[1]) {
			lits[1], lits[i] = lits[i], lits[1]
		}
	}
	glue := s.stampLevels(lits)
	s.restarts.noteConflict(glue)
	s.backtrack(max(root, s.levelOf(lits[1])))
	s.assign(lits[0], s.addClause(lits, glue))
}

func (s *Solver) levelOf(l Lit) int { return int(s.states[l.node()].level) }

// firstUIP resolves the conflict until one literal of the current level is
// left, and returns the clause with that literal first.
func (s *Solver) firstUIP() []Lit {
	var buffer [pins]Lit
	learnt := append(s.analysis.learnt[:0], False)
	level, root := int32(len(s.levels)), int32(len(s.frames))
	open, i := 0, len(s.trail)
	for lits := s.conflict; ; {
		for _, l := range lits {
			st := &s.states[l.node()]
			if st.mark != unmarked || st.level == 0 {
				continue
			}
			s.setMark(l.node(), seen)
			if st.level > root {
				s.order.bump(s.scores, l.node())
			}
			if st.level == level {
				open++
			} else {
				learnt = append(learnt, l)
			}
		}
		for i--; s.states[s.trail[i].node()].mark == unmarked; {
			i--
		}
		open--
		if open == 0 {
			learnt[0] = s.trail[i].Not()
			return learnt
		}
		n := s.trail[i].node()
		if r := s.states[n].reason; r.kind == byClause {
			s.clauses.touch(clause(r.index))
		}
		lits = s.antecedents(n, &buffer)
	}
}

// stampLevels notes the levels of lits, and counts those above the root.
func (s *Solver) stampLevels(lits []Lit) (count int) {
	a := &s.analysis
	a.conflicts++
	for len(a.levelSeen) <= len(s.levels) {
		a.levelSeen = append(a.levelSeen, 0)
	}
	for _, l := range lits {
		if level := s.levelOf(l); a.levelSeen[level] != a.conflicts {
			a.levelSeen[level] = a.conflicts
			if level > len(s.frames) {
				count++
			}
		}
	}
	return count
}

// minimize drops the literals that the others imply.
func (s *Solver) minimize(lits []Lit) []Lit {
	s.stampLevels(lits)
	kept := 1
	for _, l := range lits[1:] {
		if !s.redundant(l.node(), 0) {
			lits[kept] = l
			kept++
		}
	}
	return lits[:kept]
}

func (s *Solver) redundant(n node, depth int) bool {
	if s.states[n].reason.kind == byChoice || depth > maxMinimizeDepth {
		return false
	}
	var buffer [pins]Lit
	for _, l := range s.antecedents(n, &buffer) {
		st := &s.states[l.node()]
		if st.mark == seen || st.level == 0 {
			continue
		}
		if st.mark == essential || s.analysis.levelSeen[st.level] != s.analysis.conflicts {
			return false
		}
		if !s.redundant(l.node(), depth+1) {
			s.setMark(l.node(), essential)
			return false
		}
		s.setMark(l.node(), seen)
	}
	return true
}

// condense replaces the literals that the assumptions force by those
// assumptions, if that shortens the clause. One equation can force hundreds of
// literals, which would otherwise lengthen every clause of a hard query.
func (s *Solver) condense(lits []Lit) []Lit {
	s.extendSupports()
	supportOf := func(l Lit) (support, bool) {
		if s.levelOf(l) > len(s.frames) {
			return 0, false
		}
		set := s.analysis.supports[s.analysis.position[l.node()]]
		return set, set&distantSupport == 0
	}
	var union support
	forced := 0
	for _, l := range lits {
		if set, ok := supportOf(l); ok {
			union |= set
			forced++
		}
	}
	if bits.OnesCount64(uint64(union)) >= forced {
		return lits
	}
	lits = slices.DeleteFunc(lits, func(l Lit) bool { _, ok := supportOf(l); return ok })
	for ; union != 0; union &= union - 1 {
		lits = append(lits, s.frames[bits.TrailingZeros64(uint64(union))].assumption.Not())
	}
	return lits
}

func (s *Solver) extendSupports() {
	a := &s.analysis
	a.position = append(a.position, make([]uint32, len(s.gates)-len(a.position))...)
	var buffer [pins]Lit
	for _, l := range s.trail[len(a.supports):s.levels[len(s.frames)].trail] {
		var set support
		if st := &s.states[l.node()]; st.reason.kind == byChoice && st.level > 0 {
			set = 1 << min(st.level-1, 63)
		}
		for _, cause := range s.antecedents(l.node(), &buffer) {
			set |= a.supports[a.position[cause.node()]]
		}
		a.position[l.node()] = uint32(len(a.supports))
		a.supports = append(a.supports, set)
		s.work++
	}
}

// findCore collects the assumptions that a conflict at the root follows from.
func (s *Solver) findCore() {
	visit := func(lits []Lit) {
		for _, l := range lits {
			if st := &s.states[l.node()]; st.mark == unmarked && st.level > 0 {
				s.setMark(l.node(), seen)
			}
		}
	}
	var buffer [pins]Lit
	visit(s.conflict)
	for i := 0; i < len(s.analysis.marked); i++ {
		n := s.analysis.marked[i]
		if st := &s.states[n]; st.reason.kind == byChoice {
			s.core = append(s.core, int(st.level-1))
		}
		visit(s.antecedents(n, &buffer))
	}
	s.clearMarks()
	slices.Sort(s.core)
}
