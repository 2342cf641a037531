package smtlib_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/lutra/lutra/solve/smtlib"
	"github.com/lutra/lutra/solve/term"
)

func ExampleWrite() {
	x, y := term.Named(8, "x"), term.Named(8, "data[0]")
	if err := smtlib.Write(os.Stdout, term.Binary(term.OpUlt, term.Binary(term.OpUDiv, x, y), y)); err != nil {
		fmt.Println(err)
	}
	// Output:
	// (set-logic QF_BV)
	// (declare-const x (_ BitVec 8))
	// (declare-const |data[0]| (_ BitVec 8))
	// (assert (bvult (bvudiv x |data[0]|) |data[0]|))
	// (check-sat)
}

func TestSharedTermsAreWrittenOnce(t *testing.T) {
	x := term.Named(32, "x")
	for range 200 {
		x = term.Binary(term.OpUDiv, x, term.Binary(term.OpShl, x, x))
	}
	var out strings.Builder
	if err := smtlib.Write(&out, term.Eq(x, term.Const(32, 1))); err != nil || out.Len() > 50_000 {
		t.Errorf("got %d bytes and %v", out.Len(), err)
	}
	if err := smtlib.Write(&out, x); err == nil {
		t.Error("a condition of 32 bits was taken")
	}
}

// operations returns each operation on two variables.
func operations(x, y *term.Term) (all []*term.Term) {
	width := x.Width()
	for op := term.OpAdd; op < term.OpIte; op++ {
		switch {
		case op.IsFloat() && width != 32 && width != 64:
		case op.IsBinary():
			all = append(all, term.Binary(op, x, y))
		case op == term.OpZExt || op == term.OpSExt:
			all = append(all, term.Unary(op, 64, x))
		case op == term.OpTrunc:
			all = append(all, term.Unary(op, 1, x))
		case op >= term.OpSIToF:
			all = append(all, term.Unary(op, 32, x), term.Unary(op, 64, x))
		default:
			all = append(all, term.Unary(op, width, x))
		}
	}
	low, less := term.Extract(x, 0, min(width, 2)), term.Binary(term.OpUlt, x, y)
	return append(all, term.Ite(less, x, y), term.Concat(low, less), term.Or(less, term.Extract(y, width-1, 1)),
		term.Select(term.NewTable(width, []*term.Term{y, term.Const(width, 1), x}), low), term.Select(term.NewConstTable(8, []uint64{7, 9, 4}), x))
}

// Each script is asked twice: the values that term.Eval gives must be possible, and no others.
func TestZ3ReadsWhatTermsMean(t *testing.T) {
	if _, err := exec.LookPath("z3"); err != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") != "1" {
		t.Skip("z3 is not installed")
	}
	random := rand.New(rand.NewPCG(1, 2))
	floats := []float64{0, math.Copysign(0, -1), -1.5, 3e9, 1e19, 1e30, math.Inf(1), math.NaN()}
	names := []string{"x", "and", "a|b", "a_b", "t!1", "table", "bvadd", "2", "&buffer", "é"}
	var scripts, want strings.Builder
	for trial := range 40 {
		width := []uint8{1, 7, 32, 64}[trial%4]
		values := map[uint64]uint64{}
		var fixed []*term.Term
		variable := func(name string) *term.Term {
			v, bits := term.Named(width, name), random.Uint64()>>random.IntN(64)&term.Mask(width)
			if width >= 32 && random.IntN(3) > 0 {
				bits = term.EncodeFloat(width, floats[random.IntN(len(floats))])
			}
			values[v.Value()], fixed = bits, append(fixed, term.Eq(v, term.Const(width, bits)))
			return v
		}
		same := term.Bool(true)
		for _, e := range operations(variable(names[trial%len(names)]), variable(names[(trial+1)%len(names)])) {
			result := term.Named(e.Width(), fmt.Sprint("r", len(fixed)))
			fixed = append(fixed, term.Eq(result, e))
			same = term.And(same, term.Eq(result, term.Const(e.Width(), term.Eval(e, func(v *term.Term) uint64 { return values[v.Value()] }))))
		}
		for _, last := range []*term.Term{same, term.Not(same)} {
			if err := smtlib.Write(&scripts, append(fixed, last)...); err != nil {
				t.Fatal(err)
			}
			scripts.WriteString("(reset)\n")
		}
		want.WriteString("sat\nunsat\n")
	}
	z3 := exec.CommandContext(t.Context(), "z3", "-in")
	z3.Stdin = strings.NewReader(scripts.String())
	if got, err := z3.CombinedOutput(); string(got) != want.String() {
		t.Errorf("z3 ended with %v, and said:\n%s", err, got)
	}
}
