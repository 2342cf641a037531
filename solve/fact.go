package solve

import (
	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/term"
)

const (
	maxConnectives = 32  // the most conjunctions and disjunctions that are merged into one fact
	maxTable       = 512 // the length up to which a table of constants is inverted
)

// fact is a condition read as "the subject lies in yes". It is false where the
// subject lies in no.
type fact struct {
	subject *term.Term
	yes, no valueset.Set
}

func (f fact) negated() fact { return fact{f.subject, f.no, f.yes} }

func (f fact) side(holds bool) valueset.Set {
	if holds {
		return f.yes
	}
	return f.no
}

// readFact finds the innermost subject that cond can be said to constrain.
func readFact(cond *term.Term, fuel *int) fact {
	opaque := fact{cond, valueset.Truth(true), valueset.Truth(false)}
	switch op := cond.Op(); op {
	case term.OpNot:
		return readFact(cond.Arg(0), fuel).negated()
	case term.OpNe, term.OpUle, term.OpSle, term.OpFNe:
		return readFact(term.Not(cond), fuel).negated()
	case term.OpEq, term.OpUlt, term.OpSlt:
		if x, k := cond.Arg(0), cond.Arg(1); k.IsConst() {
			return peel(x, comparedInterval(op, k))
		}
	case term.OpAnd, term.OpOr:
		*fuel--
		if *fuel < 0 {
			break
		}
		a, b := readFact(cond.Arg(0), fuel), readFact(cond.Arg(1), fuel)
		if !term.Equal(a.subject, b.subject) {
			break
		}
		both := a.side(op == term.OpAnd).Intersect(b.side(op == term.OpAnd))
		f := fact{a.subject, both, both.Complement(a.subject.Width())}
		if op == term.OpOr {
			return f.negated()
		}
		return f
	}
	return opaque
}

// comparedInterval returns the values x for which x op k holds. The simplifier
// has seen to it that there are some.
func comparedInterval(op term.Op, k *term.Term) term.Interval {
	width, mask := k.Width(), term.Mask(k.Width())
	switch op {
	case term.OpUlt:
		return term.Interval{Lo: 0, Hi: k.Value() - 1, Width: width}
	case term.OpSlt:
		return term.Interval{Lo: mask>>1 + 1, Hi: (k.Value() - 1) & mask, Width: width}
	}
	return k.Interval()
}

// peel undoes the outer operations of x for as long as that is exact.
func peel(x *term.Term, values term.Interval) fact {
	var buffers [2][8]valueset.Range
	ranges, spare := valueset.AppendInterval(buffers[0][:0], values), buffers[1][:0]
	for invertible(x) {
		spare = spare[:0]
		if x.Op() == term.OpSelect {
			spare = appendIndices(spare, x, valueset.FromRanges(x.Width(), ranges))
		} else {
			for _, r := range ranges {
				spare = appendPreimage(spare, x, r)
			}
		}
		x, ranges, spare = x.Arg(0), spare, ranges
	}
	yes := valueset.FromRanges(x.Width(), ranges)
	return fact{x, yes, yes.Complement(x.Width())}
}

func invertible(x *term.Term) bool {
	switch x.Op() {
	case term.OpNot, term.OpNeg, term.OpZExt, term.OpSExt:
		return true
	case term.OpAdd, term.OpLShr, term.OpUDiv:
		return x.Arg(1).IsConst() && x.Arg(1).Value() != 0
	case term.OpSelect:
		return x.Table().IsConst() && x.Table().Len() <= maxTable
	}
	return false
}

// appendPreimage appends the values of x's operand that put x in r.
func appendPreimage(ranges []valueset.Range, x *term.Term, r valueset.Range) []valueset.Range {
	width := x.Arg(0).Width()
	mask := term.Mask(width)
	lo, hi := r.Lo, r.Hi
	switch x.Op() {
	case term.OpNot:
		lo, hi = ^hi, ^lo
	case term.OpNeg:
		lo, hi = -hi, -lo
	case term.OpAdd:
		lo, hi = lo-x.Arg(1).Value(), hi-x.Arg(1).Value()
	case term.OpZExt:
		hi = min(hi, mask)
		if lo > hi {
			return ranges
		}
	case term.OpSExt:
		if lo <= mask>>1 {
			ranges = append(ranges, valueset.Range{Lo: lo, Hi: min(hi, mask>>1)})
		}
		lo = max(lo, term.Mask(x.Width())-mask>>1)
		if lo > hi {
			return ranges
		}
	default:
		divisor := x.Arg(1).Value()
		if x.Op() == term.OpLShr {
			divisor = 1 << divisor
		}
		if lo > mask/divisor {
			return ranges
		}
		lo *= divisor
		if hi >= mask/divisor {
			hi = mask
		} else {
			hi = hi*divisor + divisor - 1
		}
	}
	return valueset.AppendInterval(ranges, term.Interval{Lo: lo & mask, Hi: hi & mask, Width: width})
}

// appendIndices appends the indices at which the Select x has a value in set.
func appendIndices(ranges []valueset.Range, x *term.Term, set valueset.Set) []valueset.Range {
	values, last := x.Table().Values(), term.Mask(x.Arg(0).Width())
	for i := uint64(0); i < uint64(len(values)) && i <= last; i++ {
		switch n := len(ranges); {
		case !set.Contains(values[i]):
		case n > 0 && ranges[n-1].Hi+1 == i:
			ranges[n-1].Hi = i
		default:
			ranges = append(ranges, valueset.Range{Lo: i, Hi: i})
		}
	}
	if n := uint64(len(values)); n <= last && set.Contains(0) {
		ranges = append(ranges, valueset.Range{Lo: n, Hi: last})
	}
	return ranges
}

// membership returns the condition that subject lies in set.
func membership(subject *term.Term, set valueset.Set) *term.Term {
	const fewGaps = 3
	width := subject.Width()
	if v, ok := set.Single(); ok {
		return term.Eq(subject, term.Const(width, v))
	}
	var gaps []valueset.Range
	for gap := range set.Complement(width).Ranges() {
		gaps = append(gaps, gap)
	}
	if width <= 8 && len(gaps) > fewGaps {
		// A back end encodes a table as a decision diagram.
		members := make([]uint64, 1<<width)
		for v := range members {
			if set.Contains(uint64(v)) {
				members[v] = 1
			}
		}
		return term.Select(term.NewConstTable(1, members), subject)
	}
	all := term.Bool(true)
	for _, gap := range gaps {
		lo, hi := term.Const(width, gap.Lo), term.Const(width, gap.Hi)
		outside := term.Binary(term.OpNe, subject, lo)
		if gap.Lo != gap.Hi {
			outside = term.Or(term.Binary(term.OpUlt, subject, lo), term.Binary(term.OpUlt, hi, subject))
		}
		all = term.And(all, outside)
	}
	return all
}
