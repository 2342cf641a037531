package interpolate

import (
	"slices"

	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/budget"
)

// formula is a conjunction over the registers and memory at some point, and over
// universal variables, which stand for inputs that come later. No run hits a target
// from a state in which it holds for all values of those.
//
// The zero formula is true. One that has failed is false, which is always sound.
type formula struct {
	atoms []atom
	// constants are objects that must be as they were at the first fork.
	constants []*memory.Object
	// bounded says that some run was given up at the loop bound.
	bounded bool
	failed  bool
	// saved estimates the work of exploring, with no pruning, what it stands for.
	saved int64
}

// Limits past which a formula is given up.
const (
	mostAtoms = 400
	mostSpans = 48
	mostSaved = 1 << 40
)

func (f *formula) fail() { *f = formula{failed: true} }

func (f *formula) require(cond *term.Term) {
	switch {
	case cond.IsConst() && cond.Value() != 0:
	case cond.Op() == term.OpAnd && cond.Size() <= budget.LargestTerm:
		f.require(cond.Arg(0))
		f.require(cond.Arg(1))
	default:
		f.add(atomOf(cond))
	}
}

func (f *formula) add(a atom) {
	if f.failed || a.isTrue() {
		return
	}
	i := len(f.atoms) - 1
	for i >= 0 && (f.atoms[i].hash != a.hash || !f.atoms[i].hasFormOf(a)) {
		i--
	}
	if i >= 0 {
		a.set = a.set.Intersect(f.atoms[i].set)
		f.atoms[i] = a
	} else {
		f.atoms = append(f.atoms, a)
	}
	if a.isFalse() || len(a.set) > mostSpans || len(f.atoms) > mostAtoms {
		f.fail()
	}
}

func (f *formula) keepConstant(o *memory.Object) {
	if !slices.ContainsFunc(f.constants, o.Is) {
		f.constants = append(f.constants, o)
	}
}

// inherit takes from other all but its atoms.
func (f *formula) inherit(other *formula) {
	if f.failed || other.failed {
		f.fail()
		return
	}
	for _, o := range other.constants {
		f.keepConstant(o)
	}
	f.bounded, f.saved = f.bounded || other.bounded, min(f.saved+other.saved, mostSaved)
}

// propagate puts each value that f gives a variable into its other atoms.
func (f *formula) propagate() {
	var pins map[uint64]*term.Term
	for _, a := range f.atoms {
		if v, value := a.pin(); v != nil {
			if pins == nil {
				pins = map[uint64]*term.Term{}
			}
			pins[v.Value()] = term.Const(v.Width(), value)
		}
	}
	if pins == nil || f.countCompound() == 0 {
		return
	}
	old := f.atoms
	f.atoms = nil
	for _, a := range old {
		if !a.isSimple() {
			a = a.with(func(v *term.Term) *term.Term { return pins[v.Value()] })
		}
		f.add(a)
	}
}

// countCompound counts the atoms that are not simple.
func (f *formula) countCompound() (count int) {
	for _, a := range f.atoms {
		if !a.isSimple() {
			count++
		}
	}
	return count
}

// cost estimates the work of one pass over f.
func (f *formula) cost() (work int64) {
	for _, a := range f.atoms {
		work += atomCost + atomPartCost*int64(a.size())
	}
	return work
}
