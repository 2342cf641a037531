package cfront

// What the front end refuses to go beyond. docs/c-support.md lists these.
const (
	maxSourceBytes = 64 << 20   // of one file
	maxNesting     = 4096       // open brackets
	maxExpansion   = 10_000_000 // tokens that macro expansion handles in a unit, beyond what its size accounts for
	maxObjectBytes = 1<<31 - 1  // of a variable
	maxInitBytes   = 256 << 20  // of the initialised part of a variable
	maxInitItems   = 1 << 22    // values in one initialiser, with ranges spelled out
)
