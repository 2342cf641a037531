package semantics

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/lutra/lutra/icfg"
)

// constantsOf returns the declarations of the constants of a type, in order. Reading the
// source finds a constant that nobody has yet added to any list.
func constantsOf(t *testing.T, dir, typeName string) (specs []*ast.ValueSpec) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			group, ok := declaration.(*ast.GenDecl)
			if !ok || group.Tok != token.CONST {
				continue
			}
			if name, ok := group.Specs[0].(*ast.ValueSpec).Type.(*ast.Ident); ok && name.Name == typeName {
				for _, spec := range group.Specs {
					specs = append(specs, spec.(*ast.ValueSpec))
				}
			}
		}
	}
	if len(specs) == 0 {
		t.Fatalf("%s declares no constant of type %s", dir, typeName)
	}
	return specs
}

func TestEveryNodeKindHasAnEffect(t *testing.T) {
	for i, spec := range constantsOf(t, "../../icfg", "Kind") {
		if kind := icfg.Kind(i); kind != icfg.Intrinsic && EffectOf(&icfg.Node{Kind: kind}) == &unknownEffect {
			t.Errorf("icfg.%s has no entry in kindEffects", spec.Names[0])
		}
	}
}

func TestEveryPrimitiveHasAnEffect(t *testing.T) {
	for i, spec := range constantsOf(t, "../../icfg", "Primitive") {
		if EffectOf(&icfg.Node{Kind: icfg.Intrinsic, Primitive: icfg.Primitive(i)}) == &unknownEffect {
			t.Errorf("icfg.%s has no entry in primitiveEffects", spec.Names[0])
		}
	}
}

func TestAnUnknownNodeMayDoAnything(t *testing.T) {
	for _, n := range []*icfg.Node{{Kind: 200}, {Kind: icfg.Intrinsic, Primitive: 200}} {
		if effect := EffectOf(n); !effect.Opaque || effect.Result != Anything {
			t.Errorf("kind %d, primitive %d: the effect is %+v", n.Kind, n.Primitive, effect)
		}
	}
}

func TestEveryCauseHasAKind(t *testing.T) {
	for _, spec := range constantsOf(t, ".", "Cause") {
		value, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
		if Cause(value).Kind() == "" {
			t.Errorf("%s has no kind", spec.Names[0])
		}
	}
}
