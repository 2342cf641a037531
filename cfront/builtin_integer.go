package cfront

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// gcc's builtins on integers. They are spelled out without branches, so that
// they fold when their operands are constants and fork only where a result is undefined.

func (table builtinTable) addInteger() {
	table.add("bswap16", swapBytes(2))
	table.add("bswap32", swapBytes(4))
	table.add("bswap64", swapBytes(8))
	for suffix, r := range map[string]rank{"": intRank, "l": longRank, "ll": longLongRank} {
		for name, count := range bitCounters() {
			table.add(name+suffix, func(f *builder, use builtinUse) value {
				isSigned := name == "ffs" || name == "clrsb"
				x := f.convert(f.operands(use, 1)[0], f.integer(r, isSigned)).op
				return value{t: f.int, op: f.resize(count(f, x), 32, false)}
			})
		}
		for name, o := range checkedOperators() {
			table.add("s"+name+suffix+"_overflow", typedOverflow(o, r, true))
			table.add("u"+name+suffix+"_overflow", typedOverflow(o, r, false))
		}
	}
	for name, o := range checkedOperators() {
		table.add(name+"_overflow", func(f *builder, use builtinUse) value {
			v := f.operands(use, 3)
			return f.storeChecked(use, o, v[0], v[1], f.dereference(v[2]))
		})
		table.add(name+"_overflow_p", func(f *builder, use builtinUse) value {
			v := f.operands(use, 3)
			_, overflowed := f.checked(use, o, v[0], v[1], v[2].t)
			return overflowed
		})
	}
}

func checkedOperators() map[string]operator {
	return map[string]operator{"add": add, "sub": subtract, "mul": multiply}
}

func bitCounters() map[string]func(*builder, icfg.Operand) icfg.Operand {
	return map[string]func(*builder, icfg.Operand) icfg.Operand{
		"popcount": (*builder).countOnes,
		"clz":      unlessZero((*builder).leadingZeros),
		"ctz":      unlessZero((*builder).trailingZeros),
		"parity":   func(f *builder, x icfg.Operand) icfg.Operand { return f.withConstant(term.OpAnd, f.countOnes(x), 1) },
		"ffs": func(f *builder, x icfg.Operand) icfg.Operand {
			return f.choose(x, f.withConstant(term.OpAdd, f.trailingZeros(x), 1), constant(x.Width, 0))
		},
		"clrsb": func(f *builder, x icfg.Operand) icfg.Operand {
			x = f.binaryOp(term.OpXor, x, f.withConstant(term.OpAShr, x, uint64(x.Width-1)))
			return f.withConstant(term.OpSub, f.leadingZeros(x), 1)
		},
	}
}

// countOnes adds neighbouring groups of bits, of twice the length each time.
func (f *builder) countOnes(x icfg.Operand) icfg.Operand {
	for length := uint64(1); length < uint64(x.Width); length *= 2 {
		mask := ^uint64(0) / (1<<length + 1)
		high := f.withConstant(term.OpAnd, f.withConstant(term.OpLShr, x, length), mask)
		x = f.binaryOp(term.OpAdd, f.withConstant(term.OpAnd, x, mask), high)
	}
	return x
}

func (f *builder) leadingZeros(x icfg.Operand) icfg.Operand {
	for length := uint64(1); length < uint64(x.Width); length *= 2 {
		x = f.binaryOp(term.OpOr, x, f.withConstant(term.OpLShr, x, length))
	}
	return f.countOnes(f.unaryOp(term.OpNot, x.Width, x))
}

func (f *builder) trailingZeros(x icfg.Operand) icfg.Operand {
	return f.countOnes(f.binaryOp(term.OpAnd, f.unaryOp(term.OpNot, x.Width, x), f.withConstant(term.OpSub, x, 1)))
}

func swapBytes(size uint64) builtinLowering {
	return func(f *builder, use builtinUse) value {
		v := f.convert(f.operands(use, 1)[0], f.sized(int64(size), false))
		swapped := constant(v.op.Width, 0)
		for i := range size {
			b := f.extract(v.op, uint8(8*i), 8, false)
			swapped = f.binaryOp(term.OpOr, swapped, f.withConstant(term.OpShl, b, 8*(size-1-i)))
		}
		return value{t: v.t, op: swapped}
	}
}

// typedOverflow lowers a builtin such as uaddl_overflow. Its name fixes the type of
// the operands and of the result, whatever the pointer's is.
func typedOverflow(o operator, r rank, signed bool) builtinLowering {
	return func(f *builder, use builtinUse) value {
		v, t := f.operands(use, 3), f.integer(r, signed)
		return f.storeChecked(use, o, f.convert(v[0], t), f.convert(v[1], t), f.pointee(v[2], t))
	}
}

func (f *builder) storeChecked(use builtinUse, o operator, x, y, place value) value {
	result, overflowed := f.checked(use, o, x, y, place.t)
	f.store(place, result)
	return overflowed
}

// checked computes x o y exactly, and returns it in the type t, and whether that changed it.
func (f *builder) checked(use builtinUse, o operator, x, y value, t *ctype) (result, overflowed value) {
	if !x.t.isInteger() || !y.t.isInteger() || !t.isInteger() {
		f.fail("%s needs integers", use.name)
	}
	widest := max(x.t.size, y.t.size, t.size)
	if widest > 8 {
		return f.unsupported(use.name+" on __int128", t), f.unsupported(use.name+" on __int128", f.boolean)
	}
	// At twice the width, no result wraps round to one that fits.
	wide := f.sized(max(2*widest, 4), false)
	exact := f.binary(o, f.convert(x, wide), f.convert(y, wide))
	result = f.copyOf(f.convert(exact, t))
	return result, f.convert(f.compare(notEqual, f.convert(result, wide), exact), f.boolean)
}
