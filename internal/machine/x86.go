package machine

import (
	"cmp"
	"slices"
	"strings"
)

type x86 struct{ *Machine }

func (m *Machine) chooseX86Layout() {
	m.LongDouble = X87
	if m.PointerSize == 4 && m.lastOf("-malign-double", "-mno-align-double") != "-malign-double" {
		m.Align64 = 4
	}
	if m.PointerSize == 4 && m.lastOf("-m96bit-long-double", "-m128bit-long-double") != "-m128bit-long-double" {
		m.LongDoubleSize, m.LongDoubleAlign = 12, 4
	}
	switch m.lastOf("-mlong-double-64", "-mlong-double-80", "-mlong-double-128") {
	case "-mlong-double-64":
		m.LongDouble, m.LongDoubleSize, m.LongDoubleAlign = Binary64, 8, m.Align64
	case "-mlong-double-128":
		m.LongDouble, m.LongDoubleSize, m.LongDoubleAlign = Binary128, 16, 16
	}
}

// x86Extension returns the extensions that one needs, and whether it is known.
func x86Extension(name string) (needs []string, known bool) {
	const list = `mmx fxsr sse sse2:sse sse3:sse2 ssse3:sse3 sse4.1:ssse3 sse4.2:sse4.1 sse4a:sse3 avx:sse4.2,xsave avx2:avx fma:avx f16c:avx
		avx512f:avx2 avx512cd:avx512f avx512dq:avx512f avx512bw:avx512f avx512vl:avx512f avx512vbmi:avx512bw aes:sse2 pclmul:sse2 sha:sse2
		xsave xsaveopt:xsave popcnt crc32 lzcnt abm bmi bmi2 adx movbe rdrnd rdseed prfchw fsgsbase cx16 sahf`
	for entry := range strings.FieldsSeq(list) {
		if extension, needs, _ := strings.Cut(entry, ":"); extension == name {
			return strings.Fields(strings.ReplaceAll(needs, ",", " ")), true
		}
	}
	return nil, false
}

// x86Model returns the names that the macros give to a value of -march, and its extensions.
func x86Model(arch string) (names, extensions string, known bool) {
	const (
		v1          = "mmx fxsr sse2"
		v2          = v1 + " sse4.2 cx16 sahf"
		v3          = v2 + " avx2 bmi bmi2 f16c fma lzcnt movbe"
		sandyBridge = v2 + " pclmul avx xsaveopt"
		ivyBridge   = sandyBridge + " f16c fsgsbase rdrnd"
		haswell     = ivyBridge + " " + v3
	)
	model, known := map[string][2]string{
		"i586": {"i586 pentium"}, "i686": {"i686 pentiumpro"}, "pentium4": {"pentium4", v1},
		"x86-64": {"k8", v1}, "x86-64-v2": {"k8", v2}, "x86-64-v3": {"k8", v3}, "x86-64-v4": {"k8", v3 + " avx512bw avx512cd avx512dq avx512vl"},
		"nocona": {"nocona", v1 + " sse3 cx16"}, "core2": {"core2", v1 + " ssse3 cx16 sahf"},
		"nehalem": {"corei7 nehalem", v2}, "corei7": {"corei7 nehalem", v2}, "westmere": {"corei7 nehalem", v2 + " pclmul"},
		"sandybridge": {"corei7_avx sandybridge", sandyBridge}, "ivybridge": {"corei7_avx sandybridge", ivyBridge},
		"haswell": {"core_avx2 haswell", haswell}, "broadwell": {"core_avx2 haswell", haswell + " adx prfchw rdseed"},
	}[arch]
	return model[0], model[1], known
}

// extensionSet holds the extensions that flags have turned on or off.
type extensionSet map[string]bool

func (s extensionSet) enable(names ...string) {
	for _, name := range names {
		s[name] = true
		needs, _ := x86Extension(name)
		s.enable(needs...)
	}
}

func (s extensionSet) disable(names ...string) {
	for _, name := range names {
		s[name] = false
		for other, on := range s {
			if needs, _ := x86Extension(other); on && slices.Contains(needs, name) {
				s.disable(other)
			}
		}
	}
}

// extensions applies the flags to those of the model. A flag for one extension outranks -march
// wherever it stands.
func (p x86) extensions(ofModel string) extensionSet {
	s := extensionSet{}
	s.enable(strings.Fields(ofModel)...)
	for _, flag := range p.flags {
		name, off := strings.CutPrefix(strings.TrimPrefix(flag, "-m"), "no-")
		switch _, known := x86Extension(name); {
		case name == "general-regs-only":
			s.disable("mmx", "sse")
		case name == "sse4" && off:
			s.disable("sse4.1")
		case name == "sse4":
			s.enable("sse4.2")
		case known && off:
			s.disable(name)
		case known:
			s.enable(name)
		}
	}
	// These come with another unless they are turned off, but it does not need them.
	for _, pair := range [][2]string{{"sse", "mmx"}, {"sse4.2", "popcnt"}, {"sse4.2", "crc32"}, {"abm", "popcnt"}, {"abm", "lzcnt"}} {
		if _, chosen := s[pair[1]]; s[pair[0]] && !chosen {
			s.enable(pair[1])
		}
	}
	return s
}

func (p x86) define(d Macros) {
	is64, base := p.PointerSize == 8, "i686"
	if is64 {
		base = "x86-64"
		d.Define("__x86_64 __amd64 __amd64__ __code_model_" + cmp.Or(p.value("-mcmodel="), "small") + "__")
	} else {
		d.Define("__i386 i386 _ILP32 __LAHF_SAHF__ __code_model_32__")
	}
	names, ofModel, known := x86Model(p.value("-march="))
	if !known {
		names, ofModel, _ = x86Model(base)
	}
	for name := range strings.FieldsSeq(names) {
		d.Define("__" + name + " __" + name + "__")
	}
	s := p.extensions(ofModel)
	for name, on := range s {
		d.DefineIf(on && name != "cx16", "__"+strings.NewReplacer(".", "_", "SAHF", "LAHF_SAHF").Replace(strings.ToUpper(name))+"__")
	}
	usesSSE := is64 || p.value("-mfpmath=") == "sse"
	d.DefineIf(usesSSE && s["sse"], "__SSE_MATH__")
	d.DefineIf(usesSSE && s["sse2"], "__SSE2_MATH__")
	d.DefineIf(is64 && s["sse2"], "__MMX_WITH_SSE__")
	d.DefineIf(p.lastOf("-msoft-float", "-mno-80387", "-mgeneral-regs-only") != "", "_SOFT_FLOAT")
	d.DefineIf(p.LongDouble == Binary64, "__LONG_DOUBLE_64__")
	d.DefineIf(p.LongDouble == Binary128, "__LONG_DOUBLE_128__")
	d.DefineIf(s["avx"], "__BIGGEST_ALIGNMENT__=32")
	d.DefineIf(s["avx512f"], "__BIGGEST_ALIGNMENT__=64")
	d.DefineIf(is64 && s["cx16"], "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_16")
	p.defineAtomics(d, 1, 2, 4, 8)
	if !s["sse3"] && p.lastOf("-mmmx", "-msse", "-msse2", "-maes", "-mpclmul", "-msha") == "" {
		d.Undefine(strings.Join(p.Withheld(), " "))
	}
}

func (p x86) knows(flag string) bool {
	if arch, ok := strings.CutPrefix(flag, "-march="); ok {
		_, _, known := x86Model(arch)
		return known
	}
	name := strings.TrimPrefix(strings.TrimPrefix(flag, "-m"), "no-")
	_, known := x86Extension(name)
	return known || strings.HasPrefix(name, "cmodel=") ||
		slices.Contains([]string{"-msse4", "-mno-sse4", "-mgeneral-regs-only", "-mfpmath=sse", "-msoft-float", "-mno-80387", "-mno-3dnow"}, flag)
}
