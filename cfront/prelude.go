package cfront

import _ "embed" // for the preludes

// What a compiler defines before a unit starts. It is parsed anew for each, so
// the models get only the part that they use.
var (
	//go:embed prelude/lp64.h
	lp64Prelude string
	//go:embed prelude/ilp32.h
	ilp32Prelude string
	//go:embed prelude/core.h
	corePrelude string
	//go:embed prelude/macros.h
	macrosPrelude string
	//go:embed prelude/builtins.h
	builtinsPrelude string
)

func modelPrelude(model DataModel) string {
	if model == ILP32 {
		return ilp32Prelude + corePrelude
	}
	return lp64Prelude + corePrelude
}

func userPrelude(model DataModel, preprocessed bool) string {
	if preprocessed {
		return modelPrelude(model) + builtinsPrelude
	}
	return modelPrelude(model) + builtinsPrelude + macrosPrelude
}
