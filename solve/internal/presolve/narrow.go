package presolve

// This file is interval constraint propagation, forwards and backwards over the DAG, as in
// HC4: Benhamou et al., "Revising Hull and Box Consistency" (1999).

import (
	"slices"

	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/term"
)

// narrowRounds bounds the passes of Narrow: a cycle of comparisons would shave
// one value off its intervals in each.
const narrowRounds = 3

func (t *DAG) intervalOf(in *instruction) term.Interval {
	var third term.Interval
	if in.op == term.OpIte {
		third = t.bounds[in.c]
	}
	return in.term.IntervalGiven(t.bounds[in.a], t.bounds[in.b], third)
}

func within(i term.Interval, set valueset.Set) (term.Interval, bool) {
	if v, single := set.Single(); single {
		return interval(i.Width, v, v), i.Contains(v)
	}
	i, ok := i.Intersect(set.Hull(i.Width))
	if !ok {
		return i, false
	}
	return set.Clip(i)
}

func interval(width uint8, lo, hi uint64) term.Interval {
	return term.Interval{Lo: lo & term.Mask(width), Hi: hi & term.Mask(width), Width: width}
}

func span(i term.Interval) uint64 { return (i.Hi - i.Lo) & term.Mask(i.Width) }

func sum(a, b term.Interval) term.Interval {
	if mask := term.Mask(a.Width); span(a) >= mask-span(b) {
		return interval(a.Width, 0, mask)
	}
	return interval(a.Width, a.Lo+b.Lo, a.Hi+b.Hi)
}

func negated(i term.Interval) term.Interval { return interval(i.Width, -i.Hi, -i.Lo) }

// narrowing is one run of Narrow.
type narrowing struct {
	*DAG
	shrunk, empty bool
}

// Narrow shrinks each interval to what the goals allow, from results to
// operands and back. It returns false if one becomes empty.
func (t *DAG) Narrow() bool {
	n := narrowing{DAG: t}
	for range narrowRounds {
		t.Work += 2 * workInterval * int64(len(t.code))
		n.shrunk = false
		for _, g := range t.Goals {
			clipped, ok := within(t.bounds[g.Slot], g.Set)
			if !ok {
				return false
			}
			n.restrict(g.Slot, clipped)
		}
		for s := range slices.Backward(t.code) {
			n.backward(&t.code[s], t.bounds[s])
		}
		for s := range t.code {
			if in := &t.code[s]; !in.op.IsLeaf() {
				n.restrict(Slot(s), t.intervalOf(in))
			}
		}
		if n.empty || !n.shrunk {
			break
		}
	}
	return !n.empty
}

func (n *narrowing) restrict(s Slot, to term.Interval) {
	both, ok := n.bounds[s].Intersect(to)
	if !ok {
		n.empty = true
	} else if both != n.bounds[s] {
		n.bounds[s], n.shrunk = both, true
	}
}

// backward restricts the operands of an instruction whose result lies in r.
func (n *narrowing) backward(in *instruction, r term.Interval) {
	a, b, decided := n.bounds[in.a], n.bounds[in.b], r.Lo == r.Hi
	switch in.op {
	case term.OpAdd:
		n.restrict(in.a, sum(r, negated(b)))
		n.restrict(in.b, sum(r, negated(a)))
	case term.OpSub:
		n.restrict(in.a, sum(r, b))
		n.restrict(in.b, sum(a, negated(r)))
	case term.OpNeg:
		n.restrict(in.a, negated(r))
	case term.OpNot:
		n.restrict(in.a, interval(r.Width, ^r.Hi, ^r.Lo))
	case term.OpZExt, term.OpSExt:
		if span(r) < term.Mask(a.Width) {
			n.restrict(in.a, interval(a.Width, r.Lo, r.Hi))
		}
	case term.OpMul:
		if b.Lo == b.Hi {
			n.divide(in.a, r, term.Signed(b.Width, b.Lo))
		}
	case term.OpAnd, term.OpOr:
		if decided && (in.op == term.OpAnd && r.Lo == term.Mask(r.Width) || in.op == term.OpOr && r.Lo == 0) {
			n.restrict(in.a, r)
			n.restrict(in.b, r)
		}
	case term.OpIte:
		if a.Lo == 1 && a.Hi == 1 {
			n.restrict(in.b, r)
		} else if a.Lo == 0 && a.Hi == 0 {
			n.restrict(in.c, r)
		}
	case term.OpEq, term.OpNe, term.OpUlt, term.OpUle, term.OpSlt, term.OpSle:
		if decided {
			rel := relationOf(in, r.Lo == 1)
			left, leftOK := rel.allows(true, n.bounds[rel.right])
			right, rightOK := rel.allows(false, n.bounds[rel.left])
			n.empty = n.empty || !leftOK || !rightOK
			n.restrict(rel.left, left)
			n.restrict(rel.right, right)
		}
	}
}

// divide restricts x, given that x*factor lies in r, if the product cannot wrap.
func (n *narrowing) divide(x Slot, r term.Interval, factor int64) {
	if factor < 0 {
		r, factor = negated(r), -factor
	}
	if factor <= 0 {
		return
	}
	limit := int64(term.Mask(r.Width)>>1) / factor
	if lo, hi := n.bounds[x].Signed(); lo < -limit || hi > limit {
		return
	}
	least, most := r.Signed()
	lo, hi := least/factor, most/factor
	if lo*factor < least {
		lo++
	}
	if hi*factor > most {
		hi--
	}
	n.empty = n.empty || lo > hi
	n.restrict(x, interval(r.Width, uint64(lo), uint64(hi)))
}

// relation is an integer comparison that is to hold.
type relation struct {
	op          term.Op
	left, right Slot
}

func relationOf(in *instruction, holds bool) relation {
	if holds {
		return relation{in.op, in.a, in.b}
	}
	negation, swapped, _ := in.op.Negation()
	if swapped {
		return relation{negation, in.b, in.a}
	}
	return relation{negation, in.a, in.b}
}

func (r relation) signed() bool { return r.op == term.OpSlt || r.op == term.OpSle }
func (r relation) strict() bool { return r.op == term.OpSlt || r.op == term.OpUlt }

// allows returns the values of one operand that some value of the other permits.
// If there are none it returns false, and the value that comes nearest.
func (r relation) allows(left bool, other term.Interval) (term.Interval, bool) {
	width, mask := other.Width, term.Mask(other.Width)
	switch {
	case r.op == term.OpEq:
		return other, true
	case r.op == term.OpNe && other.Lo == other.Hi:
		return interval(width, other.Lo+1, other.Lo-1), true
	case r.op == term.OpNe:
		return interval(width, 0, mask), true
	}
	least, most := uint64(0), mask
	lo, hi := other.Unsigned()
	if r.signed() {
		l, h := other.Signed()
		least, most, lo, hi = mask>>1+1, mask>>1, uint64(l)&mask, uint64(h)&mask
	}
	switch {
	case left && r.strict() && hi != least:
		return interval(width, least, hi-1), true
	case left:
		return interval(width, least, hi), !r.strict()
	case r.strict() && lo != most:
		return interval(width, lo+1, most), true
	}
	return interval(width, lo, most), !r.strict()
}
