package z3

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// translation is a term in Z3. Besides its bit-vector, it has the form that its
// operation gives naturally, which spares its readers a conversion.
type translation struct {
	term         *term.Term
	bits         object
	truth, float object // or zero
}

// translator turns terms into Z3's expressions.
type translator struct {
	*api
	translations map[uint64]*translation     // by hash; a collision takes the next free key
	aliases      map[*term.Term]*translation // terms found equal to another that was translated
	sorts        [65]object                  // by width

	// mustStop reports whether the query is given up; once true, it stays so.
	// From then on expressions may be wrong, and none is recorded.
	mustStop func() bool
}

func newTranslator(z *api) *translator {
	return &translator{api: z, translations: map[uint64]*translation{}, aliases: map[*term.Term]*translation{}}
}

func (z *translator) translate(t *term.Term) {
	term.Walk(t,
		func(part *term.Term) bool { return z.mustStop() || z.lookup(part) != nil },
		func(part *term.Term) {
			if z.mustStop() {
				return
			}
			result := z.operation(part)
			if z.mustStop() {
				return
			}
			key := part.Hash()
			for z.translations[key] != nil {
				key++
			}
			result.term = part
			z.translations[key] = &result
		})
}

func (z *translator) lookup(t *term.Term) *translation {
	if found := z.aliases[t]; found != nil {
		return found
	}
	for key := t.Hash(); ; key++ {
		found := z.translations[key]
		if found == nil || found.term == t {
			return found
		}
		if term.Equal(found.term, t) {
			z.aliases[t] = found
			return found
		}
	}
}

func (z *translator) bits(t *term.Term) object { return z.lookup(t).bits }

func (z *translator) truth(t *term.Term) object {
	found := z.lookup(t)
	if found.truth == 0 {
		found.truth = z.make("Z3_mk_eq", found.bits, z.constant(1, 1))
	}
	return found.truth
}

func (z *translator) fromTruth(truth object) translation {
	return translation{truth: truth, bits: z.ite(truth, z.constant(1, 1), z.constant(1, 0))}
}

func (z *translator) sort(width uint8) object {
	if z.sorts[width] == 0 {
		z.sorts[width] = z.make("Z3_mk_bv_sort", uintptr(width))
	}
	return z.sorts[width]
}

func (z *translator) constant(width uint8, v uint64) object {
	return z.make("Z3_mk_unsigned_int64", uintptr(v), z.sort(width))
}

func (z *translator) ite(cond, then, els object) object { return z.make("Z3_mk_ite", cond, then, els) }

func (z *translator) extract(x object, low, width uint8) object {
	return z.make("Z3_mk_extract", uintptr(low+width-1), uintptr(low), x)
}

// sameOperation names the function of Z3 that has op's operands and meaning.
func sameOperation(op term.Op) string {
	return [...]string{
		term.OpAdd: "Z3_mk_bvadd", term.OpSub: "Z3_mk_bvsub", term.OpMul: "Z3_mk_bvmul",
		term.OpUDiv: "Z3_mk_bvudiv", term.OpSDiv: "Z3_mk_bvsdiv", term.OpURem: "Z3_mk_bvurem", term.OpSRem: "Z3_mk_bvsrem",
		term.OpAnd: "Z3_mk_bvand", term.OpOr: "Z3_mk_bvor", term.OpXor: "Z3_mk_bvxor",
		term.OpShl: "Z3_mk_bvshl", term.OpLShr: "Z3_mk_bvlshr", term.OpAShr: "Z3_mk_bvashr",
		term.OpEq: "Z3_mk_eq", term.OpUlt: "Z3_mk_bvult", term.OpUle: "Z3_mk_bvule", term.OpSlt: "Z3_mk_bvslt", term.OpSle: "Z3_mk_bvsle",
		term.OpNot: "Z3_mk_bvnot", term.OpNeg: "Z3_mk_bvneg", term.OpZExt: "Z3_mk_zero_ext", term.OpSExt: "Z3_mk_sign_ext",
		term.OpConcat: "Z3_mk_concat",
		term.OpFAdd:   "Z3_mk_fpa_add", term.OpFSub: "Z3_mk_fpa_sub", term.OpFMul: "Z3_mk_fpa_mul", term.OpFDiv: "Z3_mk_fpa_div",
		term.OpFEq: "Z3_mk_fpa_eq", term.OpFLt: "Z3_mk_fpa_lt", term.OpFLe: "Z3_mk_fpa_leq",
	}[op]
}

// operation translates t, whose operands have been translated.
func (z *translator) operation(t *term.Term) translation {
	a, b := t.Arg(0), t.Arg(1)
	var x object
	switch op := t.Op(); op {
	case term.OpConst:
		x = z.constant(t.Width(), t.Value())
	case term.OpVar:
		x = z.make("Z3_mk_const", z.symbol(fmt.Sprintf("v%d_%d", t.Value(), t.Width())), z.sort(t.Width()))
	case term.OpEq, term.OpUlt, term.OpUle, term.OpSlt, term.OpSle:
		return z.fromTruth(z.make(sameOperation(op), z.bits(a), z.bits(b)))
	case term.OpNe:
		return z.fromTruth(z.make("Z3_mk_not", z.make("Z3_mk_eq", z.bits(a), z.bits(b))))
	case term.OpNot, term.OpNeg:
		if op == term.OpNot && t.Width() == 1 {
			return z.fromTruth(z.make("Z3_mk_not", z.truth(a)))
		}
		x = z.make(sameOperation(op), z.bits(a))
	case term.OpZExt, term.OpSExt:
		x = z.make(sameOperation(op), uintptr(t.Width()-a.Width()), z.bits(a))
	case term.OpTrunc:
		x = z.extract(z.bits(a), 0, t.Width())
	case term.OpExtract:
		x = z.extract(z.bits(a), uint8(t.Value()), t.Width())
	case term.OpIte:
		x = z.ite(z.truth(a), z.bits(b), z.bits(t.Arg(2)))
	case term.OpSelect:
		x = z.element(t.Table(), a)
	case term.OpFAdd, term.OpFSub, term.OpFMul, term.OpFDiv, term.OpFMod, term.OpFSqrt:
		return z.floatArithmetic(t)
	case term.OpFEq, term.OpFLt, term.OpFLe:
		return z.fromTruth(z.make(sameOperation(op), z.float(a), z.float(b)))
	case term.OpFNe:
		return z.fromTruth(z.make("Z3_mk_not", z.make("Z3_mk_fpa_eq", z.float(a), z.float(b))))
	case term.OpSIToF, term.OpUIToF:
		return z.intToFloat(a, t.Width(), op == term.OpSIToF)
	case term.OpFToSI, term.OpFToUI:
		x = z.extract(z.floatToInt(a, t.Width(), op == term.OpFToSI), 0, t.Width())
	case term.OpFToF:
		return z.resizeFloat(a, t.Width())
	default:
		x = z.make(sameOperation(op), z.bits(a), z.bits(b))
	}
	return translation{bits: x}
}

// element translates a read as a tree of choices on the bits of the index.
func (z *translator) element(table *term.Table, index *term.Term) object {
	zero := z.constant(table.Width(), 0)
	if table.Len() == 0 {
		return zero
	}
	last := min(uint64(table.Len()-1), term.Mask(index.Width()))
	isSet := make([]object, bits.Len64(last))
	for i := range isSet {
		isSet[i] = z.make("Z3_mk_eq", z.extract(z.bits(index), uint8(i), 1), z.constant(1, 1))
	}
	var subtree func(base uint64, height int) object
	subtree = func(base uint64, height int) object {
		if z.mustStop() {
			return zero
		}
		if table.IsConst() {
			values := table.Values()[base : min(base+1<<height-1, last)+1]
			if slices.Min(values) == slices.Max(values) {
				return z.constant(table.Width(), values[0])
			}
		} else if height == 0 {
			return z.bits(table.At(int(base)))
		}
		height--
		if middle := base + 1<<height; middle <= last {
			return z.ite(isSet[height], subtree(middle, height), subtree(base, height))
		}
		return subtree(base, height)
	}
	return z.ite(z.make("Z3_mk_bvule", z.bits(index), z.constant(index.Width(), last)), subtree(0, len(isSet)), zero)
}
