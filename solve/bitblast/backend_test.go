package bitblast

import (
	"context"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/internal/backendtest"
	"github.com/lutra/lutra/solve/term"
)

const unlimited = backendtest.Unlimited

func open() solve.Backend { return New() }

func equals(x *term.Term, v uint64) *term.Term { return term.Eq(x, term.Const(x.Width(), v)) }

func TestEveryOperationAndWidth(t *testing.T) {
	var widths []uint8
	for width := range uint8(64) {
		widths = append(widths, width+1)
	}
	points := 3
	if testing.Short() {
		points = 1
	}
	backendtest.Operations(t, New(), widths, points)
}

func TestEveryValueOfSmallWidths(t *testing.T) {
	b := New()
	for width := uint8(1); width <= 4; width++ {
		x, y := term.Var(width, 1), term.Var(width, 2)
		for _, op := range backendtest.IntegerOps() {
			for both := range uint64(1) << (2 * width) {
				model := map[uint64]uint64{1: both >> width, 2: both & term.Mask(width)}
				backendtest.Computes(t, b, term.Binary(op, x, y), model)
				backendtest.Computes(t, b, term.Binary(op, x, term.Const(width, model[2])), model)
				backendtest.Computes(t, b, term.Binary(op, term.Const(width, model[1]), y), model)
			}
		}
	}
}

func TestRandomTerms(t *testing.T) { backendtest.RandomTerms(t, New()) }
func TestRandomPaths(t *testing.T) { backendtest.RandomPaths(t, New()) }
func TestBudget(t *testing.T)      { backendtest.Budget(t, open, 2_000_000) }

func TestRandomPathsAcrossRebuilds(t *testing.T) {
	backendtest.RandomPaths(t, &Backend{rebuildSize: 1, maxSize: maxSize})
}

func TestNoConstraints(t *testing.T) {
	if got := backendtest.Check(t, New(), nil, 1000); got.Status != solve.Sat {
		t.Errorf("got %v", got.Status)
	}
}

func TestCoreLeavesOutBystanders(t *testing.T) {
	x, y, z := term.Var(32, 1), term.Var(32, 2), term.Var(32, 3)
	less := func(a, b *term.Term) *term.Term { return term.Binary(term.OpSlt, a, b) }
	got := backendtest.Check(t, New(), []*term.Term{less(x, y), equals(term.Var(8, 4), 1), less(y, z), less(z, x)}, unlimited)
	if diff := cmp.Diff([]int{0, 2, 3}, got.Core); diff != "" {
		t.Errorf("core (-want +got):\n%s", diff)
	}
}

func TestModelsAreSmall(t *testing.T) {
	x := term.Var(32, 1)
	got := backendtest.Check(t, New(), []*term.Term{term.Binary(term.OpUlt, term.Const(32, 1000), x)}, unlimited)
	if got.Model[1] != 1001 {
		t.Errorf("x > 1000 gave %d", got.Model[1])
	}
}

func TestFloatsNeedZ3(t *testing.T) {
	x := term.Var(64, 1)
	got := backendtest.Check(t, New(), []*term.Term{equals(term.Binary(term.OpFMul, x, x), 5)}, 1e6)
	if got.Status != solve.Unknown || !strings.Contains(got.Why, "floating point needs Z3") {
		t.Errorf("got %+v", got)
	}
}

func TestDeepTerm(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	b := New()
	for range 2 { // the second is equal to the first, but shares nothing with it
		backendtest.Computes(t, b, backendtest.Deep(100_000), map[uint64]uint64{1: 2, 2: 3})
	}
}

// powers returns a query that is costly to encode and easy to decide.
func powers(id uint64, n int) []*term.Term {
	x := term.Var(64, id)
	power := x
	for range n {
		power = term.Binary(term.OpMul, power, x)
	}
	return []*term.Term{equals(x, 1), equals(power, 1)}
}

func TestEncodingIsBudgetedAndResumes(t *testing.T) {
	const budget = 500_000
	b, query := New(), powers(1, 40)
	for tries := 1; ; tries++ {
		got := backendtest.Check(t, b, query, budget)
		if got.Status == solve.Sat && tries > 2 {
			return
		}
		if got.Why != OverBudget || got.Work > 2*budget || tries > 10 {
			t.Fatalf("try %d: %+v", tries, got)
		}
	}
}

func TestHugeTableIsBudgeted(t *testing.T) {
	values := make([]uint64, 1<<18)
	for i := range values {
		values[i] = uint64(i*i) * 0x9e3779b97f4a7c15 >> 56
	}
	b, read := New(), term.Select(term.NewConstTable(8, values), term.Var(32, 1))
	if got := backendtest.Check(t, b, []*term.Term{term.Eq(read, term.Var(8, 2))}, 10_000); got.Why != OverBudget || got.Work > 20_000 {
		t.Errorf("got %+v", got)
	}
	// The encoding that was cut short must not have been kept.
	backendtest.Computes(t, b, read, map[uint64]uint64{1: 200_001})
}

func TestCancellation(t *testing.T) {
	for _, query := range [][]*term.Term{backendtest.Hard(), powers(1, 500)} {
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
		if got := New().Check(ctx, query, unlimited); got.Status != solve.Unknown || got.Why != whyInterrupted {
			t.Errorf("got %+v", got)
		}
		cancel()
	}
}

func TestMemoryIsBounded(t *testing.T) {
	b := &Backend{rebuildSize: rebuildSize, maxSize: 50_000}
	for id := range uint64(4) { // each fits alone, but no two together
		if got := backendtest.Check(t, b, powers(id, 5), unlimited); got.Status != solve.Sat {
			t.Fatalf("got %+v", got)
		}
	}
	if got := backendtest.Check(t, b, powers(9, 50), 1e9); got.Why != whyTooLarge || b.encoder != nil {
		t.Errorf("got %+v", got)
	}
}

func TestOldQueriesCostNothing(t *testing.T) {
	b := &Backend{rebuildSize: 20_000, maxSize: maxSize}
	x, y := term.Var(32, 1), term.Var(32, 2)
	var early, late int64
	for i := range uint64(2000) {
		c := term.Const(32, i*0x9e3779b1|1)
		work := backendtest.Check(t, b, []*term.Term{term.Binary(term.OpUlt, term.Binary(term.OpAdd, x, c), y)}, unlimited).Work
		switch {
		case b.encoder.size() > 21_000:
			t.Fatalf("the encoder has grown to %d", b.encoder.size())
		case i < 200:
			early += work
		case i >= 1800:
			late += work
		}
	}
	if late > early*3/2 {
		t.Errorf("the first queries took %d units, and the last %d", early, late)
	}
}

func TestEqualTermsAreEncodedOnce(t *testing.T) {
	b := New()
	backendtest.Check(t, b, powers(1, 3), unlimited)
	size := b.encoder.size()
	backendtest.Check(t, b, powers(1, 3), unlimited)
	if b.encoder.size() != size {
		t.Errorf("the encoder grew from %d to %d", size, b.encoder.size())
	}
}

func TestHashCollision(t *testing.T) {
	b := New()
	x, y := term.Var(8, 1), term.Var(8, 2)
	backendtest.Check(t, b, []*term.Term{equals(x, 1)}, unlimited)
	b.encoder.encodings[y.Hash()] = b.encoder.encodings[x.Hash()]
	if got := backendtest.Check(t, b, []*term.Term{equals(x, 1), equals(y, 2)}, unlimited); got.Status != solve.Sat {
		t.Errorf("got %v", got.Status)
	}
}

func BenchmarkStreams(b *testing.B) { backendtest.Benchmark(b, open, open) }
