package memory

import (
	"math/bits"

	"github.com/lutra/lutra/solve/term"
)

// Derive returns the name of something that parent makes. Objects, invocations
// and variables are named by where they come from and not by a counter, so
// that one keeps its name however the search got to it.
func Derive(parent, what, ordinal uint64) uint64 {
	h := (parent ^ bits.RotateLeft64(what, 32) ^ 0x2545f4914f6cdd1d) * 0x9e3779b97f4a7c15
	h = ((h ^ h>>32) + ordinal) * 0xd6e8feb86659fd93
	h = (h ^ h>>32) * 0xbf58476d1ce4e5b9
	return h ^ h>>31
}

// Origin says what a variable stands for.
type Origin uint8

// The origins of variables.
const (
	FromInput     Origin = iota // an input of the program
	FromUndefined               // uninitialised memory
	FromEntry                   // a parameter or global at a start in the middle
	FromExternal                // what a function or variable with no definition gives
	FromAllocator               // whether an allocation fails
	FromEngine                  // anything else; free for an extension's own use
	FromSystem                  // whether a system call fails
)

const originShift = 61

// Variable returns the variable of a name. Another origin or width gives another.
func Variable(origin Origin, name uint64, width uint8) *term.Term {
	id := (name + uint64(width)*0x9e3779b97f4a7c15) & (1<<originShift - 1)
	return term.Var(width, id|uint64(origin)<<originShift)
}

// OriginOf returns the origin of a variable that [Variable] made.
func OriginOf(v *term.Term) Origin { return Origin(v.Value() >> originShift) }
