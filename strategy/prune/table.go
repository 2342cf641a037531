package prune

import (
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// table is the subsumption table: the interpolants, by node and call stack.
type table map[string][]*shelf

// shelf has the interpolants of one point that give single values to the same
// variables. It is indexed by those values, so that most are never looked at.
type shelf struct {
	variables []*term.Term
	entries   map[uint64][]*entry
}

type entry struct {
	*formula
	turns turns // nil unless the formula is bounded
}

// Limits on the effort for one state.
const (
	mostShelves = 24
	mostEntries = 8
)

func appendStack(key []byte, s *symbolic.State) []byte {
	for n := range s.Stack {
		key = binary.AppendUvarint(key, uint64(n.ID))
	}
	return key
}

// indexPart is summed over the variables of a shelf.
func indexPart(v *term.Term, value uint64) uint64 {
	h := (v.Hash() + value) * 0x9e3779b97f4a7c15
	return (h ^ h>>32) * 0xd6e8feb86659fd93
}

func (t table) store(point string, e *entry) {
	var variables []*term.Term
	var index uint64
	for _, a := range e.atoms {
		if v, value := a.pin(); v != nil {
			variables, index = append(variables, v), index+indexPart(v, value)
		}
	}
	slices.SortFunc(variables, func(a, b *term.Term) int { return int(a.Value()) - int(b.Value()) })
	shelves := t[point]
	i := slices.IndexFunc(shelves, func(s *shelf) bool { return slices.Equal(s.variables, variables) })
	if i < 0 {
		i = min(len(shelves), mostShelves-1)
		shelves = append(shelves[:i], &shelf{variables, map[uint64][]*entry{}})
		t[point] = shelves
	}
	entries := shelves[i].entries[index]
	if len(entries) == mostEntries {
		entries = slices.Delete(entries, 0, 1)
	}
	shelves[i].entries[index] = append(entries, e)
	promote(shelves, i)
}

// promote moves a shelf that is in use away from the end, where they are replaced.
func promote(shelves []*shelf, i int) {
	used := shelves[i]
	copy(shelves[1:], shelves[:i])
	shelves[0] = used
}

// lookUp returns an interpolant of the shelves that holds in s, or nil.
func (in *interpolator) lookUp(shelves []*shelf, s *symbolic.State) *formula {
	r, now := in.words.readingOf(s), turnsOf(in.x, s)
	for i, shelf := range shelves {
		var index uint64
		for _, v := range shelf.variables {
			value := r.number(v)
			if value.IsPlain() {
				index += indexPart(v, value.Bits())
			} else {
				index += indexPart(v, s.Path().Eval(value.Term(v.Width())))
			}
		}
		in.prover.spend(20 + 10*int64(len(shelf.variables)))
		for _, e := range slices.Backward(shelf.entries[index]) {
			if now.atLeast(e.turns) && in.holds(e.formula, r) {
				promote(shelves, i)
				return e.formula
			}
		}
	}
	return nil
}

// holds evaluates what it can of f, tries the rest on the model of the path, and
// only then calls the solver.
func (in *interpolator) holds(f *formula, r *reading) bool {
	s := r.state
	for _, o := range f.constants {
		if !s.Heap().Shares(in.origin.Heap(), o) {
			return false
		}
	}
	var claims []*term.Term
	for _, a := range f.atoms {
		in.prover.spend(15 + 8*int64(a.size()))
		claim := r.claim(a)
		if s.Path().Eval(claim) == 0 {
			return false
		}
		if !claim.IsConst() {
			claims = append(claims, claim)
		}
	}
	return in.prover.implies(s.Path(), claims...)
}
