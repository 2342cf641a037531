package interpolate

// This file is the abduction of Jaffar et al.: at a fork, it finds a conjunction which,
// with the fork's condition, implies the formula of the path below.

import (
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/budget"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
)

const (
	// largestImplication is the size up to which "choice implies atom" is kept whole.
	largestImplication = 48
	// mostCompound is how many atoms that are not simple a formula keeps, if it can.
	mostCompound = 24
)

// abduce adds to the formula of node enough that, with choice, post follows. What it
// adds also holds in the state at node, though no proof depends on that.
func (in *Interpolator) abduce(node *treeNode, choice *term.Term, post *formula) {
	f, r := &node.formula, in.names.valuationIn(node.state)
	f.inherit(post)
	otherwise := atomOf(choice).negation()
	for _, a := range post.atoms {
		if otherwise.isFalse() {
			f.add(a)
			continue
		}
		if a.hasFormOf(otherwise) {
			a.set = a.set.Union(otherwise.set)
			f.add(a)
			continue
		}
		// An atom that the state satisfied before the choice passes as it is. This entailment
		// test takes the place of the paper's SEPARATE, which partitions by variables.
		if in.prover.Implies(node.path, r.claim(a)) {
			f.add(a)
			continue
		}
		implication := term.Or(term.Not(choice), a.asTerm())
		replaced := false
		if implication.Size() > largestImplication {
			replaced = in.fromContext(f, r, node.path, atomOf(implication))
		}
		if !replaced {
			f.require(implication)
		}
	}
	in.prover.Spend(post.cost() + frameCost*int64(len(r.frames)))
}

// shrink trades the compound atoms of a formula that has too many for facts of the
// state at node.
func (in *Interpolator) shrink(node *treeNode) {
	f := &node.formula
	large := func(a atom) bool { return a.size() > largestValue+len(a.summands) }
	tooMany, r, old := f.countCompound() > mostCompound, in.names.valuationIn(node.state), f.atoms
	f.atoms = nil
	for _, a := range old {
		switch {
		case a.isSimple() || !tooMany && !large(a):
			f.add(a)
		case a.size() > budget.LargestTerm:
			f.fail()
			return
		default:
			if replaced := in.fromContext(f, r, node.path, a); !replaced {
				f.fail()
				return
			}
		}
	}
}

// fromContext is the paper's CORE. It adds to f those facts of a state that make a
// hold there: what the locations of a hold, and an unsatisfiable core of the path.
// It adds nothing, and reports so, if they speak of an input that no location holds.
func (in *Interpolator) fromContext(f *formula, r *valuation, path *solve.Path, a atom) bool {
	in.prover.Spend(corePartCost * int64(a.size()))
	core, ok := in.prover.Core(path, r.claim(a))
	if !ok {
		return false
	}
	var locations []*term.Term
	names := canon.Binding{}
	for _, v := range a.variables() {
		if !isUniversal(v) {
			locations = append(locations, v)
			names.Unify(r.replace(v), v)
		}
	}
	rename := replacement(func(input *term.Term) *term.Term {
		ok = ok && names[input.Value()] != nil
		return names[input.Value()]
	})
	var facts []*term.Term
	for _, v := range locations {
		facts = append(facts, term.Eq(v, rename.in(r.replace(v))))
	}
	for _, constraint := range core {
		facts = append(facts, rename.in(constraint))
	}
	for _, fact := range facts {
		if ok {
			f.require(fact)
		}
	}
	return ok
}
