package symtest

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/internal/cgopkg"
)

// LoadCgo loads the C of the cgo package in a folder, as [Options.Cgo] does, for calls from Go.
// The functions that it exports from Go have no body, unless a [lutra.Native] is among the options.
func LoadCgo(t testing.TB, dir string, options ...lutra.LoadOption) *lutra.Program {
	t.Helper()
	_, parts, err := readCgo(t.Context(), dir, "", t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	program, err := lutra.Load(t.Context(), append(parts, options...)...)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// architectures has Go's name for the first word of each triple that it supports, but for x86-64.
var architectures = map[string]string{"i686": "386", "aarch64": "arm64", "arm": "arm", "riscv64": "riscv64"}

// readCgo returns what to load of a package, and writes its headers into scratch. It leaves out
// each preamble that the text of the harness includes.
func readCgo(ctx context.Context, dir, triple, scratch, harness string) (*cgopkg.Package, []lutra.LoadOption, error) {
	processor, _, _ := strings.Cut(triple, "-")
	p, err := cgopkg.Read(ctx, dir, cmp.Or(architectures[processor], "amd64"))
	if err != nil {
		return nil, nil, err
	}
	parts := []lutra.LoadOption{lutra.Files(p.CFiles...), lutra.IncludeDirs(p.Dir, scratch), lutra.CompilerFlags(p.Flags...)}
	for _, preamble := range p.Preambles {
		if !strings.Contains(harness, `"`+preamble.Header()+`"`) {
			parts = append(parts, lutra.Units(cfront.Unit{
				Path: preamble.File, Source: []byte(preamble.Text), Includes: []string{filepath.Join(scratch, cgopkg.BuiltinsHeader)},
			}))
		}
	}
	return p, parts, p.WriteHeaders(scratch)
}
