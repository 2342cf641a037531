package machine

import (
	"cmp"
	"slices"
	"strings"
)

type aarch64 struct{ *Machine }

// aarch64Features returns the ends of the names of the macros __ARM_FEATURE_* that a value of
// -march or -mcpu adds, and whether all of it is known.
func aarch64Features(value string) (features []string, known bool) {
	const v81 = "CRC32 ATOMICS QRDMX"
	table := map[string]string{
		"armv8-a": "", "generic": "", "armv8.1-a": v81, "armv8.2-a": v81, "cortex-a53": "CRC32", "cortex-a57": "CRC32", "cortex-a72": "CRC32",
		"fp": "", "simd": "", "crc": "CRC32", "lse": "ATOMICS", "crypto": "CRYPTO AES SHA2",
	}
	known = true
	for part := range strings.SplitSeq(value, "+") {
		list, ok := table[part]
		features, known = append(features, strings.Fields(list)...), known && ok
	}
	return features, known
}

func (p aarch64) define(d Macros) {
	d.Define(`__AARCH64EL__ __AARCH64_CMODEL_SMALL__ __ARM_64BIT_STATE __ARM_ALIGN_MAX_PWR=28 __ARM_ALIGN_MAX_STACK_PWR=16 __ARM_ARCH=8 __ARM_ARCH_8A
		__ARM_ARCH_ISA_A64 __ARM_ARCH_PROFILE=65 __ARM_FEATURE_CLZ __ARM_FEATURE_IDIV __ARM_FEATURE_UNALIGNED __ARM_PCS_AAPCS64
		__ARM_SIZEOF_MINIMAL_ENUM=4 __FLT_EVAL_METHOD_C99__=0`)
	d.DefineIf(p.ShortEnums, "__ARM_SIZEOF_MINIMAL_ENUM=1")
	d.number("__ARM_SIZEOF_WCHAR_T", p.Wchar().Size)
	p.defineAtomics(d, 1, 2, 4, 8, 16)
	value := cmp.Or(p.value("-march="), p.value("-mcpu="))
	features, _ := aarch64Features(value)
	for _, feature := range features {
		d.Define("__ARM_FEATURE_" + feature)
	}
	if p.lastOf("-mgeneral-regs-only") == "" {
		d.Define("__ARM_FP=14 __ARM_FEATURE_FMA __ARM_FEATURE_NUMERIC_MAXMIN __ARM_FP16_ARGS __ARM_FP16_FORMAT_IEEE")
		d.DefineIf(strings.Contains(value, "+simd") || slices.Contains(features, "CRYPTO"), "__ARM_NEON")
	}
}

func (p aarch64) knows(flag string) bool {
	name, value, _ := strings.Cut(flag, "=")
	_, known := aarch64Features(value)
	return (name == "-march" || name == "-mcpu") && known || flag == "-mgeneral-regs-only" || flag == "-mcmodel=small"
}
