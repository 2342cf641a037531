package semantics

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// This file lists the few functions of the library that have a property which no clause states.

var (
	repeatableNames = []string{
		"getenv", "secure_getenv", "strlen", "strnlen", "strchr", "strrchr", "index", "rindex", "strchrnul", "strstr", "strpbrk",
		"strspn", "strcspn", "strcmp", "strncmp", "memchr", "memrchr", "memcmp",
	}
	closerNames = []string{"fclose", "pclose", "closedir", "close"}
)

// IsRepeatable reports whether f is a function of the library that gives the same result for the same
// arguments, so long as nothing writes the memory that it reads, and no other function is called.
func IsRepeatable(f *icfg.Function) bool {
	return ContractOf(f) != nil && slices.Contains(repeatableNames, f.Name)
}

// Closes reports whether f is a function of the library that releases the stream or the descriptor
// that is its argument, even if it fails.
func Closes(f *icfg.Function) bool {
	return ContractOf(f) != nil && slices.Contains(closerNames, f.Name)
}
