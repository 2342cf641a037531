package icfg

// Replacement is a definition in the user's source that is not part of the program, since a
// stub stands in for it.
type Replacement struct {
	Name     string
	Unit     string // the file that was compiled
	Pos      Pos
	Internal bool // it is static
	Variable bool
}
