//go:build (linux || darwin) && (amd64 || arm64) && !android && !ios && !noz3

package z3

import (
	"cmp"
	"fmt"

	"github.com/ebitengine/purego"
)

// openLibrary loads the first of names that it can. The library is never
// unloaded, since it may leave threads and destructors behind.
func openLibrary(names []string) (handle uintptr, err error) {
	for _, name := range names {
		handle, failure := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
		if failure == nil {
			return handle, nil
		}
		err = cmp.Or(err, failure) // the first is about the library that was preferred
	}
	return 0, fmt.Errorf("cannot load Z3 (%w); install its shared library, such as Debian's libz3-4 or Homebrew's z3", err)
}

func findSymbol(handle uintptr, name string) (uintptr, error) { return purego.Dlsym(handle, name) }

//go:uintptrescapes
func invoke(function uintptr, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(function, args...)
	return result
}
