package cfront

import (
	"math"
	"math/big"
	"strings"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/machine"
	"github.com/lutra/lutra/solve/term"
)

// gcc's builtins on floating and complex numbers.

func (table builtinTable) addFloat() {
	table.add("isgreater", floatComparison(greater))
	table.add("isgreaterequal", floatComparison(greaterOrEqual))
	table.add("isless", floatComparison(less))
	table.add("islessequal", floatComparison(lessOrEqual))
	table.add("islessgreater", func(f *builder, use builtinUse) value {
		v := f.operands(use, 2)
		return f.binary(bitOr, f.binary(less, v[0], v[1]), f.binary(greater, v[0], v[1]))
	})
	table.add("isunordered", func(f *builder, use builtinUse) value {
		v := f.operands(use, 2)
		return f.binary(bitOr, f.isNaN(v[0]), f.isNaN(v[1]))
	})
	table.add("fpclassify", (*builder).classifyFloat)
	table.add("complex", func(f *builder, use builtinUse) value {
		v := f.operands(use, 2)
		if v[0].t.kind != floatType {
			return f.unsupported(use.name+" of this type", f.complexOf(v[0].t))
		}
		return f.complexValue(f.copyOf(v[0]), f.copyOf(f.convert(v[1], v[0].t)))
	})
	for suffix, typeOf := range map[string]floatChoice{
		"":  func(f *builder) *ctype { return f.double },
		"f": func(f *builder) *ctype { return f.float },
		"l": func(f *builder) *ctype { return f.longDouble },
	} {
		table.addTypedFloat(suffix, typeOf)
	}
	// These take any floating type, and so replace the ones for double.
	for name, test := range map[string]floatFunction{
		"isnan": (*builder).isNaN, "isinf": (*builder).isInfinite, "isfinite": (*builder).isFinite,
		"isnormal": (*builder).isNormal, "signbit": (*builder).signAsExtracted, "isinf_sign": (*builder).signOfInfinity,
	} {
		table.add(name, func(f *builder, use builtinUse) value { return test(f, f.floatOperand(f.operands(use, 1)[0])) })
	}
}

type (
	floatChoice   func(*builder) *ctype
	floatFunction func(*builder, value) value
)

func floatComparison(o operator) builtinLowering {
	return func(f *builder, use builtinUse) value {
		v := f.operands(use, 2)
		return f.binary(o, v[0], v[1])
	}
}

// addTypedFloat adds the builtins whose suffix fixes a type.
func (table builtinTable) addTypedFloat(suffix string, typeOf floatChoice) {
	add := func(name string, lower builtinLowering) {
		table.add(name+suffix, func(f *builder, use builtinUse) value {
			if t := typeOf(f); t.kind == foreignType {
				return f.unsupported(t.name, t)
			}
			return lower(f, use)
		})
	}
	huge := func(f *builder, _ builtinUse) value { return infinity(typeOf(f)) }
	add("inf", huge)
	add("huge_val", huge)
	add("nan", func(f *builder, use builtinUse) value {
		f.needArguments(use, 1)
		if tag, ok := use.args[0].(*syntax.String); !ok || strings.Trim(strings.Join(tag.Parts, ""), `"0`) != "" {
			return f.unsupported("a NaN with a payload", typeOf(f))
		}
		return floatValue(typeOf(f), nil)
	})
	for name, apply := range map[string]floatFunction{
		"fabs":  func(f *builder, v value) value { return f.changeSign(v, term.OpAnd) },
		"isnan": (*builder).isNaN, "isinf": (*builder).isInfinite, "finite": (*builder).isFinite, "signbit": (*builder).signAsExtracted,
	} {
		add(name, func(f *builder, use builtinUse) value { return apply(f, f.convert(f.operands(use, 1)[0], typeOf(f))) })
	}
	for name, apply := range map[string]floatFunction{
		"creal": func(f *builder, v value) value { return f.complexPart(v, false) },
		"cimag": func(f *builder, v value) value { return f.complexPart(v, true) },
		"conj":  (*builder).conjugate,
	} {
		add(name, func(f *builder, use builtinUse) value {
			return apply(f, f.convert(f.operands(use, 1)[0], f.complexOf(typeOf(f))))
		})
	}
}

func (f *builder) signOfInfinity(v value) value {
	sign := f.choose(f.signBit(v).op, constant(32, math.MaxUint32), constant(32, 1))
	return value{t: f.int, op: f.choose(f.isInfinite(v).op, sign, constant(32, 0))}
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
		top = f.loadBytes(v, 8, 16)
	default:
		top = v.op
	}
	return value{t: f.int, op: f.compareOp(term.OpSlt, 32, top, constant(top.Width, 0))}
}

// signAsExtracted is signbit. On x86-64, gcc leaves the bit where its instructions put it.
func (f *builder) signAsExtracted(v value) value {
	const inFloat, inX87Status = 1 << 31, 0x200
	sign := f.signBit(v)
	if v.isConstant() || f.linker.machine.Family != machine.X86 || f.pointerSize != 8 || v.t.size == 8 {
		return sign
	}
	bit := constant(32, inFloat)
	if v.t.isWide() {
		bit = constant(32, inX87Status)
	}
	return value{t: f.int, op: f.choose(sign.op, bit, constant(32, 0))}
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
