// Package machine describes the machines that Lutra reads C for: the sizes and signs of
// their types, and the macros that gcc 12 predefines for them. All are little-endian.
//
// A [Machine] starts from its triple, and gcc's -m flags then adjust it. The facts are held
// to those of Debian's compilers by the tests of package cfront.
package machine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Family is an instruction set, in all its widths.
type Family uint8

// The families.
const (
	X86 Family = iota
	ARM
	AArch64
	RISCV
)

// FloatFormat is the encoding of long double.
type FloatFormat uint8

// The formats.
const (
	X87       FloatFormat = iota // 80 bits, padded
	Binary64                     // as double
	Binary128                    // IEEE 754's quadruple precision
)

// Machine is a target of the compiler.
type Machine struct {
	Family Family
	// PointerSize is the size of pointers and of long: 4 or 8.
	PointerSize int64
	// Bare says that there is no operating system. The integer typedefs are then newlib's.
	Bare bool
	Scalars

	// These may differ between the units of one program.
	UnsignedChar bool
	ShortEnums   bool // an enum has the smallest type that holds its values
	ShortWchar   bool // wchar_t is unsigned short

	flags []string // the -m flags, from the first to the last
}

// Scalars is what all the units of a program must agree on, besides the triple.
type Scalars struct {
	// Align64 is the alignment of long long and double in a struct.
	Align64 int64
	// LongDouble is the format of long double, and the next two are its size and alignment.
	LongDouble                      FloatFormat
	LongDoubleSize, LongDoubleAlign int64
}

// Default is the triple of a program that names none.
const Default = "x86_64-linux-gnu"

// Triples lists the machines, by the names that [Machine.Triple] gives.
func Triples() []string {
	return []string{Default, "i686-linux-gnu", "aarch64-linux-gnu", "arm-linux-gnueabihf", "arm-none-eabi",
		"riscv32-unknown-elf", "riscv64-unknown-elf", "riscv64-linux-gnu"}
}

// Triple names m as gcc does.
func (m *Machine) Triple() string {
	system := "-linux-gnu"
	switch {
	case m.Family == ARM && m.Bare:
		return "arm-none-eabi"
	case m.Family == ARM:
		return "arm-linux-gnueabihf"
	case m.Bare:
		system = "-unknown-elf"
	}
	switch {
	case m.Family == AArch64:
		return "aarch64" + system
	case m.Family == RISCV:
		return fmt.Sprintf("riscv%d%s", 8*m.PointerSize, system)
	case m.PointerSize == 4:
		return "i686" + system
	}
	return "x86_64" + system
}

// FollowsAAPCS reports whether m follows one of ARM's procedure call standards, under which
// wchar_t is unsigned and a bit-field with no name aligns its struct.
func (m *Machine) FollowsAAPCS() bool { return m.Family == ARM || m.Family == AArch64 }

// LastArgumentFirst reports whether gcc evaluates the arguments of a call from right to left.
func (m *Machine) LastArgumentFirst() bool { return m.Family == X86 }

// MaxAlign is the alignment that the attribute aligned gives when it has no argument.
func (m *Machine) MaxAlign() int64 {
	if m.Family == ARM {
		return 8
	}
	return 16
}

// The first parts of triples.
var (
	x86Name       = regexp.MustCompile(`^i[3-6]86$`)
	armName       = regexp.MustCompile(`^(arm|thumb)(v\d[a-z.\d]*)?$`)
	bigEndianName = regexp.MustCompile(`^((arm|thumb).*eb.*|armv\db|.*_be|riscv\d+be|mips(64)?|(powerpc|ppc)(64)?|s390x?|sparc.*|m68k|hppa.*|or1k|microblaze)$`)
	otherName     = regexp.MustCompile(`^(mips.*|powerpc.*|ppc.*|avr(32)?|msp430|xtensa|loongarch\d+|wasm\d+|sh\d?|alpha|ia64|arc|nios2|rl78|rx|bpf|tricore|pic\d+|xc\d+)$`)
)

// IsTriple reports whether a name, such as the start of a cross compiler's, is that of some
// machine, which need not be one that Lutra has.
func IsTriple(name string) bool {
	parts := strings.Split(name, "-")
	if _, _, known := processorNamed(parts[0]); known && len(parts) > 1 || bigEndianName.MatchString(parts[0]) || otherName.MatchString(parts[0]) {
		return true
	}
	return slices.ContainsFunc(parts[1:], func(part string) bool {
		return slices.Contains([]string{"linux", "elf", "eabi", "none", "unknown"}, part)
	})
}

func processorNamed(name string) (family Family, pointerSize int64, known bool) {
	switch {
	case name == "x86_64" || name == "amd64":
		return X86, 8, true
	case x86Name.MatchString(name):
		return X86, 4, true
	case name == "aarch64" || name == "arm64":
		return AArch64, 8, true
	case armName.MatchString(name):
		return ARM, 4, true
	case name == "riscv64":
		return RISCV, 8, true
	case name == "riscv32" || name == "riscv":
		return RISCV, 4, true
	}
	return 0, 0, false
}

// New returns the machine that a triple names, as the given -m flags adjust it. The triple
// may have a vendor, and clang's spellings such as thumbv7em-none-eabi serve too.
func New(triple string, flags ...string) (*Machine, error) {
	parts := strings.Split(triple, "-")
	if bigEndianName.MatchString(parts[0]) {
		return nil, fmt.Errorf("%s is big-endian, and Lutra reads C only for little-endian machines", triple)
	}
	family, pointerSize, known := processorNamed(parts[0])
	last := parts[len(parts)-1]
	isLinux := slices.Contains(parts, "linux") &&
		slices.Contains([]string{"linux", "gnu", "gnueabi", "gnueabihf", "musl", "musleabi", "musleabihf"}, last)
	isBare := !slices.Contains(parts, "linux") && slices.Contains([]string{"elf", "eabi", "eabihf"}, last)
	m := &Machine{Family: family, PointerSize: pointerSize, Bare: isBare}
	if !known || !isLinux && !isBare || !slices.Contains(Triples(), m.Triple()) {
		return nil, fmt.Errorf("%s is not a machine that Lutra knows; those are %s", triple, strings.Join(Triples(), ", "))
	}
	if family == ARM {
		m.flags = armTripleFlags(parts[0], last, isBare)
	}
	m.flags = append(m.flags, flags...)
	if err := m.chooseWidth(); err != nil {
		return nil, err
	}
	return m, m.chooseLayout()
}

// value returns what follows the last flag that starts with prefix, or "".
func (m *Machine) value(prefix string) string {
	for _, flag := range slices.Backward(m.flags) {
		if value, ok := strings.CutPrefix(flag, prefix); ok {
			return value
		}
	}
	return ""
}

// lastOf returns the last given of some flags that override each other, or "".
func (m *Machine) lastOf(choices ...string) string {
	for _, flag := range slices.Backward(m.flags) {
		if slices.Contains(choices, flag) {
			return flag
		}
	}
	return ""
}

func unsupported(flag string) error { return fmt.Errorf("%s is not supported", flag) }

func (m *Machine) chooseWidth() error {
	if m.lastOf("-mbig-endian", "-mlittle-endian") == "-mbig-endian" {
		return errors.New("-mbig-endian is not supported: Lutra reads C only for little-endian machines")
	}
	flag := m.lastOf("-m16", "-m32", "-mx32", "-m64")
	switch arch := m.value("-march="); {
	case flag == "-m16" || flag == "-mx32":
		return unsupported(flag)
	case flag != "" && m.Family != X86:
		return fmt.Errorf("%s is for x86, and the machine is %s", flag, m.Triple())
	case flag == "-m32" || m.Family == RISCV && strings.HasPrefix(arch, "rv32"):
		m.PointerSize = 4
	case flag == "-m64" || m.Family == RISCV && strings.HasPrefix(arch, "rv64"):
		m.PointerSize = 8
	case m.Family == X86 && (strings.HasPrefix(arch, "armv") || strings.HasPrefix(arch, "rv") || strings.HasPrefix(m.value("-mcpu="), "cortex")):
		return fmt.Errorf("the flags name a processor that is not x86, and the machine is %s; name the machine with lutra.Triple", m.Triple())
	}
	if !slices.Contains(Triples(), m.Triple()) {
		return unsupported(m.Triple())
	}
	return nil
}

func (m *Machine) chooseLayout() error {
	m.Align64, m.UnsignedChar = 8, m.Family != X86
	m.LongDouble, m.LongDoubleSize, m.LongDoubleAlign = Binary128, 16, 16
	abi := m.value("-mabi=")
	var abis []string
	switch m.Family {
	case X86:
		abis = []string{"sysv"}
		m.chooseX86Layout()
	case ARM:
		abis = []string{"aapcs", "aapcs-linux"}
		m.ShortEnums = abi == "aapcs" || abi == "" && m.Bare
		m.LongDouble, m.LongDoubleSize, m.LongDoubleAlign = Binary64, 8, 8
	case AArch64:
		abis = []string{"lp64"}
	case RISCV:
		abis = []string{"lp64", "lp64f", "lp64d"}
		if m.PointerSize == 4 {
			abis = []string{"ilp32", "ilp32e", "ilp32f", "ilp32d"}
		}
	}
	switch boundary := m.value("-mstructure-size-boundary="); {
	case abi != "" && !slices.Contains(abis, abi):
		return fmt.Errorf("-mabi=%s is not supported for %s", abi, m.Triple())
	case boundary != "" && boundary != "8":
		return unsupported("-mstructure-size-boundary=" + boundary)
	case m.lastOf("-mms-bitfields", "-mno-ms-bitfields") == "-mms-bitfields":
		return unsupported("-mms-bitfields")
	}
	return nil
}

// isLayoutFlag reports whether chooseWidth or chooseLayout reads a flag.
func isLayoutFlag(flag string) bool {
	name, _, _ := strings.Cut(flag, "=")
	return slices.Contains([]string{"-m16", "-m32", "-mx32", "-m64", "-mbig-endian", "-mlittle-endian", "-mabi", "-mstructure-size-boundary",
		"-mms-bitfields", "-mno-ms-bitfields", "-malign-double", "-mno-align-double", "-m96bit-long-double", "-m128bit-long-double",
		"-mlong-double-64", "-mlong-double-80", "-mlong-double-128"}, name)
}

// Unknown returns the flags of m whose meaning Lutra does not know, or not in full.
func (m *Machine) Unknown() []string {
	processor := m.processor()
	return slices.DeleteFunc(slices.Clone(m.flags), func(flag string) bool {
		return isLayoutFlag(flag) || isHarmless(flag) || processor.knows(flag)
	})
}

// isHarmless reports whether an -m flag only chooses among instructions of the same effect.
func isHarmless(flag string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(flag, "-m"), "no-"), "=")
	return slices.Contains(strings.Fields(`tune red-zone omit-leaf-frame-pointer stackrealign preferred-stack-boundary
		incoming-stack-boundary regparm fentry record-mcount nop-mcount indirect-branch indirect-branch-register
		indirect-branch-cs-prefix function-return harden-sls retpoline tls-dialect tls-direct-seg-refs tp asm vzeroupper
		prefer-vector-width accumulate-outgoing-args skip-rax-setup stack-protector-guard stack-protector-guard-reg
		stack-protector-guard-offset stack-protector-guard-symbol inline-all-stringops fp-ret-in-387 ieee-fp align-data
		thumb-interwork long-calls apcs-frame sched-prolog pure-code slow-flash-data word-relocations poke-function-name
		single-pic-base pic-register pic-data-is-text-relative fix-cortex-m3-ldrd fix-cortex-a53-835769 fix-cortex-a53-843419
		outline-atomics strict-align relax save-restore small-data-limit explicit-relocs riscv-attribute shorten-memrefs plt`), name)
}
