package cfront

import (
	"math"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// convert converts a loaded value as a cast or an assignment does.
func (f *builder) convert(v value, to *ctype) value {
	if v.t == to {
		return v
	}
	result := f.converted(v, to)
	result.source, result.pointee = v.source, f.noteCast(v, to)
	if v.source.First != 0 {
		f.noteSource(result)
	}
	return result
}

func (f *builder) converted(v value, to *ctype) value {
	from := v.t
	switch {
	case to.kind == voidType:
		return value{t: to}
	case from.kind == foreignType || to.kind == foreignType:
		return f.convertForeign(v, to)
	case from.kind == complexType || to.kind == complexType:
		return f.convertComplex(v, to)
	case to.isRecord() && compatible(from, to):
		v.t = to
		return v
	case !from.isScalar() || !to.isScalar(),
		from.kind == floatType && to.kind == pointerType, from.kind == pointerType && to.kind == floatType:
		f.fail("%s cannot be converted to %s", from, describeOther(from, to))
	case to.isBool():
		return value{t: to, op: f.isNonZero(v, 8)}
	case from.isWide() || to.isWide():
		return f.convertWide(v, to)
	}
	return value{t: to, op: f.wrap(to, f.convertOperand(v.op, from, to))}
}

func describeOther(from, to *ctype) string {
	if from.kind == to.kind {
		return to.String() + " of another type"
	}
	return to.String()
}

func (f *builder) convertForeign(v value, to *ctype) value {
	if compatible(v.t, to) {
		v.t = to
		return v
	}
	name := v.t.name
	if to.kind == foreignType {
		name = to.name
	}
	return f.unsupported(name, to)
}

func (f *builder) convertOperand(x icfg.Operand, from, to *ctype) icfg.Operand {
	switch {
	case from.kind != floatType && to.kind != floatType:
		// gcc extends the sign of a pointer.
		return f.resize(x, to.width(), from.signed || from.kind == pointerType)
	case from.kind == to.kind && from.size == to.size:
		return x
	case from.kind == to.kind:
		return f.unaryOp(term.OpFToF, to.width(), x)
	case from.kind == floatType && x.Kind == icfg.Constant:
		if f.describes() && !semantics.RangeOf(to.width(), to.signed, x.Width).Holds(x) {
			f.toInteger(x, to) // for its fault alone
		}
		return saturate(x, to)
	case to.kind == floatType && from.signed:
		return f.unaryOp(term.OpSIToF, to.width(), x)
	case to.kind == floatType:
		return f.unaryOp(term.OpUIToF, to.width(), x)
	}
	return f.truncate(x, to)
}

// saturate converts a floating constant to an integer type as gcc does, which gives the nearest
// value where the machine's instruction would give another.
func saturate(x icfg.Operand, to *ctype) icfg.Operand {
	width, n := to.width(), math.Float64frombits(x.Value)
	if x.Width == 32 {
		n = float64(math.Float32frombits(uint32(x.Value)))
	}
	valueBits := width - uint8(oneIf(to.signed))
	switch limit := math.Ldexp(1, int(valueBits)); {
	case math.IsNaN(n), n < 0 && !to.signed:
		return constant(width, 0)
	case n >= limit:
		return constant(width, term.Mask(valueBits))
	case n >= 0:
		return constant(width, uint64(n))
	default:
		return constant(width, uint64(int64(max(n, -limit))))
	}
}

// wrap reduces x to the precision of t, which matters for a bit-field's type.
func (f *builder) wrap(t *ctype, x icfg.Operand) icfg.Operand {
	if t.bits == 0 {
		return x
	}
	return f.extract(x, 0, t.bits, t.signed)
}

// isNonZero gives 1 or 0, of the given width.
func (f *builder) isNonZero(v value, width uint8) icfg.Operand {
	switch {
	case v.t.kind == foreignType:
		return f.unsupported(v.t.name, f.sized(int64(width/8), false)).op
	case v.t.kind == complexType:
		return f.complexIsNonZero(v, width)
	case !v.t.isScalar():
		f.fail("%s is used where a scalar is needed", v.t)
	case v.t.isWide():
		return f.resize(f.compareWide(notEqual, v, value{t: v.t, wide: &wideBits{}}), width, false)
	case v.t.kind == floatType:
		return f.compareOp(term.OpFNe, width, v.op, constant(v.op.Width, 0))
	}
	return f.compareOp(term.OpNe, width, v.op, constant(v.op.Width, 0))
}

func (f *builder) promote(v value) value { return f.convert(v, f.promoted(v.t)) }

// promoteArgument applies the promotions of an argument that has no prototype.
func (f *builder) promoteArgument(v value) value {
	if v.t.kind == floatType && v.t.size == 4 {
		return f.convert(v, f.double)
	}
	return f.promote(v)
}
