package affine

import (
	"math/rand/v2"
	"testing"

	"github.com/lutra/lutra/solve/term"
)

const width = 4

func randomTerm(r *rand.Rand, depth int) *term.Term {
	if depth == 0 {
		return term.Var(width, r.Uint64N(2))
	}
	a, k := randomTerm(r, depth-1), term.Const(width, r.Uint64())
	b := []*term.Term{k, k, randomTerm(r, depth-1)}[r.IntN(3)]
	if r.IntN(4) == 0 {
		a, b = b, a
	}
	switch low := uint8(r.IntN(width)); r.IntN(9) {
	case 0:
		return term.Ite(term.Binary(term.OpEq+term.Op(r.IntN(6)), a, b), term.Binary(term.OpXor, a, k), a)
	case 1:
		return term.Unary(term.OpZExt+term.Op(r.IntN(2)), width, term.Extract(a, low, 1+uint8(r.IntN(int(width-low)))))
	case 2:
		return term.Concat(term.Extract(a, 0, 2), term.Extract(b, 1, 2))
	case 3:
		return term.Unary(term.OpNot+term.Op(r.IntN(2)), width, a)
	case 4:
		values := []uint64{r.Uint64()}
		for range 2 + r.IntN(3) {
			column := r.Uint64()
			for _, v := range values {
				values = append(values, v^column)
			}
		}
		values[r.IntN(len(values))] ^= r.Uint64N(2)
		return term.Select(term.NewConstTable(width, values), a)
	case 5:
		return term.Select(term.NewTable(width, []*term.Term{a, k, b}), b)
	}
	return term.Binary(term.OpAdd+term.Op(r.IntN(int(term.OpAShr-term.OpAdd)+1)), a, b)
}

// Bits whose forms are the same, or differ by the constant, must do so in their truth tables too.
func TestEqualFormsHaveEqualValues(t *testing.T) {
	type truthTable [1 << (2 * width)]uint64
	r, forms, tables, matches := rand.New(rand.NewPCG(1, 1)), Forms{}, map[[2]uint64]truthTable{{}: {}}, 0
	for trial := range 6000 {
		e := randomTerm(r, 1+trial%3)
		var values truthTable
		for n := range uint64(len(values)) {
			values[n] = term.Eval(e, func(v *term.Term) uint64 { return n >> (width * v.Value()) & term.Mask(width) })
		}
		for i, b := range forms.of(e) {
			var table truthTable
			for n, v := range values {
				table[n] = v>>i&1 ^ b.constant
			}
			if earlier, ok := tables[b.atoms]; ok && earlier != table {
				t.Fatalf("bit %d of %s has the form of another function", i, e)
			} else if ok && !b.isConst() {
				matches++
			}
			tables[b.atoms] = table
		}
	}
	if matches < 1000 {
		t.Errorf("only %d forms were met again", matches)
	}
}

// Gaussian elimination finds variables whose digests cancel. That must not carry over to another comparison.
func TestNoTermCancelsUnderEveryKey(t *testing.T) {
	type row struct {
		digest bit
		sum    *term.Term
	}
	var known Forms
	var pivots [128]*row
	for id := uint64(0); ; id++ {
		v := term.Var(1, id)
		r := row{known.of(v)[0], v}
		for i := 0; !r.digest.isConst() && i < len(pivots); i++ {
			if r.digest.atoms[i/64]>>(i%64)&1 == 0 {
				continue
			}
			if pivots[i] == nil {
				pivots[i] = &r
				break
			}
			r = row{r.digest.xor(pivots[i].digest), term.Binary(term.OpXor, r.sum, pivots[i].sum)}
		}
		if r.digest.isConst() {
			if new(Forms).Equal(r.sum, term.Bool(false)) {
				t.Error("an exclusive or of distinct variables was taken for zero")
			}
			return
		}
	}
}
