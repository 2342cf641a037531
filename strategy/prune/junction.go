package prune

import (
	"slices"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// junction is a fork, or an assumption, with paths below it that have not ended.
type junction struct {
	above   *segment // nil at a root, and once the formula has failed
	state   *symbolic.State
	path    *solve.Path // before the fork
	pending int
	formula formula
	// choices is the disjunction of those of the segments that have ended. It is nil
	// at an assumption, which a state may safely fail.
	choices *term.Term
}

// end closes the segment of s with a formula that holds at its end, or nil, and
// each junction above that has no other path left.
func (in *interpolator) end(s *symbolic.State, g *segment, post *formula) {
	in.release(s)
	for g != nil {
		j := g.from
		j.pending--
		if post == nil || g.guards.failed {
			j.formula.fail()
		} else if !j.formula.failed {
			in.abduce(j, g.choice, g.backProp(post))
			if j.choices != nil {
				j.choices = term.Or(j.choices, g.choice)
			}
		}
		if j.pending == 0 && !j.formula.failed {
			in.complete(j)
		}
		switch {
		case j.formula.failed:
			post = nil
			in.endFirstPath()
		case j.pending > 0:
			return
		default:
			f := j.formula
			post = &f
			if j.choices != nil {
				in.store(j, post)
			}
		}
		g, j.above, j.state = j.above, nil, nil
	}
}

func (in *interpolator) endFirstPath() {
	if !in.pastFirstPath {
		in.pastFirstPath, in.account.balance = true, min(in.account.balance, in.account.opening)
	}
}

// complete excludes the ways out of j that no path took.
func (in *interpolator) complete(j *junction) {
	if j.choices != nil {
		if a := atomOf(j.choices); !a.isTrue() && (a.isSimple() || !in.prover.implies(nil, j.choices)) {
			j.formula.add(a)
		}
	}
	j.formula.propagate()
	in.shrink(j)
	in.prover.spend(j.formula.cost())
}

func (in *interpolator) store(j *junction, f *formula) {
	e := &entry{formula: f}
	if f.bounded {
		e.turns = turnsOf(in.x, j.state)
	}
	in.key = appendStack(in.key[:0], j.state)
	in.table.store(string(in.key), e)
	*in.stored++
	in.endFirstPath()
	if in.notify != nil {
		in.notify(Interpolant{Stack: slices.Collect(j.state.Stack), Formula: in.words.describe(f)})
	}
}
