//go:build !((linux || darwin) && (amd64 || arm64) && !android && !ios) || noz3

package z3

import (
	"errors"
	"fmt"
	"runtime"
)

func openLibrary([]string) (uintptr, error) {
	return 0, fmt.Errorf("cannot load Z3 in a build with the tag noz3, or on any but Linux and macOS on amd64 and arm64 (this is %s/%s): %w",
		runtime.GOOS, runtime.GOARCH, errors.ErrUnsupported)
}

func findSymbol(uintptr, string) (uintptr, error) { return 0, errors.ErrUnsupported }

func invoke(uintptr, ...uintptr) uintptr { return 0 }
