package bytecode

import (
	"math/rand/v2"
	"testing"

	"github.com/lutra/lutra/solve/term"
)

func TestFormComputesWhatItsOperationsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	widths := []uint8{8, 16, 32, 64}
	ops := []term.Op{term.OpZExt, term.OpSExt, term.OpTrunc, term.OpAnd, term.OpLShr, term.OpShl, term.OpAdd, term.OpSub, term.OpMul}
	number := func(width uint8) uint64 {
		return [...]uint64{random.Uint64(), 1 << random.IntN(64), 1<<random.IntN(65) - 1, -random.Uint64N(3), 1}[random.IntN(5)] & term.Mask(width)
	}
	long := 0
	for range 200_000 {
		width := widths[random.IntN(len(widths))]
		form, input := identity, number(width)
		for want, length := input, 1; length < 8; length++ {
			op, k, resultWidth := ops[random.IntN(len(ops))], number(width), width
			switch other := widths[random.IntN(len(widths))]; op {
			case term.OpZExt, term.OpSExt:
				resultWidth = max(width, other)
			case term.OpTrunc:
				resultWidth = min(width, other)
			case term.OpLShr, term.OpShl:
				k %= uint64(width)
			}
			longer, ok := form.then(op, k, width, resultWidth)
			if !ok {
				break
			}
			want = term.Apply(op, width, resultWidth, want, k)
			if got := longer.Of(input); got != want {
				t.Fatalf("%+v and then %v %#x from %d to %d bits gives %#x for %#x, want %#x", form, op, k, width, resultWidth, got, input, want)
			}
			if form, width = longer, resultWidth; length == 4 {
				long++
			}
		}
	}
	if long < 10_000 {
		t.Errorf("only %d runs of four operations had a form", long)
	}
}
