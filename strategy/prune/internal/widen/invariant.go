package widen

import (
	"slices"

	"github.com/lutra/lutra/internal/domain"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/budget"
)

// invariant is a guess at the values that some cells take at the head of a loop. It
// starts as one sample, with every fact that holds of it, and only ever widens.
type invariant struct {
	groups []group
	bounds []bound
	orders []order
	// version counts the times that it has widened.
	version int
}

// group is the cells of one width.
type group struct {
	cells     []int
	relations *domain.Affine
}

// bound says that a cell, plus factor times another, lies between two numbers. Both
// have bias added, which makes signed order unsigned.
type bound struct {
	cell, other int
	factor      uint64
	width       uint8
	bias        uint64
	low, high   uint64
	// thresholds are what low and high may widen to, biased and ascending.
	thresholds []uint64
}

// order compares two cells. A strict one weakens before it is dropped.
type order struct {
	op          term.Op
	left, right int
	width       uint8
	dropped     bool
}

// Limits on the cells between which relations are tried.
const (
	mostOrdered = 10
	mostPaired  = 6
)

// pairThresholds are the bounds that are tried on a sum or a difference.
var pairThresholds = []int64{-4, -3, -2, -1, 0, 1, 2, 3, 4}

// parameterName is what the names of an invariant's variables are derived from.
const parameterName = 0x7072756e66

// newInvariant starts from a sample. thresholds gives numbers that may bound a cell, and
// pairs says whether to bound sums and differences too.
func newInvariant(widths []uint8, sample []uint64, thresholds func(cell int) []int64, pairs bool) *invariant {
	v := &invariant{}
	for i, width := range widths {
		at := slices.IndexFunc(v.groups, func(g group) bool { return widths[g.cells[0]] == width })
		if at < 0 {
			at, v.groups = len(v.groups), append(v.groups, group{})
		}
		v.groups[at].cells = append(v.groups[at].cells, i)
		sign := uint64(1) << (width - 1)
		v.addBound(bound{cell: i, width: width, bias: sign}, sample, thresholds(i))
		v.addBound(bound{cell: i, width: width}, sample, thresholds(i))
		for j, other := range widths {
			if j != i && other == width && len(widths) <= mostOrdered {
				v.orders = append(v.orders, order{op: term.OpSlt, left: i, right: j, width: width}, order{op: term.OpUlt, left: i, right: j, width: width})
			}
			if j < i && other == width && pairs && len(widths) <= mostPaired {
				for _, factor := range [...]uint64{1, term.Mask(width)} {
					v.addBound(bound{cell: i, other: j, factor: factor, width: width, bias: sign}, sample, pairThresholds)
				}
			}
		}
	}
	for i := range v.groups {
		g := &v.groups[i]
		g.relations = domain.NewAffine(widths[g.cells[0]], pick(sample, g.cells))
	}
	v.include(sample)
	return v
}

func pick[T any](all []T, indices []int) []T {
	some := make([]T, len(indices))
	for i, at := range indices {
		some[i] = all[at]
	}
	return some
}

func (v *invariant) addBound(b bound, sample []uint64, thresholds []int64) {
	b.thresholds = []uint64{0, term.Mask(b.width)}
	for _, threshold := range thresholds {
		b.thresholds = append(b.thresholds, (uint64(threshold)+b.bias)&term.Mask(b.width))
	}
	slices.Sort(b.thresholds)
	b.low, b.high = b.at(sample), b.at(sample)
	v.bounds = append(v.bounds, b)
}

func (b *bound) at(sample []uint64) uint64 {
	return (sample[b.cell] + b.factor*sample[b.other] + b.bias) & term.Mask(b.width)
}

func (b *bound) include(sample []uint64) bool {
	value := b.at(sample)
	i, exact := slices.BinarySearch(b.thresholds, value)
	switch {
	case value > b.high:
		b.high = b.thresholds[i]
	case value >= b.low:
		return false
	case exact:
		b.low = value
	default:
		b.low = b.thresholds[i-1]
	}
	return true
}

func (b *bound) claim(values []*term.Term) *term.Term {
	form := domain.Linear{Width: b.width}
	form.Add(values[b.cell], 1)
	if b.factor != 0 {
		form.Add(values[b.other], b.factor)
	}
	form.Normalise(0)
	if set := domain.Between(b.low-b.bias, b.high-b.bias, b.width); !set.IsAll(b.width) {
		return set.Holds(form.AsTerm())
	}
	return term.Bool(true)
}

func (o *order) include(sample []uint64) (changed bool) {
	for !o.dropped && term.Apply(o.op, o.width, 1, sample[o.left], sample[o.right]) == 0 {
		changed = true
		switch o.op {
		case term.OpSlt:
			o.op = term.OpSle
		case term.OpUlt:
			o.op = term.OpUle
		default:
			o.dropped = true
		}
	}
	return changed
}

func (o *order) claim(values []*term.Term) *term.Term {
	if o.dropped {
		return term.Bool(true)
	}
	return term.Binary(o.op, values[o.left], values[o.right])
}

// include widens v until it holds of a sample.
func (v *invariant) include(sample []uint64) {
	changed := false
	for _, g := range v.groups {
		changed = g.relations.Include(pick(sample, g.cells)) || changed
	}
	for i := range v.bounds {
		changed = v.bounds[i].include(sample) || changed
	}
	for i := range v.orders {
		changed = v.orders[i].include(sample) || changed
	}
	if changed {
		v.version++
	}
}

// admit widens v until it is shown to hold of values on all of path. A fact is
// weakened by a counterexample, and dropped if the solver cannot tell.
func (v *invariant) admit(p *budget.Prover, path *solve.Path, values []*term.Term) {
	sample := func(model *solve.Path) []uint64 {
		numbers := make([]uint64, len(values))
		for i, t := range values {
			numbers[i] = model.Eval(t)
		}
		p.Spend(sampleCost*int64(len(values)) + factCost*int64(len(v.bounds)+len(v.orders)))
		return numbers
	}
	v.include(sample(path))
	if !slices.ContainsFunc(values, func(t *term.Term) bool { return !t.IsConst() }) {
		return
	}
	// proveOrWeaken reports whether a fact holds. If not, v has widened.
	proveOrWeaken := func(claim *term.Term, drop func()) bool {
		before := v.version
		side := p.Assume(path, term.Not(claim))
		if side.Status == solve.Sat {
			v.include(sample(side.Path))
		}
		if side.Status != solve.Unsat && v.version == before {
			drop()
			v.version++
		}
		return side.Status == solve.Unsat
	}
	for _, g := range v.groups {
		for settled := false; !settled; {
			settled = true
			p.Spend(relationCost * int64(len(g.cells)*len(g.cells)))
			for j, claim := range g.relations.Claims(pick(values, g.cells)) {
				settled = proveOrWeaken(claim, func() { g.relations.Free(j) })
				if !settled {
					break
				}
			}
		}
	}
	for i := range v.bounds {
		for b, settled := &v.bounds[i], false; !settled; {
			settled = proveOrWeaken(b.claim(values), func() { b.low, b.high = 0, term.Mask(b.width) })
		}
	}
	for i := range v.orders {
		for o, settled := &v.orders[i], false; !settled; {
			settled = proveOrWeaken(o.claim(values), func() { o.dropped = true })
		}
	}
}

// instance returns values, and a path on which they take all that v allows. A fact
// that the solver cannot add is left out, which allows more.
func (v *invariant) instance(p *budget.Prover, cells int, origin memory.Origin) (values []*term.Term, path *solve.Path) {
	values = make([]*term.Term, cells)
	var count uint64
	for _, g := range v.groups {
		for j, t := range g.relations.Terms(func(width uint8) *term.Term {
			count++
			return memory.Variable(origin, memory.Derive(parameterName, 0, count), width)
		}) {
			values[g.cells[j]] = t
		}
	}
	assume := func(claim *term.Term) {
		if side := p.Assume(path, claim); side.Status == solve.Sat {
			path = side.Path
		}
	}
	for i := range v.bounds {
		assume(v.bounds[i].claim(values))
	}
	for i := range v.orders {
		assume(v.orders[i].claim(values))
	}
	return values, path
}
