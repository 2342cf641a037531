package machine

import (
	"cmp"
	"regexp"
	"strings"
)

type riscv struct{ *Machine }

// riscvExtension matches an extension in a value of -march, and any version after it.
var riscvExtension = regexp.MustCompile(`([zsx][a-z]+|[a-z])(?:\d+(?:p\d+)?)?`)

// riscvExtensions returns the version of each extension that a value of -march has, and
// whether all of them are known.
func riscvExtensions(arch string) (versions map[string]int64, known bool) {
	const ratified = 1_000_000 // version 1.0, as the macros write it
	table := map[string]int64{"i": 2_001_000, "e": 1_009_000, "m": 2_000_000, "a": 2_001_000, "f": 2_002_000, "d": 2_002_000, "c": 2_000_000,
		"zicsr": 2_000_000, "zifencei": 2_000_000, "zba": ratified, "zbb": ratified, "zbc": ratified, "zbs": ratified}
	implied := map[string]string{"g": "i m a f d zicsr zifencei", "d": "d f zicsr", "f": "f zicsr"}
	versions, known = map[string]int64{}, strings.HasPrefix(arch, "rv")
	for _, match := range riscvExtension.FindAllStringSubmatch(strings.TrimPrefix(arch, "rv"), -1) {
		for name := range strings.FieldsSeq(cmp.Or(implied[match[1]], match[1])) {
			versions[name], known = cmp.Or(table[name], ratified), known && table[name] != 0
		}
	}
	return versions, known
}

func (p riscv) define(d Macros) {
	arch, abi := "rv64gc", "lp64d"
	if p.PointerSize == 4 {
		arch, abi = "rv32imac", "ilp32"
	} else if p.Bare {
		arch = "rv64imafdc"
	}
	has, _ := riscvExtensions(cmp.Or(p.value("-march="), arch))
	for name, version := range has {
		d.number("__riscv_"+name, version)
	}
	d.number("__riscv_xlen", 8*p.PointerSize)
	d.Define("__riscv_arch_test __riscv_cmodel_" + cmp.Or(p.value("-mcmodel="), "medlow"))
	d.DefineIf(has["e"] > 0, "__riscv_32e")
	d.DefineIf(has["m"] > 0, "__riscv_mul __riscv_div __riscv_muldiv")
	d.DefineIf(has["a"] > 0, "__riscv_atomic")
	d.DefineIf(has["c"] > 0, "__riscv_compressed")
	d.DefineIf(has["f"] > 0, "__riscv_fdiv __riscv_fsqrt __riscv_flen=32")
	d.DefineIf(has["d"] > 0, "__riscv_flen=64")
	switch abi = cmp.Or(p.value("-mabi="), abi); abi[len(abi)-1] {
	case 'd':
		d.Define("__riscv_float_abi_double")
	case 'f':
		d.Define("__riscv_float_abi_single")
	default:
		d.Define("__riscv_float_abi_soft")
		d.DefineIf(abi == "ilp32e", "__riscv_abi_rve")
	}
	if has["a"] > 0 {
		p.defineAtomics(d, 4, p.PointerSize)
	} else {
		p.defineAtomics(d)
	}
}

func (p riscv) knows(flag string) bool {
	name, value, _ := strings.Cut(flag, "=")
	_, known := riscvExtensions(value)
	return name == "-march" && known || name == "-mcmodel"
}
