package sat

import "math/bits"

// reason says why a literal is true.
type reason struct {
	index   uint32 // the gate, the binary clause's other literal, or the clause
	kind    reasonKind
	pattern pattern // what the gate's pins held
	pin     uint8   // the pin that they forced
}

type reasonKind uint8

const (
	byChoice reasonKind = iota // a decision, an assumption or a learnt fact
	byGate
	byBinary
	byClause
)

func (s *Solver) patternOf(n node, g *gate) pattern {
	v := s.values
	return v[n.lit()] | v[g.in[0]]<<2 | v[g.in[1]]<<4 | v[g.in[2]]<<6
}

// propagate assigns all that the trail implies. It returns false at a conflict.
func (s *Solver) propagate() bool {
	gates, implied := s.gates, &s.rules.implied
	for s.propagated < len(s.trail) {
		l := s.trail[s.propagated]
		s.propagated++
		n := l.node()
		g := &gates[n]
		p := s.patternOf(n, g)
		if forced := implied[g.kind%kindLimit][p]; forced != 0 && !s.fire(n, p, forced) {
			return false
		}
		work := int64(1)
		for e := g.fanout; e != 0; work++ {
			reader := node(e >> 2)
			g := &gates[reader]
			e = g.next[e&3]
			p := s.patternOf(reader, g)
			if forced := implied[g.kind%kindLimit][p]; forced != 0 && !s.fire(reader, p, forced) {
				return false
			}
		}
		s.work += work
		if w := s.watchOf[l.Not()]; w != 0 && !s.propagateClauses(l.Not(), &s.clauses.watches[w]) {
			return false
		}
	}
	return true
}

// fire assigns the pins that the pattern p forces on gate n.
func (s *Solver) fire(n node, p, forced pattern) bool {
	if forced == contradiction {
		s.conflict = s.appendPins(s.conflict[:0], n, p, 0)
		return false
	}
	for forced != 0 {
		bit := bits.TrailingZeros8(forced)
		forced &= forced - 1
		l := n.lit()
		if bit > 1 {
			l = s.gates[n].in[bit>>1-1]
		}
		s.assign(l^Lit(bit&1), reason{kind: byGate, index: uint32(n), pattern: p, pin: uint8(bit >> 1)})
	}
	return true
}

// appendPins appends, as false literals, the pins of gate n that explain what
// the pattern p forces on the given pin.
func (s *Solver) appendPins(to []Lit, n node, p pattern, pin uint8) []Lit {
	g := &s.gates[n]
	lits := [pins]Lit{n.lit(), g.in[0], g.in[1], g.in[2]}
	for set := s.rules.because[g.kind%kindLimit][p][pin%pins]; set != 0; set &= set - 1 {
		i := bits.TrailingZeros8(set) % pins
		to = append(to, lits[i]^Lit(p>>(2*i)&isTrue))
	}
	return to
}

// antecedents returns the false literals that forced the value of n. They may
// be placed in buffer.
func (s *Solver) antecedents(n node, buffer *[pins]Lit) []Lit {
	switch r := s.states[n].reason; r.kind {
	case byGate:
		return s.appendPins(buffer[:0], node(r.index), r.pattern, r.pin)
	case byBinary:
		return append(buffer[:0], Lit(r.index))
	case byClause:
		return s.clauses.literals(clause(r.index))[1:]
	}
	return nil
}

// propagateClauses visits the learnt clauses that watch a literal that has
// become false.
//
// A clause with a literal outside the cone is dormant, and is passed over as
// if it were true. When it wakes, its watches may be false already, and an
// implication is then missed. That is harmless, for the gates alone decide
// what is a model.
func (s *Solver) propagateClauses(falsified Lit, list *watchList) bool {
	values := s.values
	s.work += 1 + int64(len(list.binary)+len(list.long))/3
	dormant := 0
	for _, other := range list.binary {
		switch values[other] {
		case unset:
			s.assign(other, reason{kind: byBinary, index: uint32(falsified)})
		case isFalse:
			s.conflict = append(s.conflict[:0], falsified, other)
			return false
		case outside:
			dormant++
		}
	}
	watchers, kept := list.long, 0
	for i, w := range watchers {
		if v := values[w.blocker]; v&isTrue != 0 {
			dormant += int(v >> 1)
			watchers[kept] = w
			kept++
			continue
		}
		lits := s.clauses.literals(w.clause)
		other := lits[0] ^ lits[1] ^ falsified
		w.blocker = other
		s.work++
		if values[other]&isTrue == 0 {
			k := 2
			for k < len(lits) && values[lits[k]] == isFalse {
				k++
			}
			s.work += int64(k) / 8
			if k < len(lits) {
				lits[0], lits[1], lits[k] = other, lits[k], falsified
				to := &s.clauses.watches[s.watchOf[lits[1]]]
				to.long = append(to.long, w)
				continue
			}
			if values[other] == isFalse {
				s.conflict = append(s.conflict[:0], lits...)
				list.long = append(watchers[:kept], watchers[i:]...)
				return false
			}
			lits[0], lits[1] = other, falsified
			s.assign(other, reason{kind: byClause, index: uint32(w.clause)})
		}
		watchers[kept] = w
		kept++
	}
	list.long = watchers[:kept]
	s.clauses.dormantVisits += dormant
	return true
}
