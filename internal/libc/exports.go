package libc

import (
	_ "embed" // for the list of names
	"slices"
	"strings"
	"sync"
)

// exportedNames are the names that glibc 2.36's libc defines for programs, sorted.
//
//go:embed exports.txt
var exportedNames string

var exports = sync.OnceValue(func() []string { return strings.Fields(exportedNames) })

// Exports reports whether the real C library defines a name, whether or not it has a
// model. A weak reference to such a name is not null.
func Exports(name string) bool {
	_, found := slices.BinarySearch(exports(), name)
	return found
}

// lackedNames are the public macros, sorted, that glibc 2.36 defines on x86-64 in the headers that
// [Headers] has too, and that those do not. It also has those that glibc's give by way of another
// header, as <dirent.h> does PATH_MAX, and the reserved ones that portable programs test.
//
//go:embed lacked_macros.txt
var lackedNames string

var lacked = sync.OnceValue(func() []string { return strings.Fields(lackedNames) })

// LacksMacro reports whether a name may be a macro with glibc's headers, where it is none with ours.
func LacksMacro(name string) bool {
	_, found := slices.BinarySearch(lacked(), name)
	return found
}
