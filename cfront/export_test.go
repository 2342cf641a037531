package cfront

import (
	"maps"
	"slices"
)

// BuiltinNames lists the builtins that are lowered in place.
func BuiltinNames() []string { return slices.Sorted(maps.Keys(newBuiltinTable())) }
