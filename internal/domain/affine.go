package domain

// Affine relations modulo a power of two are those of Müller-Olm and Seidl, "Analysis of
// Modular Arithmetic" (2005). They are kept as generators in Howell form, as in Elder et
// al., "Abstract Domains of Affine Relations" (2011).

import (
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// Affine is the smallest set of vectors, modulo two to the power of a width, that
// holds some samples and is closed under affine combination. It expresses every
// linear equality and congruence among them: "y == 2*x + 1", or "x % 8 == 5".
//
// It is origin plus any multiples of the rows, which are in Howell's echelon form:
// row j, unless it is nil, starts in column j with a power of two.
type Affine struct {
	width  uint8
	origin []uint64
	rows   [][]uint64
}

// NewAffine returns the set that holds origin alone.
func NewAffine(width uint8, origin []uint64) *Affine {
	return &Affine{width: width, origin: origin, rows: make([][]uint64, len(origin))}
}

// inverse returns that of an odd number, by Newton's method.
func inverse(odd uint64) uint64 {
	x := odd
	for range 5 {
		x *= 2 - odd*x
	}
	return x
}

// combined returns j*a + k*b.
func (l *Affine) combined(j uint64, a []uint64, k uint64, b []uint64) []uint64 {
	c := make([]uint64, len(a))
	for i := range c {
		c[i] = (j*a[i] + k*b[i]) & term.Mask(l.width)
	}
	return c
}

// Include adds a sample, and reports whether l has grown.
func (l *Affine) Include(sample []uint64) bool {
	return l.addRow(l.combined(1, sample, term.Mask(64), l.origin))
}

func (l *Affine) addRow(d []uint64) bool {
	for j, row := range l.rows {
		if d[j] == 0 {
			continue
		}
		zeros := bits.TrailingZeros64(d[j])
		if row != nil && zeros >= bits.TrailingZeros64(row[j]) {
			d = l.combined(1, d, -(d[j] / row[j]), row)
			continue
		}
		d = l.combined(inverse(d[j]>>zeros), d, 0, d)
		l.rows[j] = d
		l.addRow(l.combined(1<<(int(l.width)-zeros), d, 0, d))
		if row != nil {
			l.addRow(row)
		}
		return true
	}
	return false
}

// Free lets column j take any value, whatever the others hold.
func (l *Affine) Free(j int) bool {
	unit := make([]uint64, len(l.rows))
	unit[j] = 1
	return l.addRow(unit)
}

// reduce makes each entry as small as the later rows allow.
func (l *Affine) reduce() {
	for i, row := range l.rows {
		for j := i + 1; row != nil && j < len(l.rows); j++ {
			if later := l.rows[j]; later != nil {
				row = l.combined(1, row, -(row[j] / later[j]), later)
			}
		}
		l.rows[i] = row
	}
	for j, row := range l.rows {
		if row != nil {
			l.origin = l.combined(1, l.origin, -(l.origin[j] / row[j]), row)
		}
	}
}

// Claims returns, for each column, a condition. If all hold, values lies in l.
func (l *Affine) Claims(values []*term.Term) []*term.Term {
	rest := make([]Linear, len(values))
	for j, v := range values {
		rest[j] = Linear{Width: l.width, Constant: -l.origin[j]}
		rest[j].Add(v, 1)
	}
	claims := make([]*term.Term, len(values))
	for j, row := range l.rows {
		rest[j].Normalise(0)
		if row != nil {
			times := rest[j].Over(row[j])
			for i := j; i < len(row); i++ {
				for _, part := range times.Summands {
					rest[i].Add(part.Term, -row[i]*part.Factor)
				}
				rest[i].Constant -= row[i] * times.Constant
			}
			rest[j].Normalise(0)
		}
		claims[j] = term.Eq(rest[j].AsTerm(), term.Const(l.width, 0))
	}
	return claims
}

// Terms returns a vector that ranges over l as its parameters range over all values.
func (l *Affine) Terms(parameter func(width uint8) *term.Term) []*term.Term {
	l.reduce()
	vector := make([]*term.Term, len(l.origin))
	for j, v := range l.origin {
		vector[j] = term.Const(l.width, v)
	}
	// Rows that the earlier ones span are there for the echelon form alone.
	spanned := NewAffine(l.width, l.origin)
	for _, row := range l.rows {
		if row == nil || !spanned.addRow(row) {
			continue
		}
		t := parameter(l.width)
		for j, factor := range l.simplest(row) {
			vector[j] = term.Binary(term.OpAdd, vector[j], term.Binary(term.OpMul, t, term.Const(l.width, factor)))
		}
	}
	return vector
}

// simplest returns an odd multiple of row with small entries, which suit the solver.
func (l *Affine) simplest(row []uint64) []uint64 {
	weight := func(row []uint64) (total int) {
		for _, v := range row {
			total += bits.Len64(min(v, -v&term.Mask(l.width)))
		}
		return total
	}
	best := row
	for _, v := range slices.Compact(slices.Clone(row)) {
		if v%2 == 1 {
			if scaled := l.combined(inverse(v), row, 0, row); weight(scaled) < weight(best) {
				best = scaled
			}
		}
	}
	return best
}
