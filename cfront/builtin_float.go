package cfront

import (
	"math"
	"math/big"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// floatBuiltin returns how to lower one of gcc's builtins on floats, or nil.
func floatBuiltin(name string) builtinLowering {
	switch name {
	case "isgreater":
		return floatComparison(greater)
	case "isgreaterequal":
		return floatComparison(greaterOrEqual)
	case "isless":
		return floatComparison(less)
	case "islessequal":
		return floatComparison(lessOrEqual)
	case "islessgreater":
		return func(f *builder, use builtinUse) value {
			v := f.operands(use, 2)
			return f.binary(bitOr, f.binary(less, v[0], v[1]), f.binary(greater, v[0], v[1]))
		}
	case "isunordered":
		return func(f *builder, use builtinUse) value {
			v := f.operands(use, 2)
			return f.binary(bitOr, f.isNaN(v[0]), f.isNaN(v[1]))
		}
	case "fpclassify":
		return (*builder).classifyFloat
	}
	for _, suffix := range [...]string{"", "f", "l"} {
		if base, ok := strings.CutSuffix(name, suffix); ok {
			if lower := typedFloatBuiltin(base, suffix); lower != nil {
				return lower
			}
		}
	}
	return nil
}

func floatComparison(o operator) builtinLowering {
	return func(f *builder, use builtinUse) value {
		v := f.operands(use, 2)
		return f.binary(o, v[0], v[1])
	}
}

func typedFloatBuiltin(name, suffix string) builtinLowering {
	typeOf := func(f *builder) *ctype {
		return map[string]*ctype{"": f.double, "f": f.float, "l": f.longDouble}[suffix]
	}
	switch name {
	case "inf", "huge_val":
		return func(f *builder, _ builtinUse) value { return infinity(typeOf(f)) }
	case "nan":
		return func(f *builder, use builtinUse) value {
			if tag := f.operands(use, 1)[0].op; tag.Site == nil || strings.Trim(string(tag.Site.Init), "0\x00") != "" {
				return f.unsupported("a NaN with a payload", typeOf(f))
			}
			return floatValue(typeOf(f), nil)
		}
	case "fabs":
		return func(f *builder, use builtinUse) value {
			return f.changeSign(f.convert(f.operands(use, 1)[0], typeOf(f)), term.OpAnd)
		}
	}
	test := floatTest(name)
	if test == nil {
		return nil
	}
	return func(f *builder, use builtinUse) value { return test(f, f.floatOperand(f.operands(use, 1)[0])) }
}

func floatTest(name string) func(*builder, value) value {
	switch name {
	case "isnan":
		return (*builder).isNaN
	case "isinf":
		return (*builder).isInfinite
	case "isfinite", "finite":
		return (*builder).isFinite
	case "isnormal":
		return (*builder).isNormal
	case "signbit":
		return (*builder).signBit
	case "isinf_sign":
		return func(f *builder, v value) value {
			sign := f.choose(f.signBit(v).op, constant(32, math.MaxUint32), constant(32, 1))
			return value{t: f.int, op: f.choose(f.isInfinite(v).op, sign, constant(32, 0))}
		}
	}
	return nil
}

func (f *builder) floatOperand(v value) value {
	if v.t.kind != floatType {
		return f.convert(v, f.double)
	}
	return v
}

func infinity(t *ctype) value { return floatValue(t, new(big.Float).SetInf(false)) }

func (f *builder) isNaN(v value) value { return f.binary(notEqual, v, v) }

func (f *builder) isInfinite(v value) value {
	return f.compare(equal, f.changeSign(v, term.OpAnd), infinity(v.t))
}

func (f *builder) isFinite(v value) value {
	return f.compare(less, f.changeSign(v, term.OpAnd), infinity(v.t))
}

func (f *builder) isNormal(v value) value {
	exponent := 1 - x87Bias
	if !v.t.isWide() {
		exponent = map[int64]int{4: -126, 8: -1022}[v.t.size]
	}
	least := floatValue(v.t, new(big.Float).SetMantExp(big.NewFloat(1), exponent))
	return f.binary(bitAnd, f.isFinite(v), f.compare(greaterOrEqual, f.changeSign(v, term.OpAnd), least))
}

func (f *builder) signBit(v value) value {
	var top icfg.Operand
	switch {
	case v.wide != nil:
		top = constant(16, v.wide.high)
	case v.t.isWide():
		top = f.loadBytes(v.op, v.offset+8, 16)
	default:
		top = v.op
	}
	return value{t: f.int, op: f.compareOp(term.OpSlt, 32, top, constant(top.Width, 0))}
}

func (f *builder) classifyFloat(use builtinUse) value {
	v := f.operands(use, 6)
	x := f.floatOperand(v[5])
	class := func(i int) icfg.Operand { return f.convert(v[i], f.int).op }
	result := f.choose(f.isNonZero(x, 32), class(3), class(4))
	result = f.choose(f.isNormal(x).op, class(2), result)
	result = f.choose(f.isInfinite(x).op, class(1), result)
	return value{t: f.int, op: f.choose(f.isNaN(x).op, class(0), result)}
}
