package machine

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Macros gives the text of each macro, by its name with any parameters.
type Macros map[string]string

// Define defines each word of a list, which is NAME for the text "1", or NAME=text.
func (d Macros) Define(list string) {
	for word := range strings.FieldsSeq(list) {
		name, text, hasText := strings.Cut(word, "=")
		if !hasText {
			text = "1"
		}
		d[name] = text
	}
}

// DefineIf is Define, if a condition holds.
func (d Macros) DefineIf(holds bool, list string) {
	if holds {
		d.Define(list)
	}
}

// Undefine removes each name of a list.
func (d Macros) Undefine(list string) {
	for name := range strings.FieldsSeq(list) {
		delete(d, name)
	}
}

func (d Macros) number(name string, n int64) { d[name] = strconv.FormatInt(n, 10) }

// String spells d as directives, in the order of the names.
func (d Macros) String() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(d)) {
		b.WriteString("#define " + name + " " + d[name] + "\n")
	}
	return b.String()
}

// processor is what a machine's flags say of its instruction set.
type processor interface {
	define(Macros)
	// knows reports whether define takes a flag into account.
	knows(flag string) bool
}

func (m *Machine) processor() processor {
	switch m.Family {
	case ARM:
		return arm{m}
	case AArch64:
		return aarch64{m}
	case RISCV:
		return riscv{m}
	}
	return x86{m}
}

// Macros returns what gcc predefines because of the machine. pic says that the code is
// position-independent.
func (m *Machine) Macros(pic bool) Macros {
	d := m.TypeMacros()
	d.Define(`__ELF__ __CHAR_BIT__=8 __USER_LABEL_PREFIX__= __REGISTER_PREFIX__= __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321
		__ORDER_PDP_ENDIAN__=3412 __BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__ __FLOAT_WORD_ORDER__=__ORDER_LITTLE_ENDIAN__
		__ATOMIC_RELAXED=0 __ATOMIC_CONSUME=1 __ATOMIC_ACQUIRE=2 __ATOMIC_RELEASE=3 __ATOMIC_ACQ_REL=4 __ATOMIC_SEQ_CST=5
		__GCC_ATOMIC_TEST_AND_SET_TRUEVAL __FLT_RADIX__=2 __FLT_EVAL_METHOD__=0 __FLT_EVAL_METHOD_TS_18661_3__=0
		__SIZEOF_SHORT__=2 __SIZEOF_INT__=4 __SIZEOF_LONG_LONG__=8 __SIZEOF_FLOAT__=4 __SIZEOF_DOUBLE__=8 __SIZEOF_WINT_T__=4`)
	d.DefineIf(!m.Bare, "__linux linux __gnu_linux__ __unix__ __unix unix")
	d.DefineIf(m.PointerSize == 8, "_LP64")
	for _, name := range []string{"LONG", "SIZE_T", "PTRDIFF_T"} {
		d.number("__SIZEOF_"+name+"__", m.PointerSize)
	}
	d.number("__SIZEOF_WCHAR_T__", m.Wchar().Size)
	d.number("__SIZEOF_LONG_DOUBLE__", m.LongDoubleSize)
	d.number("__BIGGEST_ALIGNMENT__", m.MaxAlign())
	for name, t := range m.integers() {
		t.defineLimits(d, name)
	}
	for name, t := range map[string]Integer{"SCHAR": signedChar(), "SHRT": short(), "INT": plainInt(), "LONG": m.long(), "LONG_LONG": longLong()} {
		t.defineLimits(d, name)
	}
	m.defineFloats(d)
	m.processor().define(d)
	if pic && m.Family == RISCV {
		d.Undefine("__riscv_cmodel_medlow")
		d.Define("__riscv_cmodel_medany __riscv_cmodel_pic")
	}
	return d
}

// TypeMacros returns the few macros that the embedded headers and the models need.
func (m *Machine) TypeMacros() Macros {
	d := Macros{}
	d.Define("__STDC__ __GNUC__=12 __GNUC_MINOR__=2")
	for name, t := range m.integers() {
		d["__"+name+"_TYPE__"] = t.Name
	}
	d.number("__SIZEOF_POINTER__", m.PointerSize)
	d.number("__LDBL_MANT_DIG__", formats()[m.LongDouble].digits)
	d.DefineIf(m.PointerSize == 8, "__LP64__ __SIZEOF_INT128__=16")
	d.DefineIf(m.UnsignedChar, "__CHAR_UNSIGNED__")
	d.DefineIf(!m.Bare, "__linux__")
	d.DefineIf(m.Family == X86 && m.PointerSize == 8, "__x86_64__")
	d.DefineIf(m.Family == X86 && m.PointerSize == 4, "__i386__ __ILP32__")
	d.DefineIf(m.Family == ARM, "__arm__")
	d.DefineIf(m.Family == AArch64, "__aarch64__")
	d.DefineIf(m.Family == RISCV, "__riscv")
	return d
}

// Withheld returns the macros that gcc predefines for m and that Macros leaves out, unless a
// flag asks for them. They announce vector instructions, and a program that does not find
// them uses plain C, which Lutra can run.
func (m *Machine) Withheld() []string {
	switch {
	case m.Family == X86 && m.PointerSize == 8 && m.lastOf("-mno-sse", "-mno-sse2", "-mgeneral-regs-only") == "":
		return strings.Fields("__MMX__ __SSE__ __SSE2__ __MMX_WITH_SSE__")
	case m.Family == AArch64 && m.lastOf("-mgeneral-regs-only") == "":
		return []string{"__ARM_NEON"}
	}
	return nil
}

// defineAtomics says which sizes of object the processor can compare and swap.
func (m *Machine) defineAtomics(d Macros, sizes ...int64) {
	for _, size := range sizes {
		d[fmt.Sprint("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_", size)] = "1"
	}
	for name, size := range map[string]int64{"BOOL": 1, "CHAR": 1, "SHORT": 2, "CHAR16_T": 2, "INT": 4, "CHAR32_T": 4,
		"WCHAR_T": m.Wchar().Size, "LONG": m.PointerSize, "POINTER": m.PointerSize, "LLONG": 8} {
		const sometimes, always = "1", "2"
		lockFree := sometimes
		if slices.Contains(sizes, size) {
			lockFree = always
		}
		d["__GCC_ATOMIC_"+name+"_LOCK_FREE"] = lockFree
	}
}
