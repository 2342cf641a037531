package cfront

import (
	_ "embed" // for the preludes

	"github.com/lutra/lutra/cfront/internal/cpp"
)

// What a compiler defines before a unit starts.
var (
	//go:embed prelude/lp64.h
	lp64Prelude string
	//go:embed prelude/ilp32.h
	ilp32Prelude string
	//go:embed prelude/builtins.h
	builtinsPrelude string
	//go:embed prelude/macros.h
	macrosPrelude string
)

// prelude returns what comes before a unit. The models, and units that have
// been preprocessed, go without most of the macros.
func (t *translator) prelude(allMacros bool) []*cpp.File {
	part := func(key, text string) *cpp.File {
		return t.files.get(predefinedName+key, func() *sourceFile { return newSourceFile(predefinedName, []byte(text)) }).tokens
	}
	target := lp64Prelude
	if t.config.DataModel == ILP32 {
		target = ilp32Prelude
	}
	files := []*cpp.File{part("target", target), part("builtins", builtinsPrelude)}
	if allMacros {
		files = append(files, part("macros", macrosPrelude))
	}
	return files
}
