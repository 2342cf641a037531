// Package libc holds Lutra's C library: headers, and models of libc and POSIX
// written in C over the engine's primitives. Types, constants and internal
// names are laid out as glibc's are on x86, so a unit that was preprocessed
// against the host's headers runs on the same models.
//
// A model file is parsed only when a program needs one of its symbols, so each
// is small and includes little. A program's own definition of a symbol takes
// the place of ours; for that reason models call each other by private names
// that start with __lutra_. The exception is the malloc family, which a program
// may replace for the whole library.
//
// After adding or removing a symbol, run
//
//	go test ./internal/libc -run TestIndex -update
package libc

import (
	"embed"
	"io/fs"
)

//go:embed include models
var files embed.FS

// Headers returns the include directory, in which "stdio.h" and "sys/stat.h"
// open. It has the compiler's own headers too, such as "stddef.h".
func Headers() fs.FS {
	headers, err := fs.Sub(files, "include")
	if err != nil {
		panic(err) // Sub fails only on a malformed name
	}
	return headers
}

// Source returns the name and text of the model file that defines an external
// symbol, and false if there is none.
func Source(symbol string) (name string, text []byte, ok bool) {
	name = fileDefining(symbol)
	if name == "" {
		return "", nil, false
	}
	text, err := files.ReadFile("models/" + name)
	return name, text, err == nil
}

// IsInherited reports whether a variable of the models is unknown at an entry, since the
// entry's callers may have left a value in it. The others start afresh, and a model that
// depends on one notes a premise.
func IsInherited(variable string) bool {
	switch variable {
	case "__lutra_errno", "optarg", "optind", "opterr", "optopt", "token_rest", "random_words", "random_seeded", "state48",
		"environ", "program_invocation_name", "program_invocation_short_name", "error_message_count", "tzname", "timezone", "daylight", "signgam":
		return true
	}
	return false
}
