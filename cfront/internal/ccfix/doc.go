// Package ccfix stands between the preprocessor and modernc.org/cc/v4. It
// rewrites the tokens of a unit into forms that cc reads as gcc does, refuses
// what would crash cc, drops the declarations that nothing uses, and renders
// the rest as text.
package ccfix

import "github.com/lutra/lutra/icfg"

// What a unit may not go beyond, since cc recurses on it.
const (
	MaxNesting      = 4096    // open brackets
	maxChain        = 200_000 // tokens of the expressions and statements that are open at one point
	statementWeight = 25      // what an "if" or a loop adds to that
)

// Error is a fault in a unit, or a limit that the unit exceeds.
type Error struct {
	Pos     icfg.Pos
	Message string
}
