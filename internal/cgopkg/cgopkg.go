// Package cgopkg reads the C of a Go package that uses cgo, as "go build" would give it to a compiler.
package cgopkg

import (
	"context"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/shlex"
)

// Package is the C side of a package.
type Package struct {
	Dir    string
	CFiles []string
	// Flags are those of the #cgo lines for the preprocessor and the C compiler.
	Flags     []string
	Preambles []Preamble
	// ExportHeader is the text of _cgo_export.h.
	ExportHeader string
}

// Preamble is the C before an import of "C".
type Preamble struct {
	File string // the Go file
	// Text has each line of C where the Go file has it.
	Text string
}

// builtins come before all C that cgo generates.
const builtins = `#ifndef GO_CGO_GOSTRING_TYPEDEF
#define GO_CGO_GOSTRING_TYPEDEF
#include <stddef.h>
typedef struct { const char *p; ptrdiff_t n; } _GoString_;
#define _GoStringLen(s) ((size_t)(s).n)
#define _GoStringPtr(s) ((s).p)
#endif
`

// BuiltinsHeader is the name of the header that each preamble needs first; see [Package.WriteHeaders].
const BuiltinsHeader = "_cgo_builtins.h"

// Read reads the package in dir, with the files and flags that it has for Linux on goarch.
func Read(ctx context.Context, dir, goarch string) (*Package, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	settings := build.Default
	settings.GOOS, settings.GOARCH, settings.CgoEnabled = "linux", goarch, true
	found, err := settings.ImportDir(absolute, 0)
	if err != nil {
		return nil, err
	}
	if len(found.CgoFiles) == 0 {
		return nil, fmt.Errorf(`%s: no Go file imports "C"`, dir)
	}
	p := &Package{Dir: dir, Flags: slices.Concat(found.CgoCPPFLAGS, found.CgoCFLAGS)}
	if len(found.CgoPkgConfig) > 0 {
		flags, err := pkgConfig(ctx, found.CgoPkgConfig)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		p.Flags = append(p.Flags, flags...)
	}
	for _, name := range found.CFiles {
		p.CFiles = append(p.CFiles, filepath.Join(dir, name))
	}
	e := exports{positions: token.NewFileSet(), types: map[string]ast.Expr{}}
	var files []*ast.File
	for _, name := range slices.Concat(found.CgoFiles, found.GoFiles) {
		file, err := parser.ParseFile(e.positions, filepath.Join(dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
		e.addTypes(file)
	}
	for _, file := range files[:len(found.CgoFiles)] {
		preamble := preambleOf(e.positions, file)
		p.Preambles = append(p.Preambles, preamble)
		if err := e.addFunctions(file, preamble); err != nil {
			return nil, err
		}
	}
	p.ExportHeader = e.header()
	return p, nil
}

func pkgConfig(ctx context.Context, words []string) ([]string, error) {
	// An option such as --static bears only on linking.
	packages := slices.DeleteFunc(words, func(word string) bool { return strings.HasPrefix(word, "-") })
	output, err := exec.CommandContext(ctx, "pkg-config", append([]string{"--cflags", "--"}, packages...)...).Output()
	if err != nil {
		return nil, fmt.Errorf("pkg-config --cflags %s: %w", strings.Join(packages, " "), err)
	}
	return shlex.Split(string(output))
}

var cgoLine = regexp.MustCompile(`(?m)^[ \t]*#cgo[ \t].*$`)

func preambleOf(positions *token.FileSet, file *ast.File) Preamble {
	var text strings.Builder
	line := 1
	for _, d := range file.Decls {
		imports, ok := d.(*ast.GenDecl)
		if !ok || imports.Tok != token.IMPORT {
			continue
		}
		for _, spec := range imports.Specs {
			spec := spec.(*ast.ImportSpec)
			doc := spec.Doc
			if doc == nil && len(imports.Specs) == 1 {
				doc = imports.Doc
			}
			if spec.Path.Value != `"C"` || doc == nil {
				continue
			}
			for _, c := range doc.List {
				code := c.Text[2:]
				if c.Text[1] == '*' {
					code = strings.TrimSuffix(code, "*/")
				}
				start := positions.PositionFor(c.Pos(), false).Line
				text.WriteString(strings.Repeat("\n", start-line) + code)
				line = start + strings.Count(code, "\n")
			}
		}
	}
	return Preamble{positions.File(file.Pos()).Name(), cgoLine.ReplaceAllString(text.String(), "") + "\n"}
}

// Header returns the name under which a C file can include the preamble.
func (p Preamble) Header() string { return filepath.Base(p.File) + ".h" }

// included returns the preamble as a part of a header, which has it once.
func (p Preamble) included() string {
	guard := fmt.Sprintf("GO_CGO_PREAMBLE_%x", filepath.Base(p.File))
	name := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(p.File)
	return fmt.Sprintf("#ifndef %s\n#define %[1]s\n%s#line 1 \"%s\"\n%s#endif\n", guard, builtins, name, p.Text)
}

// WriteHeaders writes _cgo_export.h, BuiltinsHeader and the header of each preamble into a folder.
func (p *Package) WriteHeaders(dir string) error {
	headers := map[string]string{"_cgo_export.h": p.ExportHeader, BuiltinsHeader: builtins}
	for _, preamble := range p.Preambles {
		headers[preamble.Header()] = preamble.included()
	}
	for name, text := range headers {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
