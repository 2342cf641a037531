package solve

import "github.com/lutra/lutra/solve/term"

// boundsFuel is the most parts of a term that Bounds looks up in the path.
const boundsFuel = 128

// Bounds returns unsigned bounds that hold for t on the path. They are cheap,
// and need not be tight.
func (p *Path) Bounds(t *term.Term) (lo, hi uint64) {
	fuel := boundsFuel
	i := p.interval(t, &fuel)
	lo, hi = i.Unsigned()
	if i.Lo > i.Hi {
		// The interval is the signed one, and the unsigned may still say something.
		if e := p.find(t); e != nil {
			return e.set.Next(0), e.set.Previous(hi)
		}
		return term.Range(t)
	}
	return lo, hi
}

// Fixed returns the value of t if it is cheap to see that the path allows no other.
func (p *Path) Fixed(t *term.Term) (uint64, bool) {
	fuel := boundsFuel
	if i := p.interval(t, &fuel); i.Lo == i.Hi {
		return i.Lo, true
	}
	return 0, false
}

func (p *Path) interval(t *term.Term, fuel *int) term.Interval {
	*fuel--
	if *fuel < 0 || p == nil || t.IsConst() {
		return t.Interval()
	}
	var operands [3]term.Interval
	for i := range t.NumArgs() {
		operands[i] = p.interval(t.Arg(i), fuel)
	}
	if table, at := t.Table(), operands[0]; table != nil && !table.IsConst() && at.Lo == at.Hi && at.Lo < uint64(table.Len()) {
		return p.interval(table.At(int(at.Lo)), fuel)
	}
	i := t.IntervalGiven(operands[0], operands[1], operands[2])
	if e := p.find(t); e != nil {
		i, _ = i.Intersect(e.set.Hull(t.Width()))
	}
	return i
}
