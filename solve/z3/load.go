//go:build (linux || darwin) && (amd64 || arm64) && !android && !ios

package z3

import (
	"fmt"
	"runtime"

	"github.com/ebitengine/purego"
)

func libraryNames() []string {
	if runtime.GOOS == "darwin" {
		return []string{"/opt/homebrew/lib/libz3.dylib", "/usr/local/lib/libz3.dylib", "libz3.dylib"}
	}
	return []string{"libz3.so.4", "libz3.so"}
}

// openLibrary loads the first of names that it can. The library is never
// unloaded, since it may leave threads and destructors behind.
func openLibrary(names []string) (handle uintptr, err error) {
	for _, name := range names {
		if handle, err = purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL); err == nil {
			return handle, nil
		}
	}
	return 0, fmt.Errorf("cannot load Z3 (%w); install its shared library, such as Debian's libz3-4 or Homebrew's z3", err)
}

func findSymbol(handle uintptr, name string) (uintptr, error) { return purego.Dlsym(handle, name) }

//go:uintptrescapes
func invoke(function uintptr, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(function, args...)
	return result
}
