package ccflags

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/internal/machine"
)

// Options is what a command line says about a unit.
type Options struct {
	Machine *machine.Machine
	// NamesMachine says that the compiler or a flag chose Machine.
	NamesMachine bool
	Standard     Standard
	Headers      Headers
	// Macros are the flags -D and -U, in order.
	Macros []Flag

	// Wraps says that signed overflow is defined.
	Wraps bool
	// GNU89Inline gives every inline function the attribute gnu_inline.
	GNU89Inline      bool
	HiddenVisibility bool
	// Packed gives every struct the attribute packed, and Pack, unless it is 0, is the
	// value that "#pragma pack" starts from.
	Packed bool
	Pack   int
	// UnsignedBitFields makes a bit-field unsigned unless its type is written with "signed".
	UnsignedBitFields bool
	// SingleConstants makes 1.0 a float.
	SingleConstants bool
	Trigraphs       bool

	// Warnings name the flags whose meaning may be lost.
	Warnings []string

	target       string
	machineFlags []string
	features     map[string]bool // the last word of each flag -f or -fno-
	optimisation string          // what follows -O
	pic          string          // the last of -fpic, -fno-pie and their kin
	implied      machine.Macros  // by flags that do nothing else
	native       []string        // flags that a native build takes as they are
}

// Read works out what flags mean to a compiler, which may be empty. triple, unless it is empty,
// takes the place of the machine that the compiler's name or --target implies. fallback is the
// machine if none of them names one.
func Read(compiler Compiler, flags []Flag, triple, fallback string) (*Options, error) {
	o := &Options{}
	o.Standard, _ = standardNamed("gnu17")
	for _, f := range flags {
		if !o.take(f) && !isHarmless(f.Name) {
			o.warnOfUnknown(strings.Join(Words([]Flag{f}), " "))
		}
	}
	if err := o.chooseMachine(compiler, triple, fallback); err != nil {
		return nil, err
	}
	o.Wraps = o.has("wrapv", false)
	o.GNU89Inline = o.has("gnu89-inline", o.Standard.Year < 1999)
	o.Packed, o.SingleConstants = o.has("pack-struct", false), o.has("single-precision-constant", false)
	o.UnsignedBitFields = o.has("unsigned-bitfields", false)
	o.Trigraphs = o.Trigraphs || o.Standard.Strict && o.Standard.version != "202311L"
	if o.has("openmp", false) || o.has("openacc", false) {
		o.Warnings = append(o.Warnings, "the pragmas of OpenMP and OpenACC are ignored, so their code runs in one thread")
	}
	return o, nil
}

// ForModels returns the options of Lutra's own C on a machine. That is written for a signed
// char, and like any installed library it does not depend on the program's flags.
func ForModels(m machine.Machine) *Options {
	m.UnsignedChar, m.ShortEnums, m.ShortWchar = false, false, false
	standard, _ := standardNamed("gnu17")
	return &Options{Machine: &m, Standard: standard}
}

func (o *Options) warnOfUnknown(flag string) {
	o.Warnings = append(o.Warnings, "the compiler's flag "+flag+" is ignored, though it may change what the code means")
}

// has returns the last word on a feature, or else its default.
func (o *Options) has(feature string, byDefault bool) bool {
	if on, given := o.features[feature]; given {
		return on
	}
	return byDefault
}

func (o *Options) set(on bool, features ...string) {
	for _, name := range features {
		o.features[name] = on
	}
}

func (o *Options) chooseMachine(compiler Compiler, triple, fallback string) (err error) {
	own := cmp.Or(o.target, compiler.Triple())
	o.NamesMachine = compiler != "" || own != "" || slices.Contains(o.machineFlags, "-m32") || slices.Contains(o.machineFlags, "-m64") ||
		slices.ContainsFunc(o.machineFlags, func(flag string) bool { return strings.HasPrefix(flag, "-march=rv") })
	isMicrosoft := o.has(MicrosoftMark, false)
	if isMicrosoft && strings.Contains(own, "windows") {
		own = ""
	}
	if compiler != "" {
		fallback = machine.Default
	}
	if o.Machine, err = machine.New(cmp.Or(triple, own, fallback), o.machineFlags...); err != nil {
		return err
	}
	m := o.Machine
	if named, err := machine.New(own, o.machineFlags...); own != "" && (err != nil || named.Triple() != m.Triple()) {
		o.Warnings = append(o.Warnings, fmt.Sprintf("it is built for %s, and is read for %s as asked", own, m.Triple()))
	} else if isMicrosoft && own == "" {
		o.Warnings = append(o.Warnings, fmt.Sprintf("it is built for Windows, and is read for %s: long has %d bytes, and _WIN32 is not defined", m.Triple(), m.PointerSize))
	}
	for _, flag := range m.Unknown() {
		o.warnOfUnknown(flag)
	}
	// Unlike gcc, clang has no short enums by default.
	m.ShortEnums = o.has("short-enums", m.ShortEnums && !compiler.isClang())
	m.UnsignedChar, m.ShortWchar = o.has("unsigned-char", m.UnsignedChar), o.has("short-wchar", false)
	return nil
}

// take notes what a flag means, and reports whether it is understood.
func (o *Options) take(f Flag) bool {
	if o.features == nil {
		o.features, o.implied = map[string]bool{}, machine.Macros{}
	}
	if name, value, on, ok := feature(f.Name); ok {
		return o.takeFeature(name, value, on)
	}
	switch name := f.Name; {
	case name == "-D" || name == "-U":
		o.Macros = append(o.Macros, f)
	case name == "--target":
		o.target = f.Value
	case name == "-ansi":
		return o.take(Flag{Name: "-std=c90"})
	case strings.HasPrefix(name, "-std="):
		standard, ok := standardNamed(name[len("-std="):])
		if ok {
			o.Standard, o.native = standard, append(o.native, strings.NewReplacer("23", "2x", "iso9899:2024", "c2x").Replace(name))
		}
		return ok
	case name == "-trigraphs":
		o.Trigraphs, o.native = true, append(o.native, name)
	case name == "-pthread":
		o.implied.Define("_REENTRANT")
	case name == MicrosoftMark:
		o.set(true, name)
	case strings.HasPrefix(name, "-O"):
		o.optimisation = cmp.Or(name[len("-O"):], "1")
	case strings.HasPrefix(name, "-m") && name != "-mllvm":
		o.machineFlags = append(o.machineFlags, name)
	default:
		return o.Headers.take(f)
	}
	return true
}

// takeFeature is take for a flag that starts with -f.
func (o *Options) takeFeature(name, value string, on bool) bool {
	switch name {
	case "pack-struct":
		if value == "" {
			o.set(on, name)
			return true
		}
		n, err := strconv.Atoi(value)
		if err != nil || !slices.Contains([]int{1, 2, 4, 8, 16}, n) {
			return false
		}
		o.Pack = n
	case "signed-char", "signed-bitfields":
		o.set(!on, "un"+name)
	case "strict-overflow":
		o.set(!on, "wrapv")
	case "hosted":
		o.set(!on, "freestanding")
	case "unsigned-char", "unsigned-bitfields", "short-enums", "short-wchar", "single-precision-constant", "wrapv", "gnu89-inline", "asm",
		"freestanding", "inline", "openmp", "openacc", "exceptions", "rounding-math", "signaling-nans":
		o.set(on, name)
	case "visibility":
		o.HiddenVisibility = value == "hidden" || value == "internal"
	case "input-charset", "exec-charset":
		return strings.EqualFold(strings.ReplaceAll(value, "-", ""), "utf8")
	case "trapv", "ms-extensions", "plan9-extensions":
		return !on
	default:
		return o.takeMacroFeature(name, value, on)
	}
	return true
}

// PlainNames returns the keywords of GNU C that are ordinary names in the unit's dialect.
func (o *Options) PlainNames() []string {
	var names []string
	hasGNUKeywords := o.has("asm", !o.Standard.Strict)
	if !hasGNUKeywords {
		names = append(names, "asm")
	}
	if !hasGNUKeywords && o.Standard.Year < 2023 {
		names = append(names, "typeof")
	}
	if o.Standard.Year < 1999 {
		names = append(names, "restrict")
	}
	if o.Standard.Year < 1999 && !hasGNUKeywords {
		names = append(names, "inline")
	}
	return names
}

// Native returns flags with which gcc or clang gives the unit the same meaning, whatever the
// working directory. Flags that optimise or instrument are replaced by their macros.
func (o *Options) Native() []string {
	words := slices.Concat(o.native, o.machineFlags)
	for _, name := range []string{"unsigned-char", "unsigned-bitfields", "short-enums", "short-wchar", "pack-struct",
		"single-precision-constant", "wrapv", "gnu89-inline", "freestanding"} {
		if o.has(name, false) {
			words = append(words, "-f"+name)
		}
	}
	if !o.has("asm", true) {
		words = append(words, "-fno-asm")
	}
	if o.Pack != 0 {
		words = append(words, fmt.Sprint("-fpack-struct=", o.Pack))
	}
	return slices.Concat(words, o.nativeMacros(), Words(o.Macros), o.Headers.native())
}
