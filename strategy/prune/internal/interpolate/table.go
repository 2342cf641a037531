package interpolate

import (
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// table is the subsumption table: the interpolants, by node and call stack.
type table map[string][]*bucket

// bucket has the interpolants of one point that give single values to the same
// variables. It is indexed by those values, so that most are never looked at.
type bucket struct {
	variables []*term.Term
	entries   map[uint64][]*entry
}

type entry struct {
	*formula
	iterations canon.Iterations // nil unless the formula is bounded
}

// Limits on the effort for one state.
const (
	mostBuckets = 24
	mostEntries = 8
)

func appendStack(key []byte, s *symbolic.State) []byte {
	for n := range s.Stack {
		key = binary.AppendUvarint(key, uint64(n.ID))
	}
	return key
}

// indexPart is summed over the variables of a bucket.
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
	buckets := t[point]
	i := slices.IndexFunc(buckets, func(s *bucket) bool { return slices.Equal(s.variables, variables) })
	if i < 0 {
		i = min(len(buckets), mostBuckets-1)
		buckets = append(buckets[:i], &bucket{variables, map[uint64][]*entry{}})
		t[point] = buckets
	}
	entries := buckets[i].entries[index]
	if len(entries) == mostEntries {
		entries = slices.Delete(entries, 0, 1)
	}
	buckets[i].entries[index] = append(entries, e)
	promote(buckets, i)
}

// promote moves a bucket that is in use away from the end, where they are replaced.
func promote(buckets []*bucket, i int) {
	used := buckets[i]
	copy(buckets[1:], buckets[:i])
	buckets[0] = used
}

// lookUp returns an interpolant of the buckets that holds in s, or nil.
func (in *Interpolator) lookUp(buckets []*bucket, s *symbolic.State) *formula {
	r, now := in.names.valuationIn(s), canon.IterationsOf(in.x, s)
	for i, bucket := range buckets {
		var index uint64
		for _, v := range bucket.variables {
			value := r.number(v)
			if value.IsPlain() {
				index += indexPart(v, value.Bits())
			} else {
				index += indexPart(v, s.Path().Eval(value.Term(v.Width())))
			}
		}
		in.prover.Spend(bucketCost + indexCost*int64(len(bucket.variables)))
		for _, e := range slices.Backward(bucket.entries[index]) {
			if now.AtLeast(e.iterations) && in.holds(e.formula, r) {
				promote(buckets, i)
				return e.formula
			}
		}
	}
	return nil
}

// holds evaluates what it can of f, tries the rest on the model of the path, and
// only then calls the solver.
func (in *Interpolator) holds(f *formula, r *valuation) bool {
	s := r.state
	for _, o := range f.constants {
		if !s.Heap().Shares(in.origin.Heap(), o) {
			return false
		}
	}
	var claims []*term.Term
	for _, a := range f.atoms {
		in.prover.Spend(claimCost + claimPartCost*int64(a.size()))
		claim := r.claim(a)
		if s.Path().Eval(claim) == 0 {
			return false
		}
		if !claim.IsConst() {
			claims = append(claims, claim)
		}
	}
	return in.prover.Implies(s.Path(), claims...)
}
