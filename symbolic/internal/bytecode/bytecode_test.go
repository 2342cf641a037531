package bytecode_test

import (
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

func TestCodeIsSharedAndTrapsAreNot(t *testing.T) {
	source := "int main(void) { int sum = 0; for (int i = 0; i < 9; i++) sum += i; return sum; }"
	ir, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: "a.c", Source: []byte(source)}}})
	if err != nil {
		t.Fatal(err)
	}
	p, f := bytecode.NewProgram(ir, memory.NewSpace(ir)), ir.FunctionsNamed("main")[0]
	shared := p.Code(f, bytecode.Checks{})
	if again := p.Code(f, bytecode.Checks{}); &again[0] != &shared[0] {
		t.Error("the function was decoded twice")
	}
	checked, clone := p.Code(f, bytecode.Checks{Overflow: true}), shared.Clone()
	for i := range clone {
		clone[i].SetTrap(bytecode.TrapWatch, true)
	}
	for i, in := range clone {
		if shared[i].Op == bytecode.OpTrap {
			t.Errorf("%v: the shared code traps", in.Node)
		}
		for way := range in.Ways {
			if way.To.Op != bytecode.OpTrap {
				t.Errorf("%v: the clone leads back into the shared code", in.Node)
			}
		}
		if in.Node.Signed && (shared[i].NeedsHelper() || checked[i].Op != bytecode.OpChecked) {
			t.Errorf("%v: want the inner loop only while overflow is not checked", in.Node)
		}
	}
}
