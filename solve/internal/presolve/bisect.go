package presolve

// This file is interval branch and prune, over the encodings of floats.

import (
	"context"
	"math"

	"github.com/lutra/lutra/solve/term"
)

const workBox = 4 // for each slot

// bisection is the state of Bisect. A box is an interval for each variable.
type bisection struct {
	*DAG
	box     []term.Interval // by slot
	reals   []reals         // by slot, for those as wide as a float
	limits  []reals         // by slot: what comparisons with constants demand
	pending []term.Interval // boxes, each by index in Vars
}

// Bisect decides goals on floats. It bounds every slot over a box of values,
// drops the box if a goal cannot be met there, and otherwise tries its middle and
// halves it. It is not finished if it ran out of work, or ctx ended.
func (t *DAG) Bisect(ctx context.Context, work int64) (found, finished bool) {
	b := &t.boxes
	b.DAG = t
	b.box = append(b.box[:0], t.bounds...)
	b.reals = append(b.reals[:0], make([]reals, len(t.code))...)
	b.findLimits()
	b.pending = b.pending[:0]
	for _, v := range t.Vars {
		b.pending = append(b.pending, t.bounds[v])
	}
	for limit, poll := t.Work+work, t.Work+pollWork; len(b.pending) > 0; {
		if t.Work > poll {
			poll = t.Work + pollWork
			if ctx.Err() != nil {
				return false, false
			}
		}
		top := len(b.pending) - len(t.Vars)
		vars, widest := b.pending[top:], 0
		for i, v := range t.Vars {
			b.box[v] = vars[i]
			if span(vars[i]) > span(vars[widest]) {
				widest = i
			}
		}
		possible := b.bound()
		if possible && t.Try(func(i int) uint64 { return vars[i].Lo + span(vars[i])/2 }) {
			return true, true
		}
		if !possible || span(vars[widest]) == 0 {
			b.pending = b.pending[:top]
			continue
		}
		if t.Work > limit {
			return false, false
		}
		whole := vars[widest]
		middle := whole.Lo + span(whole)/2
		b.pending = append(b.pending, vars...)
		b.pending[top+widest] = interval(whole.Width, middle+1, whole.Hi)
		b.pending[top+len(t.Vars)+widest] = interval(whole.Width, whole.Lo, middle)
	}
	return false, true
}

func (b *bisection) findLimits() {
	b.limits = b.limits[:0]
	for range b.code {
		b.limits = append(b.limits, anyFloat)
	}
	for s := range b.code {
		in, truth := &b.code[s], b.bounds[s]
		if in.op != term.OpFLt && in.op != term.OpFLe || truth.Lo != truth.Hi {
			continue
		}
		// A comparison that is false holds the other way round, unless of a NaN.
		holds, low, high := truth.Lo == 1, in.a, in.b
		if !holds {
			low, high = high, low
		}
		if k := realsOf(b.bounds[high]); !k.nan {
			b.limits[low] = b.limits[low].intersect(reals{math.Inf(-1), k.hi, !holds})
		}
		if k := realsOf(b.bounds[low]); !k.nan {
			b.limits[high] = b.limits[high].intersect(reals{k.lo, math.Inf(1), !holds})
		}
	}
}

// bound computes the box of every slot from those of the variables. It returns
// false if no values there meet the goals.
func (b *bisection) bound() bool {
	b.Work += workBox * int64(len(b.code))
	for s := range b.code {
		in := &b.code[s]
		i, r := b.box[s], anyFloat
		if !in.op.IsLeaf() {
			i, r = b.operation(in)
		}
		if in.width == 32 || in.width == 64 {
			r = r.intersect(b.limits[s]).intersect(realsOf(i))
			if !r.hasNumber() && !r.nan {
				return false
			}
			b.reals[s] = r
			if narrower, ok := i.Intersect(r.encodings(in.width)); ok && !in.op.IsLeaf() {
				i = narrower
			}
		}
		if !in.op.IsLeaf() {
			var ok bool
			b.box[s], ok = i.Intersect(b.bounds[s])
			if !ok {
				return false
			}
		}
	}
	for _, g := range b.Goals {
		if _, ok := g.Set.Clip(b.box[g.Slot]); !ok {
			return false
		}
	}
	return true
}

// operation bounds a result both as bits and as a float.
func (b *bisection) operation(in *instruction) (term.Interval, reals) {
	var third term.Interval
	if in.op == term.OpIte {
		third = b.box[in.c]
	}
	first := b.box[in.a]
	i := in.term.IntervalGiven(first, b.box[in.b], third)
	x, y, sign := b.reals[in.a], b.reals[in.b], term.Mask(in.width)>>1+1
	switch op := in.op; {
	case i.Lo == i.Hi:
	case op == term.OpFMul && in.a == in.b:
		return i, arithmetic(op, x.magnitude(), x.magnitude()).rounded(in.width)
	case op == term.OpFMod:
		return i, remainder(x, y, in.width)
	case op.IsFloat() && op.IsBinary() && !op.IsComparison():
		return i, arithmetic(op, x, y).rounded(in.width)
	case op.IsFloat() && op.IsComparison() && in.a == in.b: // all numbers compare with themselves alike
		return compareReals(op, x.asZero(), x.asZero()), anyFloat
	case op.IsFloat() && op.IsComparison():
		return compareReals(op, x, y), anyFloat
	case op == term.OpFSqrt && x.hi >= 0:
		return i, reals{math.Sqrt(max(x.lo, 0)), math.Sqrt(x.hi), x.nan || x.lo < 0}.rounded(in.width)
	case op == term.OpFSqrt:
		return i, onlyNaN
	case op == term.OpFToF:
		return i, x.rounded(in.width)
	case op == term.OpFToSI || op == term.OpFToUI:
		return x.truncated(in.width, op == term.OpFToSI), anyFloat
	case op == term.OpSIToF || op == term.OpUIToF:
		lo, hi := first.Unsigned()
		if least, most := first.Signed(); op == term.OpSIToF {
			lo, hi = uint64(least), uint64(most)
		}
		convert := func(v uint64) float64 {
			return term.DecodeFloat(in.width, term.Apply(op, in.inWidth, in.width, v&term.Mask(in.inWidth), 0))
		}
		return i, reals{convert(lo), convert(hi), false}
	case op == term.OpXor && b.isConstant(in.b, sign):
		return i, x.negated()
	case op == term.OpAnd && b.isConstant(in.b, sign-1):
		return i, x.magnitude()
	case op == term.OpIte && first.Lo != first.Hi:
		return i, y.union(b.reals[in.c])
	case op == term.OpIte && first.Lo == 1:
		return i, y
	case op == term.OpIte:
		return i, b.reals[in.c]
	}
	return i, anyFloat
}

func (b *bisection) isConstant(s Slot, v uint64) bool {
	return b.code[s].op == term.OpConst && b.values[s] == v
}
