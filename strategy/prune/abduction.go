package prune

import (
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

const (
	// largestImplication is the size up to which "choice implies atom" is kept whole.
	largestImplication = 48
	// mostIntricate is how many atoms that are not simple a formula keeps, if it can.
	mostIntricate = 24
)

// abduce adds to the formula of j enough that, with choice, post follows. What it
// adds also holds in the state at j, though no proof depends on that.
func (in *interpolator) abduce(j *junction, choice *term.Term, post *formula) {
	f, r := &j.formula, in.words.readingOf(j.state)
	f.inherit(post)
	otherwise := atomOf(choice).negation()
	for _, a := range post.atoms {
		if otherwise.isFalse() {
			f.add(a)
			continue
		}
		if a.hasFormOf(otherwise) {
			a.set = a.set.union(otherwise.set)
			f.add(a)
			continue
		}
		// The paper's SEPARATE: an atom that owes nothing to the choice passes as it is.
		if in.prover.implies(j.path, r.claim(a)) {
			f.add(a)
			continue
		}
		implication := term.Or(term.Not(choice), a.asTerm())
		if implication.Size() > largestImplication && in.fromContext(f, r, j.path, atomOf(implication)) {
			continue
		}
		f.require(implication)
	}
	in.prover.spend(post.cost() + 4*int64(len(r.frames)))
}

// shrink trades the intricate atoms of a formula that has too many for facts of the
// state at j.
func (in *interpolator) shrink(j *junction) {
	f := &j.formula
	large := func(a atom) bool { return a.size() > largestShade+len(a.summands) }
	crowded, r, old := f.intricate() > mostIntricate, in.words.readingOf(j.state), f.atoms
	f.atoms = nil
	for _, a := range old {
		switch {
		case a.isSimple() || !crowded && !large(a):
			f.add(a)
		case a.size() > largestTerm || !in.fromContext(f, r, j.path, a):
			f.fail()
			return
		}
	}
}

// fromContext is the paper's CORE. It adds to f those facts of a state that make a
// hold there: what the locations of a hold, and an unsatisfiable core of the path.
// It adds nothing, and reports so, if they speak of an input that no location holds.
func (in *interpolator) fromContext(f *formula, r *reading, path *solve.Path, a atom) bool {
	in.prover.spend(30 * int64(a.size()))
	core, ok := in.prover.core(path, r.claim(a))
	if !ok {
		return false
	}
	var locations []*term.Term
	names := binding{}
	for _, v := range a.variables() {
		if !isUniversal(v) {
			locations = append(locations, v)
			names.unify(r.replace(v), v)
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
