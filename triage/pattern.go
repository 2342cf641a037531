package triage

import (
	"regexp"
	"sync"
)

// lazily compiles an expression at its first use, so that a command which reads no report
// does not pay for it at start-up.
func lazily(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
