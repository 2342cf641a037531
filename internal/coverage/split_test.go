package coverage

import (
	"reflect"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/rewrite"
)

// parts gathers the nodes, functions and sites that exported fields lead to from v, each
// with the name of one such field.
func parts(v reflect.Value, field string, into map[uintptr]string) {
	switch v.Kind() {
	case reflect.Pointer:
		switch v.Interface().(type) {
		case *icfg.Node, *icfg.Function, *icfg.Site:
			if !v.IsNil() && into[v.Pointer()] == "" {
				into[v.Pointer()] = field
				parts(v.Elem(), field, into)
			}
		}
	case reflect.Struct:
		for f, value := range v.Fields() {
			if f.IsExported() {
				parts(value, f.Name, into)
			}
		}
	case reflect.Slice, reflect.Map:
		for _, element := range v.Seq2() {
			parts(element, field, into)
		}
	}
}

// A field that is added to the IR must be added to clone too.
func TestCloneSharesNoPartWithItsOriginal(t *testing.T) {
	p, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: "a.c", Source: []byte(`
		int n, *at = &n;
		__attribute__((constructor)) static void before(void) { n++; }
		__attribute__((destructor)) static void after(void) { n--; }
		static int some(int count, ...) { return __builtin_abs(count); }
		int main(void) { int (*f)(int, ...) = some; return f(*at, 1); }`)}}})
	if err != nil {
		t.Fatal(err)
	}
	original, copied := map[uintptr]string{}, map[uintptr]string{}
	parts(reflect.ValueOf(*p), "Program", original)
	parts(reflect.ValueOf(*rewrite.Clone(p)), "Program", copied)
	for address, field := range copied {
		if original[address] != "" {
			t.Fatalf("the copy's %s leads into the original", field)
		}
	}
	if len(copied) != len(original) {
		t.Errorf("the copy has %d parts, and the original %d", len(copied), len(original))
	}
}
