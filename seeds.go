package lutra

import "github.com/lutra/lutra/internal/coverage"

// ReadSeeds reads sample inputs for [Options.Seeds]. A file is a witness, a .ktest, or else the
// raw bytes of a standard input. A folder stands for the files in and below it, and one that
// Lutra or KLEE wrote for its tests.
//
// A file that cannot be read is skipped, with an error that names it.
func ReadSeeds(paths ...string) (seeds []*Witness, skipped []error) {
	return coverage.ReadSeeds(paths...)
}
