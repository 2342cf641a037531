package deephash

import (
	"reflect"
	"slices"
	"testing"

	"github.com/lutra/lutra/icfg"
)

func TestEveryScalarOfTheIRCountsButPositions(t *testing.T) {
	node, site := &icfg.Node{Type: &icfg.Type{}, Args: []icfg.Operand{{}}}, &icfg.Site{}
	function := &icfg.Function{Nodes: []*icfg.Node{node}, Regs: []icfg.Register{{}}}
	program := &icfg.Program{Functions: []*icfg.Function{function}, Sites: []*icfg.Site{site}}
	program.Number()
	node.Type.Elem = node.Type
	digest := func() string {
		h := New()
		h.AddProgram(program)
		return h.String()
	}
	of := reflect.ValueOf
	for _, part := range []reflect.Value{of(program), of(function), of(site), of(node), of(node.Type), of(&node.Args[0]), of(&function.Regs[0]), of(&node.Pos)} {
		for field, v := range part.Elem().Fields() {
			before := digest()
			switch {
			case v.Kind() == reflect.Bool:
				v.SetBool(!v.Bool())
			case v.Kind() == reflect.String:
				v.SetString("changed")
			case v.CanInt():
				v.SetInt(7)
			case v.CanUint():
				v.SetUint(7)
			default:
				continue
			}
			if isPosition := slices.Contains([]string{"FirstLine", "LastLine", "Line", "Col"}, field.Name); isPosition != (digest() == before) {
				t.Errorf("%s.%s", part.Type(), field.Name)
			}
		}
	}
}

func TestValues(t *testing.T) {
	a, b := &icfg.Node{ID: 1}, &icfg.Node{ID: 2}
	if Of(map[*icfg.Node]int{a: 1, b: 2}) != Of(map[*icfg.Node]int{b: 2, a: 1}) || Of(map[*icfg.Node]int{a: 1, b: 2}) == Of(map[*icfg.Node]int{a: 2, b: 1}) {
		t.Error("a map does not count by its entries")
	}
	if Of([]string{"ab", "c"}) == Of([]string{"a", "bc"}) {
		t.Error("texts run together")
	}
	h := New()
	if Add(h, struct{ f func() }{func() {}}); !h.IsPartial {
		t.Error("a function is taken as seen")
	}
}
