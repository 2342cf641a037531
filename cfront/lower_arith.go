package cfront

import (
	"cmp"
	"math/bits"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// operator is one of C's binary operators that evaluates both operands.
type operator uint8

const (
	add operator = iota
	subtract
	multiply
	divide
	remainder
	bitAnd
	bitOr
	bitXor
	shiftLeft
	shiftRight
	equal
	notEqual
	less
	lessOrEqual
	greater
	greaterOrEqual
)

func (o operator) compares() bool {
	return o == equal || o == notEqual || o == less || o == lessOrEqual || o == greater || o == greaterOrEqual
}

// mayOverflow reports whether a signed result of o may wrap.
func (o operator) mayOverflow() bool { return o == add || o == subtract || o == multiply }

// takesFloats is for the operators that do not compare.
func (o operator) takesFloats() bool { return o.mayOverflow() || o == divide }

// operatorOf reads a binary operator, or the one within a compound assignment.
func operatorOf(text string) operator {
	switch text {
	case "+", "+=", "++":
		return add
	case "-", "-=", "--":
		return subtract
	case "*", "*=":
		return multiply
	case "/", "/=":
		return divide
	case "%", "%=":
		return remainder
	case "&", "&=":
		return bitAnd
	case "|", "|=":
		return bitOr
	case "^", "^=":
		return bitXor
	case "<<", "<<=":
		return shiftLeft
	case ">>", ">>=":
		return shiftRight
	case "==":
		return equal
	case "!=":
		return notEqual
	case "<":
		return less
	case "<=":
		return lessOrEqual
	case ">":
		return greater
	}
	return greaterOrEqual
}

// opFor returns the operation that o is on operands of type t. o is not one of
// the two that are written with ">".
func (o operator) opFor(t *ctype) term.Op {
	switch {
	case t.kind == floatType:
		return [...]term.Op{add: term.OpFAdd, term.OpFSub, term.OpFMul, term.OpFDiv,
			equal: term.OpFEq, term.OpFNe, term.OpFLt, term.OpFLe}[o]
	case t.signed:
		return [...]term.Op{term.OpAdd, term.OpSub, term.OpMul, term.OpSDiv, term.OpSRem, term.OpAnd, term.OpOr, term.OpXor,
			term.OpShl, term.OpAShr, term.OpEq, term.OpNe, term.OpSlt, term.OpSle}[o]
	}
	return [...]term.Op{term.OpAdd, term.OpSub, term.OpMul, term.OpUDiv, term.OpURem, term.OpAnd, term.OpOr, term.OpXor,
		term.OpShl, term.OpLShr, term.OpEq, term.OpNe, term.OpUlt, term.OpUle}[o]
}

// binary applies an operator to two loaded values.
func (f *builder) binary(o operator, x, y value) value {
	if y.t.kind == foreignType || y.t.kind == pointerType && o == add {
		x, y = y, x
	}
	switch {
	case x.t.kind == foreignType && o.compares() && x.t.name != vectorName:
		return f.unsupported(x.t.name, f.int)
	case x.t.kind == foreignType:
		return f.unsupported(x.t.name, x.t)
	case x.t.kind == complexType || y.t.kind == complexType:
		return f.binaryComplex(o, x, y)
	case o.compares() && x.t.isScalar() && y.t.isScalar():
		return f.compare(o, x, y)
	case (o == equal || o == notEqual) && x.t.kind == structType && compatible(x.t, y.t):
		return f.compare(o, value{t: f.int, op: f.equalMembers(x, y)}, integerValue(f.int, 1))
	case x.t.kind == pointerType && y.t.isInteger() && (o == add || o == subtract):
		return f.advance(o, x, y)
	case x.t.kind == pointerType && y.t.kind == pointerType && o == subtract:
		return f.distance(x, y)
	case !x.t.isArithmetic() || !y.t.isArithmetic() || !o.takesFloats() && (!x.t.isInteger() || !y.t.isInteger()):
		f.fail("this operator cannot take %s and %s", x.t, y.t)
	case o == shiftLeft || o == shiftRight:
		return f.shift(o, f.promote(x), y)
	}
	t := f.common(x.t, y.t)
	x, y = f.convertImplicitly(x, t), f.convertImplicitly(y, t)
	if t.isWide() {
		return f.binaryWide(o, x, y)
	}
	result := value{t: t, op: f.wrap(t, f.operation(x, y, func() icfg.Operand {
		if t.signed && o.mayOverflow() {
			return f.signedOp(o.opFor(t), x.op, y.op)
		}
		// As with losesBits, a quotient by zero keeps its node.
		if o == divide && t.kind == floatType && f.describes() && y.isConstant() && y.op.Value<<1&term.Mask(y.op.Width) == 0 {
			return f.assign(term.OpFDiv, x.op.Width, x.op, y.op)
		}
		return f.binaryOp(o.opFor(t), x.op, y.op)
	}))}
	// The NaN that gcc makes is positive, unlike the processor's.
	if f.isStatic && t.kind == floatType && result.isConstant() && exactValue(result) == nil && exactValue(x) != nil && exactValue(y) != nil {
		return floatValue(t, nil)
	}
	return result
}

func (f *builder) shift(o operator, x, count value) value {
	count = f.promote(count)
	if count.t.isWide() {
		count = f.convert(count, f.int64)
	}
	if x.t.isWide() {
		return f.shiftWide(o, x, f.convert(count, f.int64))
	}
	before, mayOverflow := f.open, o == shiftLeft && x.t.signed && !f.unit.options.Wraps
	result := f.operation(x, count, func() icfg.Operand {
		if mayOverflow && f.describes() && losesBits(x, count) {
			return f.assign(term.OpShl, x.op.Width, x.op, count.op)
		}
		return f.binaryOp(o.opFor(x.t), x.op, count.op)
	})
	if f.open != before {
		f.open.SignedShift = mayOverflow
	}
	return value{t: x.t, op: f.wrap(x.t, result)}
}

// losesBits reports whether a signed left shift is of constants, and undefined by the letter
// of C. Such a shift is not folded, since its overflow may be looked for.
func losesBits(x, count value) bool {
	return x.isConstant() && count.isConstant() && x.op.Value != 0 && count.op.Value < uint64(x.op.Width) &&
		uint64(bits.Len64(x.op.Value))+count.op.Value >= uint64(x.op.Width)
}

func (f *builder) compare(o operator, x, y value) value {
	switch o {
	case greater:
		o, x, y = less, y, x
	case greaterOrEqual:
		o, x, y = lessOrEqual, y, x
	}
	t := f.voidPointer
	if x.t.isArithmetic() && y.t.isArithmetic() {
		t = f.common(x.t, y.t)
	}
	x, y = f.convertImplicitly(x, t), f.convertImplicitly(y, t)
	if t.isWide() {
		return value{t: f.int, op: f.compareWide(o, x, y)}
	}
	return value{t: f.int, op: f.compareOp(o.opFor(t), 32, x.op, y.op)}
}

// stride is the distance between the elements that a pointer steps over.
func (f *builder) stride(pointer *ctype) icfg.Operand {
	elem := pointer.elem
	if elem.incomplete && elem.kind != voidType {
		f.fail("arithmetic on a pointer to an incomplete type")
	}
	return f.sizeOf(elem)
}

// advance adds an index to a pointer, or subtracts it.
func (f *builder) advance(o operator, pointer, index value) value {
	bytes := f.binaryOp(term.OpMul, f.convert(index, f.ptrdiff).op, f.stride(pointer.t))
	if o == subtract && bytes.Kind == icfg.Constant {
		o, bytes = add, constant(bytes.Width, -bytes.Value)
	}
	before := f.open
	moved := value{t: pointer.t, op: f.pointerOp(icfg.Advance, o.opFor(pointer.t), pointer.op, bytes)}
	f.markMoved(before, pointer.op, moved.t)
	return moved
}

// markMoved gives its type to the node that has moved a pointer, if there is one after before.
func (f *builder) markMoved(before *icfg.Node, pointer icfg.Operand, t *ctype) {
	if n := f.open; n != before && f.describes() && n.Kind == icfg.Assign && n.Args[0] == pointer {
		n.Type, n.Expr = f.shapeOf(t), cmp.Or(n.Expr, f.describe(f.performing))
	}
}

// pointerOp is binaryOp for C's pointer arithmetic.
func (f *builder) pointerOp(kind icfg.PointerArithmetic, op term.Op, x, y icfg.Operand) icfg.Operand {
	before := f.open
	result := f.binaryOp(op, x, y)
	if f.open != before && x.Kind != icfg.Constant && y.Kind != icfg.Constant {
		f.open.Pointers = kind
	}
	return result
}

func (f *builder) distance(x, y value) value {
	bytes, stride := f.pointerOp(icfg.Distance, term.OpSub, x.op, y.op), f.stride(x.t)
	if stride.Kind == icfg.Constant && bits.OnesCount64(stride.Value) == 1 {
		return value{t: f.ptrdiff, op: f.withConstant(term.OpAShr, bytes, uint64(bits.TrailingZeros64(stride.Value)))}
	}
	return value{t: f.ptrdiff, op: f.binaryOp(term.OpSDiv, bytes, stride)}
}

func (f *builder) negate(v value) value {
	v = f.promote(v)
	switch v.t.kind {
	case floatType:
		return f.changeSign(v, term.OpXor)
	case complexType:
		re, im := f.partsOf(v, v.t.elem)
		return f.complexValue(f.convert(f.negate(re), re.t), f.convert(f.negate(im), im.t))
	case pointerType:
		f.fail("a pointer cannot be negated")
	}
	return f.binary(subtract, integerValue(f.int, 0), v)
}

func (f *builder) complement(v value) value {
	if v.t.kind == complexType {
		return f.conjugate(v)
	}
	v = f.promote(v)
	if v.t.isInteger() && v.t.fitsRegister() {
		return value{t: v.t, op: f.wrap(v.t, f.unaryOp(term.OpNot, v.op.Width, v.op))}
	}
	return f.binary(bitXor, v, integerValue(f.int, ^uint64(0)))
}

// changeSign flips the sign of a float with OpXor, and clears it with OpAnd.
func (f *builder) changeSign(v value, op term.Op) value {
	change := func(x icfg.Operand) icfg.Operand {
		return f.withConstant(op, x, 1<<(x.Width-1)-oneIf(op == term.OpAnd))
	}
	switch {
	case v.wide != nil:
		return value{t: v.t, wide: &wideBits{v.wide.low, change(constant(16, v.wide.high)).Value}}
	case v.t.isWide():
		v = f.copyOf(v)
		f.storeBytes(v, 8, change(f.loadBytes(v, 8, 16)))
		return v
	}
	return value{t: v.t, op: change(v.op)}
}
