package cfront

// What the front end refuses to go beyond. Package cpp has more, and
// docs/c-support.md lists them all.
const (
	maxSourceBytes  = 64 << 20  // of one file
	maxNesting      = 4096      // open brackets
	maxChain        = 200_000   // tokens of the expressions and statements that are open at one point
	statementWeight = 25        // what an "if" or a loop adds to that
	maxObjectBytes  = 1<<31 - 1 // of a variable
	maxInitBytes    = 256 << 20 // of the initialised part of a variable
	maxInitItems    = 1 << 21   // values in one initialiser, with ranges spelled out
)
