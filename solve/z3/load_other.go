//go:build !((linux || darwin) && (amd64 || arm64) && !android && !ios)

package z3

import (
	"errors"
	"fmt"
	"runtime"
)

func libraryNames() []string { return nil }

func openLibrary([]string) (uintptr, error) {
	return 0, fmt.Errorf("cannot load Z3 on %s/%s: %w", runtime.GOOS, runtime.GOARCH, errors.ErrUnsupported)
}

func findSymbol(uintptr, string) (uintptr, error) { return 0, errors.ErrUnsupported }

func invoke(uintptr, ...uintptr) uintptr { return 0 }
