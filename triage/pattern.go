package triage

import (
	"regexp"
	"sync"
)

// lazily compiles a pattern on first use, so that a program which imports this package
// and reads no report does not start milliseconds later.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
