package cfront

// What the front end refuses to go beyond. Packages cpp and ccfix have more, and
// docs/c-support.md lists them all.
const (
	maxSourceBytes = 64 << 20  // of one file
	maxObjectBytes = 1<<31 - 1 // of a variable
	maxInitBytes   = 256 << 20 // of the initialised part of a variable
	maxInitItems   = 1 << 21   // values in one initialiser, with ranges spelled out
)
