package cgopkg

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// exports gathers what _cgo_export.h declares: the preambles of the files that have an //export
// comment, Go's types, and the functions.
type exports struct {
	positions             *token.FileSet
	types                 map[string]ast.Expr // the package's own, by name
	preambles, prototypes strings.Builder
}

const goTypes = `#line 1 "_cgo_export.h"
typedef __INT8_TYPE__ GoInt8; typedef __UINT8_TYPE__ GoUint8;
typedef short GoInt16; typedef unsigned short GoUint16;
typedef int GoInt32; typedef unsigned GoUint32;
typedef long long GoInt64; typedef unsigned long long GoUint64;
#if __SIZEOF_POINTER__ == 8
typedef GoInt64 GoInt; typedef GoUint64 GoUint;
#else
typedef GoInt32 GoInt; typedef GoUint32 GoUint;
#endif
typedef size_t GoUintptr;
typedef float GoFloat32; typedef double GoFloat64;
typedef float _Complex GoComplex64; typedef double _Complex GoComplex128;
typedef _GoString_ GoString;
typedef void *GoMap, *GoChan;
typedef struct { void *t, *v; } GoInterface;
typedef struct { void *data; GoInt len, cap; } GoSlice;
`

func (e *exports) header() string {
	return "#pragma once\n#include <stdlib.h>\n" + builtins + e.preambles.String() + goTypes + e.prototypes.String()
}

func (e *exports) addTypes(file *ast.File) {
	for _, d := range file.Decls {
		if group, ok := d.(*ast.GenDecl); ok && group.Tok == token.TYPE {
			for _, spec := range group.Specs {
				e.types[spec.(*ast.TypeSpec).Name.Name] = spec.(*ast.TypeSpec).Type
			}
		}
	}
}

func (e *exports) addFunctions(file *ast.File, preamble Preamble) error {
	before := e.prototypes.Len()
	for _, d := range file.Decls {
		f, ok := d.(*ast.FuncDecl)
		if !ok || f.Doc == nil || !slices.ContainsFunc(f.Doc.List, func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//export ") }) {
			continue
		}
		params, err := e.typesOf(f.Recv, f.Type.Params)
		if err != nil {
			return err
		}
		results, err := e.typesOf(f.Type.Results)
		if err != nil {
			return err
		}
		result := "void"
		switch {
		case len(results) == 1:
			result = results[0]
		case len(results) > 1:
			result = "struct " + f.Name.Name + "_return"
			e.prototypes.WriteString(result + " {")
			for i, t := range results {
				fmt.Fprintf(&e.prototypes, " %s r%d;", t, i)
			}
			e.prototypes.WriteString(" };\n")
		}
		if len(params) == 0 {
			params = []string{"void"}
		}
		fmt.Fprintf(&e.prototypes, "extern %s %s(%s);\n", result, f.Name.Name, strings.Join(params, ", "))
	}
	if e.prototypes.Len() > before {
		e.preambles.WriteString(preamble.included())
	}
	return nil
}

// typesOf returns the C type of each field of some lists, which may be nil.
func (e *exports) typesOf(lists ...*ast.FieldList) (types []string, err error) {
	for _, list := range lists {
		if list == nil {
			continue
		}
		for _, field := range list.List {
			t := e.typeOf(field.Type, len(e.types))
			if t == "" {
				return nil, fmt.Errorf("%s: cgo cannot export a function with this type", e.positions.Position(field.Type.Pos()))
			}
			types = append(types, slices.Repeat([]string{t}, max(len(field.Names), 1))...)
		}
	}
	return types, nil
}

var (
	predeclared = map[string]string{
		"bool": "GoUint8", "byte": "GoUint8", "rune": "GoInt32", "error": "GoInterface", "any": "GoInterface",
	}
	// capitalised are the other predeclared types, as int8 is GoInt8.
	capitalised = strings.Fields("int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64 complex64 complex128 string")
	cNames      = map[string]string{
		"schar": "signed char", "uchar": "unsigned char", "ushort": "unsigned short", "uint": "unsigned", "ulong": "unsigned long",
		"longlong": "long long", "ulonglong": "unsigned long long", "complexfloat": "float _Complex", "complexdouble": "double _Complex",
	}
)

// typeOf returns "" for a type that C cannot have. It follows at most so many of the package's names.
func (e *exports) typeOf(t ast.Expr, names int) string {
	switch t := t.(type) {
	case *ast.ParenExpr:
		return e.typeOf(t.X, names)
	case *ast.StarExpr:
		if to := e.typeOf(t.X, names); to != "" {
			return to + " *"
		}
		return "void *"
	case *ast.ArrayType:
		if t.Len == nil {
			return "GoSlice"
		}
	case *ast.MapType:
		return "GoMap"
	case *ast.ChanType:
		return "GoChan"
	case *ast.InterfaceType:
		return "GoInterface"
	case *ast.SelectorExpr:
		return qualified(t)
	case *ast.Ident:
		if e.types[t.Name] != nil && names > 0 {
			return e.typeOf(e.types[t.Name], names-1)
		}
		if slices.Contains(capitalised, t.Name) {
			return "Go" + strings.ToUpper(t.Name[:1]) + t.Name[1:]
		}
		return predeclared[t.Name]
	}
	return ""
}

func qualified(t *ast.SelectorExpr) string {
	from, name := fmt.Sprint(t.X), t.Sel.Name
	switch tag, rest, _ := strings.Cut(name, "_"); {
	case from == "unsafe" && name == "Pointer":
		return "void *"
	case from != "C":
		return ""
	case tag == "struct" || tag == "union" || tag == "enum":
		return tag + " " + rest
	case cNames[name] != "":
		return cNames[name]
	}
	return name
}
