//go:build ignore

// Declare prints the exported declarations of the module in the working directory, as a
// txtar archive of Go source with no bodies. apidiff can then compare against a release in
// a clone that lacks its commit. To record a release, run this in a checkout of it:
//
//	GOROOT=$(go env GOROOT) go run .ci/api/declare.go > .ci/api/released.txtar
package main

import (
	"fmt"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"log"
	"maps"
	"os/exec"
	"slices"
	"strings"
)

func main() {
	module := list("-m", "-f", "{{.Path}} {{.GoVersion}}")
	fmt.Printf("The exported declarations of the last release, as declare.go prints them.\n-- go.mod --\nmodule %s\ngo %s\n", module[0], module[1])
	loader := importer.ForCompiler(token.NewFileSet(), "source", nil)
	for _, path := range list("-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...") {
		if strings.Contains(path+"/", "/internal/") {
			continue
		}
		pkg, err := loader.Import(path)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("-- .%s/api.go --\n%s", strings.TrimPrefix(path, module[0]), declare(pkg))
	}
}

func list(args ...string) []string {
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		log.Fatal("go list: ", err)
	}
	return strings.Fields(string(out))
}

// file collects the declarations of one package.
type file struct {
	strings.Builder
	pkg     *types.Package
	imports map[string]bool
}

func declare(pkg *types.Package) string {
	f := &file{pkg: pkg, imports: map[string]bool{}}
	var hidden []string
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			// An exported type may mention such a name, as in func(*loading).
			if _, isType := pkg.Scope().Lookup(name).(*types.TypeName); isType {
				hidden = append(hidden, name)
			}
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			f.constant(object)
		case *types.TypeName:
			f.namedType(object)
		case *types.Func:
			fmt.Fprintf(f, "func %s%s { panic(0) }\n", name, f.signature(object))
		default:
			fmt.Fprintf(f, "var %s %s\n", name, f.text(object.Type()))
		}
	}
	for _, name := range hidden {
		if strings.Contains(f.String(), "*"+name+")") {
			fmt.Fprintf(f, "type %s struct{ _ func() }\n", name)
		}
	}
	head := "package " + pkg.Name() + "\n"
	for _, path := range slices.Sorted(maps.Keys(f.imports)) {
		head += fmt.Sprintf("import %q\n", path)
	}
	return head + f.String()
}

func (f *file) text(t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == f.pkg {
			return ""
		}
		f.imports[other.Path()] = true
		return other.Name()
	})
}

func (f *file) signature(function *types.Func) string {
	return strings.TrimPrefix(f.text(function.Type()), "func")
}

func (f *file) constant(c *types.Const) {
	typed, value := f.text(c.Type()), c.Val().ExactString()
	if strings.HasPrefix(typed, "untyped ") {
		typed = ""
	}
	if c.Val().Kind() == constant.Float {
		value = "1.0 * " + value // which may be a fraction
	}
	fmt.Fprintf(f, "const %s %s = %s\n", c.Name(), typed, value)
}

func (f *file) namedType(name *types.TypeName) {
	if alias, ok := name.Type().(*types.Alias); ok {
		fmt.Fprintf(f, "type %s = %s\n", name.Name(), f.text(alias.Rhs()))
		return
	}
	t := name.Type().(*types.Named)
	if s, ok := t.Underlying().(*types.Struct); ok {
		fmt.Fprintf(f, "type %s struct {\n%s}\n", f.text(t), f.fields(s))
	} else {
		fmt.Fprintf(f, "type %s %s\n", f.text(t), f.text(t.Underlying()))
	}
	if types.IsInterface(t) {
		return
	}
	// A method set includes what an unexported embedded field promotes.
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		function := method.Obj().(*types.Func)
		if !function.Exported() {
			continue
		}
		receiver := name.Name()
		if t.TypeParams() != nil {
			receiver = strings.TrimPrefix(f.text(function.Signature().Recv().Type()), "*")
		}
		if types.NewMethodSet(t).Lookup(f.pkg, function.Name()) == nil {
			receiver = "*" + receiver
		}
		fmt.Fprintf(f, "func (%s) %s%s { panic(0) }\n", receiver, function.Name(), f.signature(function))
	}
}

// fields keeps of the unexported fields only whether they can be compared.
func (f *file) fields(s *types.Struct) (text string) {
	for field := range s.Fields() {
		switch {
		case field.Exported() && field.Embedded():
			text += "\t" + f.text(field.Type()) + "\n"
		case field.Exported():
			text += "\t" + field.Name() + " " + f.text(field.Type()) + "\n"
		}
	}
	if !types.Comparable(s) {
		text += "\t_ func()\n"
	}
	return text
}
