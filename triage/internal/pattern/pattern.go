// Package pattern compiles regular expressions at their first use, so that a command which
// reads no report does not pay for them at start-up.
package pattern

import (
	"regexp"
	"sync"
)

// Pattern returns a compiled expression.
type Pattern func() *regexp.Regexp

// New returns the pattern of an expression, which must be valid.
func New(expression string) Pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Matches reports whether text holds a match.
func (p Pattern) Matches(text string) bool { return p().MatchString(text) }
