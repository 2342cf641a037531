package machine

import (
	"cmp"
	"slices"
	"strings"
)

// arm is a 32-bit ARM processor. Its macros are those of the ARM C Language Extensions.
type arm struct{ *Machine }

// armTripleFlags returns the flags that the first and the last part of a triple stand for.
func armTripleFlags(first, last string, isBare bool) (flags []string) {
	arch := "armv7-a+fp"
	switch {
	case last == "eabihf":
		arch, flags = "armv4t", []string{"-mfloat-abi=hard"}
	case isBare:
		arch = "armv4t"
	case strings.HasSuffix(last, "eabi"):
		arch = "armv5te"
	default:
		flags = []string{"-mfloat-abi=hard", "-mthumb"}
	}
	parts := armName.FindStringSubmatch(first)
	if parts[1] == "thumb" {
		flags = append(flags, "-mthumb")
	}
	for name := range armArchitectures() {
		if strings.ReplaceAll(name, "-", "") == "arm"+parts[2] && !strings.HasPrefix(arch, name) {
			arch = name
		}
	}
	return append([]string{defaultArch + arch}, flags...)
}

// defaultArch starts a flag, which gcc does not have, for the architecture that holds when
// neither -march nor -mcpu names one.
const defaultArch = "-mdefault-arch="

// armArchitecture describes a value of -march.
type armArchitecture struct {
	macro     string // follows __ARM_ARCH_, and starts with the version
	profile   byte   // 'A', 'R', 'M' or none
	thumb     int64  // the version of the Thumb instruction set
	exclusive int64  // a mask of the sizes that ldrex loads
	features  string
}

func armArchitectures() map[string]armArchitecture {
	const v7 = "CLZ QBIT SAT UNALIGNED"
	return map[string]armArchitecture{
		"armv4t":         {"4T", 0, 1, 0, ""},
		"armv5te":        {"5TE", 0, 1, 0, "CLZ DSP QBIT"},
		"armv5tej":       {"5TEJ", 0, 1, 0, "CLZ DSP QBIT"},
		"armv6-m":        {"6M", 'M', 1, 0, ""},
		"armv6s-m":       {"6M", 'M', 1, 0, ""},
		"armv7-m":        {"7M", 'M', 2, 7, v7 + " IDIV"},
		"armv7e-m":       {"7EM", 'M', 2, 7, v7 + " IDIV DSP SIMD32"},
		"armv8-m.base":   {"8M_BASE", 'M', 1, 7, "IDIV CMSE"},
		"armv8-m.main":   {"8M_MAIN", 'M', 2, 7, v7 + " IDIV CMSE"},
		"armv8.1-m.main": {"8M_MAIN", 'M', 2, 7, v7 + " IDIV CMSE"},
		"armv7-r":        {"7R", 'R', 2, 15, v7 + " DSP SIMD32"},
		"armv7-a":        {"7A", 'A', 2, 15, v7 + " DSP SIMD32"},
		"armv7ve":        {"7A", 'A', 2, 15, v7 + " DSP SIMD32 IDIV"},
		"armv8-a":        {"8A", 'A', 2, 15, v7 + " DSP SIMD32 IDIV"},
	}
}

// armModel returns the value of -march that one of -mcpu stands for, or "".
func armModel(cpu string) string {
	return map[string]string{
		"arm7tdmi": "armv4t", "arm920t": "armv4t", "arm926ej-s": "armv5tej", "arm946e-s": "armv5te",
		"cortex-m0": "armv6-m", "cortex-m0plus": "armv6-m", "cortex-m1": "armv6-m", "cortex-m3": "armv7-m", "cortex-m4": "armv7e-m+fp",
		"cortex-m7": "armv7e-m+fp.dp", "cortex-m23": "armv8-m.base", "cortex-m33": "armv8-m.main+dsp+fp", "cortex-r4": "armv7-r",
		"cortex-r5": "armv7-r+idiv+fp", "cortex-a8": "armv7-a+simd", "cortex-a9": "armv7-a+simd+fp16", "cortex-a7": "armv7ve+simd",
		"cortex-a15": "armv7ve+simd", "cortex-a53": "armv8-a+crc+simd",
	}[cpu]
}

// armFPU describes a value of -mfpu.
type armFPU struct {
	precisions int64 // a mask: 2 for half, 4 for single and 8 for double
	fma, neon  bool
	v8         bool // it has the instructions that ARMv8 added
}

func armFPUs() map[string]armFPU {
	return map[string]armFPU{
		"vfp": {precisions: 12}, "vfpv2": {precisions: 12}, "vfpv3": {precisions: 12}, "vfpv3-d16": {precisions: 12},
		"vfpv4": {precisions: 14, fma: true}, "vfpv4-d16": {precisions: 14, fma: true},
		"fpv4-sp-d16": {precisions: 4, fma: true}, "fpv5-sp-d16": {precisions: 4, fma: true, v8: true}, "fpv5-d16": {precisions: 14, fma: true, v8: true},
		"neon": {precisions: 12, neon: true}, "neon-fp16": {precisions: 14, neon: true}, "neon-vfpv4": {precisions: 14, fma: true, neon: true},
		"neon-fp-armv8": {precisions: 14, fma: true, neon: true, v8: true},
	}
}

// architecture returns the name of the architecture, and the options that follow it after "+".
func (p arm) architecture() (name string, options []string) {
	cpu, cpuOptions, _ := strings.Cut(p.value("-mcpu="), "+")
	for _, choice := range []string{p.value("-march="), armModel(cpu) + "+" + cpuOptions, p.value(defaultArch)} {
		parts := strings.Split(choice, "+")
		if _, known := armArchitectures()[parts[0]]; known {
			return parts[0], parts[1:]
		}
	}
	return "", nil
}

// fpu returns the floating-point unit that -mfpu names, or else that of the architecture.
func (p arm) fpu(arch string, options []string) armFPU {
	if fpu, known := armFPUs()[p.value("-mfpu=")]; known {
		return fpu
	}
	has := func(option string) bool { return slices.Contains(options, option) }
	name := ""
	switch {
	case has("nofp"):
	case has("fp.dp"):
		name = "fpv5-d16"
	case has("simd") && has("fp16"):
		name = "neon-fp16"
	case has("simd"):
		name = cmp.Or(map[string]string{"armv7ve": "neon-vfpv4", "armv8-a": "neon-fp-armv8"}[arch], "neon")
	case has("fp"):
		name = cmp.Or(map[string]string{"armv7e-m": "fpv4-sp-d16", "armv8-m.main": "fpv5-sp-d16", "armv7ve": "vfpv4"}[arch], "vfpv3")
	}
	return armFPUs()[name]
}

func (p arm) define(d Macros) {
	name, options := p.architecture()
	arch := armArchitectures()[name]
	isThumb := arch.profile == 'M' || p.lastOf("-marm", "-mthumb") == "-mthumb"
	isThumb1 := isThumb && arch.thumb == 1
	d.Define("__ARMEL__ __APCS_32__ __ARM_EABI__ __VFP_FP__ __THUMB_INTERWORK__ __ARM_SIZEOF_MINIMAL_ENUM=4")
	d.Define("__ARM_ARCH=" + arch.macro[:1] + " __ARM_ARCH_" + arch.macro + "__")
	d.DefineIf(p.ShortEnums, "__ARM_SIZEOF_MINIMAL_ENUM=1")
	d.DefineIf(p.Bare, "__USES_INITFINI__")
	d.number("__ARM_SIZEOF_WCHAR_T", p.Wchar().Size)
	d.number("__ARM_ARCH_ISA_THUMB", arch.thumb)
	d.DefineIf(arch.profile != 'M', "__ARM_ARCH_ISA_ARM")
	d.DefineIf(!isThumb1, "__ARM_32BIT_STATE")
	d.DefineIf(isThumb, "__thumb__ __THUMBEL__")
	d.DefineIf(isThumb && !isThumb1, "__thumb2__ __ARM_ASM_SYNTAX_UNIFIED__")
	if arch.profile != 0 {
		d.number("__ARM_ARCH_PROFILE", int64(arch.profile))
	}
	if arch.exclusive != 0 {
		d.number("__ARM_FEATURE_LDREX", arch.exclusive)
	}
	p.defineAtomics(d, slices.DeleteFunc([]int64{1, 2, 4, 8}, func(size int64) bool { return arch.exclusive&size == 0 })...)
	for feature := range strings.FieldsSeq(arch.features) {
		d.DefineIf(!isThumb1 || arch.profile == 'M', "__ARM_FEATURE_"+feature)
	}
	has := func(option string) bool { return slices.Contains(options, option) }
	d.DefineIf(has("dsp") && !has("nodsp"), "__ARM_FEATURE_DSP __ARM_FEATURE_SIMD32")
	d.DefineIf(has("crc"), "__ARM_FEATURE_CRC32")
	d.DefineIf(has("idiv") || arch.profile == 'R' && isThumb || d["__ARM_FEATURE_IDIV"] != "", "__ARM_FEATURE_IDIV __ARM_ARCH_EXT_IDIV__")
	d.DefineIf(p.lastOf("-mcmse") != "", "__ARM_FEATURE_CMSE=3")
	if p.lastOf("-munaligned-access", "-mno-unaligned-access") == "-mno-unaligned-access" {
		d.Undefine("__ARM_FEATURE_UNALIGNED")
	}
	p.defineFloatingPoint(d, p.fpu(name, options))
}

func (p arm) defineFloatingPoint(d Macros, fpu armFPU) {
	abi := cmp.Or(p.value("-mfloat-abi="), "soft")
	d.DefineIf(abi == "hard", "__ARM_PCS_VFP")
	d.DefineIf(abi != "hard", "__ARM_PCS")
	if abi == "soft" || fpu.precisions == 0 {
		d.Define("__SOFTFP__")
		return
	}
	d.number("__ARM_FP", fpu.precisions)
	d.DefineIf(fpu.fma, "__ARM_FEATURE_FMA")
	d.DefineIf(fpu.v8 && fpu.neon, "__ARM_FEATURE_NUMERIC_MAXMIN")
	if fpu.neon {
		const double = 8
		d.Define("__ARM_NEON __ARM_NEON__")
		d.number("__ARM_NEON_FP", fpu.precisions&^double)
	}
}

func (p arm) knows(flag string) bool {
	name, value, _ := strings.Cut(flag, "=")
	parts := strings.Split(value, "+")
	for _, option := range parts[1:] {
		if !slices.Contains(strings.Fields("fp fp.dp nofp simd dsp nodsp idiv crc mp sec"), option) {
			return false
		}
	}
	switch name {
	case "-march":
		return armArchitectures()[parts[0]].macro != ""
	case "-mcpu":
		return armModel(parts[0]) != ""
	case "-mfpu":
		return value == "auto" || armFPUs()[value].precisions != 0
	case "-mfloat-abi", "-marm", "-mthumb", "-mcmse", "-munaligned-access", "-mno-unaligned-access":
		return true
	}
	return name+"=" == defaultArch
}
