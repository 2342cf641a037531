package prune

import (
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// lattice is the smallest set of vectors, modulo two to the power of a width, that
// holds some samples and is closed under affine combination. It expresses every
// linear equality and congruence among them: "y == 2*x + 1", or "x % 8 == 5".
//
// It is origin plus any multiples of the rows, which are in Howell's echelon form:
// row j, unless it is nil, starts in column j with a power of two.
type lattice struct {
	width  uint8
	origin []uint64
	rows   [][]uint64
}

func newLattice(width uint8, origin []uint64) *lattice {
	return &lattice{width: width, origin: origin, rows: make([][]uint64, len(origin))}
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
func (l *lattice) combined(j uint64, a []uint64, k uint64, b []uint64) []uint64 {
	c := make([]uint64, len(a))
	for i := range c {
		c[i] = (j*a[i] + k*b[i]) & term.Mask(l.width)
	}
	return c
}

// include adds a sample, and reports whether l has grown.
func (l *lattice) include(sample []uint64) bool {
	return l.addRow(l.combined(1, sample, term.Mask(64), l.origin))
}

func (l *lattice) addRow(d []uint64) bool {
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

// free lets column j take any value, whatever the others hold.
func (l *lattice) free(j int) bool {
	unit := make([]uint64, len(l.rows))
	unit[j] = 1
	return l.addRow(unit)
}

// reduce makes each entry as small as the later rows allow.
func (l *lattice) reduce() {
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

// claims returns, for each column, a condition. If all hold, values lies in l.
func (l *lattice) claims(values []*term.Term) []*term.Term {
	rest := make([]sum, len(values))
	for j, v := range values {
		rest[j] = sum{width: l.width, constant: -l.origin[j]}
		rest[j].add(v, 1)
	}
	claims := make([]*term.Term, len(values))
	for j, row := range l.rows {
		if rest[j].settle(0); row != nil {
			times := rest[j].over(row[j])
			for i := j; i < len(row); i++ {
				for _, part := range times.summands {
					rest[i].add(part.term, -row[i]*part.factor)
				}
				rest[i].constant -= row[i] * times.constant
			}
			rest[j].settle(0)
		}
		claims[j] = term.Eq(rest[j].asTerm(), term.Const(l.width, 0))
	}
	return claims
}

// over divides s by a power of two. The result is right if that leaves no remainder.
func (s sum) over(power uint64) sum {
	quotient := sum{width: s.width, constant: s.constant / power}
	exact := s.constant%power == 0
	for _, part := range s.summands {
		exact = exact && part.factor%power == 0
		quotient.summands = append(quotient.summands, summand{part.term, part.factor / power})
	}
	if exact {
		return quotient
	}
	return sumOf(term.Binary(term.OpLShr, s.asTerm(), term.Const(s.width, uint64(bits.TrailingZeros64(power)))))
}

// terms returns a vector that ranges over l as its parameters range over all values.
func (l *lattice) terms(parameter func(width uint8) *term.Term) []*term.Term {
	l.reduce()
	vector := make([]*term.Term, len(l.origin))
	for j, v := range l.origin {
		vector[j] = term.Const(l.width, v)
	}
	// Rows that the earlier ones span are there for the echelon form alone.
	spanned := newLattice(l.width, l.origin)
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
func (l *lattice) simplest(row []uint64) []uint64 {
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
