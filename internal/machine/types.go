package machine

import (
	"fmt"
	"strings"
)

// Integer is an integer type.
type Integer struct {
	Name   string // as gcc spells it
	Size   int64
	Signed bool
	suffix string // of a constant that has the type once it is promoted
}

func signedChar() Integer { return Integer{"signed char", 1, true, ""} }
func short() Integer      { return Integer{"short int", 2, true, ""} }
func plainInt() Integer   { return Integer{"int", 4, true, ""} }
func longLong() Integer   { return Integer{"long long int", 8, true, "LL"} }

func (m *Machine) long() Integer { return Integer{"long int", m.PointerSize, true, "L"} }

// IsLong reports whether t is long or unsigned long.
func (t Integer) IsLong() bool { return strings.TrimPrefix(t.suffix, "U") == "L" }

func (t Integer) unsigned() Integer {
	t.Signed, t.Name = false, strings.Replace(strings.Replace(t.Name, "signed", "unsigned", 1), "int", "unsigned int", 1)
	if t.Size >= plainInt().Size {
		t.suffix = "U" + t.suffix
	}
	return t
}

// Wchar returns wchar_t.
func (m *Machine) Wchar() Integer {
	switch {
	case m.ShortWchar:
		return short().unsigned()
	case m.FollowsAAPCS():
		return plainInt().unsigned()
	case m.Family == X86 && m.PointerSize == 4:
		return m.long()
	}
	return plainInt()
}

// integers returns the standard typedefs, by the middle parts of their macros' names.
func (m *Machine) integers() map[string]Integer {
	word, exact32, exact64 := plainInt(), plainInt(), longLong()
	if m.PointerSize == 8 {
		word, exact64 = m.long(), m.long()
	} else if m.Bare {
		exact32 = m.long()
	}
	fast8, fast := signedChar(), word
	if m.Bare {
		fast8, fast = plainInt(), plainInt()
	}
	all := map[string]Integer{
		"SIZE": word.unsigned(), "PTRDIFF": word, "WCHAR": m.Wchar(), "WINT": plainInt().unsigned(), "SIG_ATOMIC": plainInt(),
		"CHAR16": short().unsigned(), "CHAR32": exact32.unsigned(),
	}
	for name, t := range map[string]Integer{
		"INT8": signedChar(), "INT16": short(), "INT32": exact32, "INT64": exact64, "INTMAX": exact64, "INTPTR": word,
		"INT_LEAST8": signedChar(), "INT_LEAST16": short(), "INT_LEAST32": exact32, "INT_LEAST64": exact64,
		"INT_FAST8": fast8, "INT_FAST16": fast, "INT_FAST32": fast, "INT_FAST64": exact64,
	} {
		all[name], all["U"+name] = t, t.unsigned()
	}
	return all
}

// defineLimits defines those of __NAME_MAX__, _MIN__, _WIDTH__ and _C that gcc has for a type.
func (t Integer) defineLimits(d Macros, name string) {
	if strings.HasPrefix(name, "CHAR") {
		return
	}
	prefix, top := "__"+name, "f"
	if t.Signed {
		top = "7"
	}
	d[prefix+"_MAX__"] = "0x" + top + strings.Repeat("f", int(2*t.Size-1)) + t.suffix
	isExact := strings.TrimPrefix(name, "U") == fmt.Sprint("INT", 8*t.Size)
	if !isExact && !strings.HasPrefix(name, "UINT") {
		d.number(prefix+"_WIDTH__", 8*t.Size)
	}
	switch {
	case isExact || strings.HasSuffix(name, "INTMAX"):
		d[prefix+"_C(c)"] = strings.TrimSuffix("c ## "+t.suffix, " ## ")
	case name != "WCHAR" && name != "WINT" && name != "SIG_ATOMIC":
	case t.Signed:
		d[prefix+"_MIN__"] = "(-" + prefix + "_MAX__ - 1)"
	default:
		d[prefix+"_MIN__"] = "0" + t.suffix
	}
}

// floatLimits describes a floating type, as float.h does.
type floatLimits struct {
	digits, maxExponent                     int64 // in base 2
	decimalDigits, roundTrip, max10Exponent int64
	max                                     string // the significand of the greatest value
}

func formats() map[FloatFormat]floatLimits {
	return map[FloatFormat]floatLimits{
		Binary64:  {53, 1024, 15, 17, 308, "0x1.fffffffffffff"},
		X87:       {64, 16384, 18, 21, 4932, "0x1.fffffffffffffffe"},
		Binary128: {113, 16384, 33, 36, 4932, "0x1.ffffffffffffffffffffffffffff"},
	}
}

func (m *Machine) defineFloats(d Macros) {
	floatLimits{24, 128, 6, 9, 38, "0x1.fffffe"}.define(d, "__FLT_", "F")
	formats()[Binary64].define(d, "__DBL_", "")
	formats()[m.LongDouble].define(d, "__LDBL_", "L")
	d["__DECIMAL_DIG__"] = d["__LDBL_DECIMAL_DIG__"]
}

func (f floatLimits) define(d Macros, prefix, suffix string) {
	for name, n := range map[string]int64{"MANT_DIG": f.digits, "DIG": f.decimalDigits, "DECIMAL_DIG": f.roundTrip, "MAX_EXP": f.maxExponent,
		"MAX_10_EXP": f.max10Exponent, "HAS_DENORM": 1, "HAS_INFINITY": 1, "HAS_QUIET_NAN": 1} {
		d.number(prefix+name+"__", n)
	}
	d[prefix+"MIN_EXP__"] = fmt.Sprintf("(%d)", 3-f.maxExponent)
	d[prefix+"MIN_10_EXP__"] = fmt.Sprintf("(%d)", 1-f.max10Exponent)
	d[prefix+"MAX__"] = fmt.Sprintf("%sp%d%s", f.max, f.maxExponent-1, suffix)
	d[prefix+"NORM_MAX__"] = d[prefix+"MAX__"]
	for name, exponent := range map[string]int64{"MIN": 2 - f.maxExponent, "EPSILON": 1 - f.digits, "DENORM_MIN": 3 - f.maxExponent - f.digits} {
		d[prefix+name+"__"] = fmt.Sprintf("0x1p%d%s", exponent, suffix)
	}
}
