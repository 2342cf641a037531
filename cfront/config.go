package cfront

// DataModel fixes the sizes of long and of pointers.
type DataModel uint8

// The data models.
const (
	LP64  DataModel = iota // x86-64
	ILP32                  // i386
)

func (m DataModel) String() string {
	if m == ILP32 {
		return "ILP32"
	}
	return "LP64"
}

func (m DataModel) pointerSize() int64 {
	if m == ILP32 {
		return 4
	}
	return 8
}

// Config describes a program. Its preprocessor options apply to every unit,
// after the unit's own.
type Config struct {
	Units     []Unit
	DataModel DataModel

	IncludeDirs []string // as -I
	Defines     []string // as -D: "NAME" or "NAME=text"
	Undefines   []string // as -U; applied after Defines
	Includes    []string // as -include

	// External names functions that get an External body even where a model
	// exists. A definition in the program still wins.
	External []string
}

// Unit is a translation unit. One whose name ends in ".i" has been
// preprocessed already.
type Unit struct {
	Path   string
	Source []byte // if not nil, it is used and Path is not read
	// Dir is what the unit's relative paths start from; empty for the working
	// directory.
	Dir string

	IncludeDirs []string
	Defines     []string
	Undefines   []string
	Includes    []string
	// Flags are further flags of the compiler. "-std=" is honoured. One that gives
	// the code a meaning that Lutra does not, such as -funsigned-char, is refused.
	Flags []string

	// Library makes the unit a member of an archive: it is linked only if it
	// defines a name that the program needs, and never if it defines main. If it
	// cannot be read, that is only a warning.
	Library bool
}
