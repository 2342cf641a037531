package cfront

import "github.com/lutra/lutra/icfg"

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

// Config describes a program. Its preprocessor options and its flags apply to every unit,
// after the unit's own.
type Config struct {
	Units []Unit
	// DataModel, if it is ILP32, turns x86-64 into 32-bit x86, and refuses any other
	// machine of 64 bits. LP64 leaves the choice to Triple and the flags.
	DataModel DataModel
	// Triple is the machine, as gcc names it: "arm-none-eabi", say. If it is empty, the
	// units' compilers and flags decide, and by default it is "x86_64-linux-gnu".
	Triple string

	IncludeDirs []string // as -I
	Defines     []string // as -D: "NAME" or "NAME=text"
	Undefines   []string // as -U; applied after Defines
	Includes    []string // as -include
	Flags       []string // as in [Unit]

	// API, for [LoadBuild], lists headers. A library's functions and variables are hidden unless
	// one of those, or what it includes, declares them.
	API []string

	// Devices are the addresses whose reads are inputs, and whose writes are allowed.
	Devices []icfg.Device

	// CheckConversions adds the checks for faults of the kind "conversion".
	CheckConversions bool

	// Contracts says which of CBMC's contracts take effect.
	Contracts Contracts

	// External names functions that get an External body even where a model
	// exists. A definition in the program still wins.
	External []string
	// Overridden names functions that get an External body even where the program
	// defines them, static ones too.
	Overridden []string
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
	// Compiler is the name or the path of the unit's compiler, if that is known. It is never
	// run. A name such as "arm-none-eabi-gcc" implies the machine.
	Compiler string
	// Flags are further words of gcc's command line, which come after the options above. One
	// that Lutra does not know, and that may change what the code means, gets a warning.
	Flags []string

	// Library makes the unit a member of an archive: it is linked only if it
	// defines a name that the program needs, and never if it defines main. If it
	// cannot be read, that is only a warning.
	Library bool
	// Stub makes the unit's external definitions replace those of the same names in the other
	// units, static ones too. If it has no Compiler, it is compiled with the options of the
	// first unit that has one, and then its own.
	Stub bool
}
