package interpolate

import (
	"slices"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// treeNode is a fork, or an assumption, with paths below it that have not ended.
type treeNode struct {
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
// each tree node above that has no other path left.
func (in *Interpolator) end(s *symbolic.State, g *segment, post *formula) {
	in.release(s)
	for g != nil {
		node := g.from
		node.pending--
		if post == nil || g.guards.failed {
			node.formula.fail()
		} else if !node.formula.failed {
			in.abduce(node, g.choice, g.backProp(post))
			if node.choices != nil {
				node.choices = term.Or(node.choices, g.choice)
			}
		}
		if node.pending == 0 && !node.formula.failed {
			in.complete(node)
		}
		switch {
		case node.formula.failed:
			post = nil
			in.endFirstPath()
		case node.pending > 0:
			return
		default:
			f := node.formula
			post = &f
			if node.choices != nil {
				in.store(node, post)
			}
		}
		g, node.above, node.state = node.above, nil, nil
	}
}

func (in *Interpolator) endFirstPath() {
	if !in.pastFirstPath {
		in.pastFirstPath, in.account.Balance = true, min(in.account.Balance, in.account.Opening)
	}
}

// complete excludes the ways out of node that no path took.
func (in *Interpolator) complete(node *treeNode) {
	if node.choices != nil {
		if a := atomOf(node.choices); !a.isTrue() && (a.isSimple() || !in.prover.Implies(nil, node.choices)) {
			node.formula.add(a)
		}
	}
	node.formula.propagate()
	in.shrink(node)
	in.prover.Spend(node.formula.cost())
}

func (in *Interpolator) store(node *treeNode, f *formula) {
	e := &entry{formula: f}
	if f.bounded {
		e.iterations = canon.IterationsOf(in.x, node.state)
	}
	in.key = appendStack(in.key[:0], node.state)
	in.table.store(string(in.key), e)
	*in.stored++
	in.endFirstPath()
	if in.notify != nil {
		in.notify(slices.Collect(node.state.Stack), in.names.describe(f))
	}
}
