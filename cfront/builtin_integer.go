package cfront

import (
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// gcc's builtins on integers. They are spelled out without branches, so that
// they fold when their operands are constants and never fork.

func integerBuiltin(name string) builtinLowering {
	switch name {
	case "bswap16":
		return swapBytes(2)
	case "bswap32":
		return swapBytes(4)
	case "bswap64":
		return swapBytes(8)
	}
	name, checked := strings.CutSuffix(name, "_overflow")
	name, predicate := strings.CutSuffix(name, "_overflow_p")
	r := intRank
	for r < longLongRank && strings.HasSuffix(name, "l") && !strings.HasSuffix(name, "mul") {
		name, r = name[:len(name)-1], r+1
	}
	if checked || predicate {
		return overflowBuiltin(name, r, predicate)
	}
	count := bitCounter(name)
	if count == nil {
		return nil
	}
	return func(f *builder, use builtinUse) value {
		x := f.convert(f.operands(use, 1)[0], f.integer(r, false)).op
		return value{t: f.int, op: f.resize(count(f, x), 32, false)}
	}
}

func bitCounter(name string) func(*builder, icfg.Operand) icfg.Operand {
	switch name {
	case "popcount":
		return (*builder).countOnes
	case "clz":
		return (*builder).leadingZeros
	case "ctz":
		return (*builder).trailingZeros
	case "parity":
		return func(f *builder, x icfg.Operand) icfg.Operand { return f.withConstant(term.OpAnd, f.countOnes(x), 1) }
	case "ffs":
		return func(f *builder, x icfg.Operand) icfg.Operand {
			return f.choose(x, f.withConstant(term.OpAdd, f.trailingZeros(x), 1), constant(x.Width, 0))
		}
	case "clrsb":
		return func(f *builder, x icfg.Operand) icfg.Operand {
			x = f.binaryOp(term.OpXor, x, f.withConstant(term.OpAShr, x, uint64(x.Width-1)))
			return f.withConstant(term.OpSub, f.leadingZeros(x), 1)
		}
	}
	return nil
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

// overflowBuiltin lowers add_overflow and its kin. A name such as "sadd" fixes
// the type of the operands, with the rank r.
func overflowBuiltin(name string, r rank, predicate bool) builtinLowering {
	prefix, operation := name[:max(len(name)-3, 0)], name[max(len(name)-3, 0):]
	o, known := map[string]operator{"add": add, "sub": subtract, "mul": multiply}[operation]
	if !known || prefix != "" && prefix != "s" && prefix != "u" {
		return nil
	}
	return func(f *builder, use builtinUse) value {
		v := f.operands(use, 3)
		x, y, place := v[0], v[1], v[2]
		if prefix != "" {
			x, y = f.convert(x, f.integer(r, prefix == "s")), f.convert(y, f.integer(r, prefix == "s"))
		}
		if !predicate {
			place = f.dereference(place)
		}
		if !x.t.isInteger() || !y.t.isInteger() || !place.t.isInteger() {
			f.fail("%s needs integers", use.name)
		}
		widest := max(x.t.size, y.t.size, place.t.size)
		if widest > 8 {
			return f.unsupported(use.name+" on __int128", f.boolean)
		}
		// At twice the width, no result wraps round to one that fits.
		wide := f.sized(max(2*widest, 4), false)
		exact := f.binary(o, f.convert(x, wide), f.convert(y, wide))
		result := f.copyOf(f.convert(exact, place.t))
		overflowed := f.convert(f.compare(notEqual, f.convert(result, wide), exact), f.boolean)
		if !predicate {
			f.store(place, result)
		}
		return overflowed
	}
}
