package solve

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// A Path is an immutable path condition with a model. Nil is the empty path.
type Path struct {
	parent *Path
	cond   *term.Term
	model  map[uint64]uint64
	length int
}

func (p *Path) with(cond *term.Term, changes map[uint64]uint64) *Path {
	next := &Path{parent: p, cond: cond, length: p.Len() + 1}
	if p != nil {
		next.model = p.model
	}
	if len(changes) > 0 {
		maps.Copy(changes, maps.Collect(func(yield func(uint64, uint64) bool) {
			for id, v := range next.model {
				if _, ok := changes[id]; !ok && !yield(id, v) {
					return
				}
			}
		}))
		next.model = changes
	}
	return next
}

// Len returns the number of constraints.
func (p *Path) Len() int {
	if p == nil {
		return 0
	}
	return p.length
}

// Eval returns the value of t in the path's model, where free variables are 0.
func (p *Path) Eval(t *term.Term) uint64 {
	return term.Eval(t, func(v *term.Term) uint64 {
		if p == nil {
			return 0
		}
		return p.model[v.Value()]
	})
}

// Bounds returns unsigned bounds that hold for t on the path.
func (p *Path) Bounds(t *term.Term) (lo, hi uint64) { return term.Range(t) }

// Fixed returns the value of t if the path is known to allow only one.
func (p *Path) Fixed(t *term.Term) (uint64, bool) {
	lo, hi := p.Bounds(t)
	return lo, lo == hi
}

// Constraints returns the constraints, oldest first.
func (p *Path) Constraints() []*term.Term {
	all := make([]*term.Term, p.Len())
	for ; p != nil; p = p.parent {
		all[p.length-1] = p.cond
	}
	return all
}

// Vars returns the variables of the constraints.
func (p *Path) Vars() (vars []*term.Term) {
	for _, c := range p.Constraints() {
		vars = term.AppendVars(vars, c)
	}
	return vars
}

// Related returns the constraints that share variables with t, directly or
// through each other.
func (p *Path) Related(t *term.Term) []*term.Term {
	seen, all := map[uint64]bool{}, p.Constraints()
	related := func(t *term.Term) bool {
		return slices.ContainsFunc(term.Vars(t), func(v *term.Term) bool { return seen[v.Value()] })
	}
	add := func(t *term.Term) {
		for _, v := range term.Vars(t) {
			seen[v.Value()] = true
		}
	}
	add(t)
	for before := 0; before != len(seen); {
		before = len(seen)
		for _, c := range all {
			if related(c) {
				add(c)
			}
		}
	}
	return slices.DeleteFunc(all, func(c *term.Term) bool { return !related(c) })
}
