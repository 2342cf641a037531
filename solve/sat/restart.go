package sat

// This file says when to restart. A long search alternates between two modes, as in Oh, "Between
// SAT and UNSAT" (SAT 2015). The stable one restarts by the Luby sequence, and steers towards the
// longest assignment that had no conflict. The focused one restarts whenever the recent clauses are
// worse than usual (Audemard and Simon, 2012; with moving averages, Biere and Fröhlich, 2015).

// Numbers of conflicts.
const (
	restartUnit  = 100
	firstMode    = 1000 // each later mode lasts this much longer than the one before
	leastFocused = 8    // between two restarts
)

// The weights of the newest glue in the two averages, and how far the fast one must lead for a restart.
const fastWeight, slowWeight, restartMargin = 1.0 / 32, 1.0 / 4096, 1.1

type restarts struct {
	u, v      int // the Luby sequence, by reluctant doubling
	conflicts int // since the last restart

	modes, inMode, total int // the modes before this one, and the conflicts in it and in all
	fast, slow           float64
	// longest is the size of the target assignment.
	longest int
}

func (p *restarts) begin() { *p = restarts{u: 1, v: 1} }

func (p *restarts) isFocused() bool { return p.modes%2 == 1 }

// hasTarget is false in the first mode, in which most queries end.
func (p *restarts) hasTarget() bool { return p.modes > 0 && !p.isFocused() }

func (p *restarts) noteConflict(glue int) {
	p.conflicts, p.inMode, p.total = p.conflicts+1, p.inMode+1, p.total+1
	p.fast += (float64(glue) - p.fast) * max(fastWeight, 1/float64(p.total))
	p.slow += (float64(glue) - p.slow) * max(slowWeight, 1/float64(p.total))
}

func (p *restarts) restartDue() bool {
	switch {
	case p.inMode >= firstMode*(p.modes+1):
		p.modes, p.inMode, p.longest = p.modes+1, 0, 0
	case p.isFocused():
		if p.conflicts < leastFocused || p.fast < restartMargin*p.slow {
			return false
		}
	case p.conflicts < p.v*restartUnit:
		return false
	case p.u&-p.u == p.v:
		p.u, p.v = p.u+1, 1
	default:
		p.v *= 2
	}
	p.conflicts = 0
	return true
}

// noteTarget keeps the assignment before the current level, which has a conflict, if it is the longest yet.
func (s *Solver) noteTarget() {
	clean := s.trail[:s.levels[len(s.levels)-1].trail]
	if !s.restarts.hasTarget() || len(clean) <= s.restarts.longest {
		return
	}
	s.restarts.longest = len(clean)
	s.work += int64(len(clean)) / 4
	for _, l := range clean {
		s.states[l.node()].target = isTrue + value(l.sign())
	}
}

// restart undoes the decisions, but for the first ones, which would only be made again.
func (s *Solver) restart() {
	keep, o := len(s.frames), &s.order
	for len(o.heap) > 0 && s.values[o.heap[0].lit()] != unset {
		o.pop(s.scores)
	}
	for len(o.heap) > 0 && keep < len(s.levels) && s.scores[s.trail[s.levels[keep].trail].node()].activity > s.scores[o.heap[0]].activity {
		keep++
	}
	s.backtrack(keep)
}
