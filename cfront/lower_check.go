package cfront

import (
	"fmt"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// The optional faults that lowering itself must mark, since the IR keeps no trace of them.

// check emits a fault of the runs in which a value is not zero.
func (f *builder) check(holds icfg.Operand, cause semantics.Cause, detail string) *icfg.Node {
	n := f.emit(icfg.Intrinsic, holds)
	n.Primitive, n.Implicit, n.Fault = icfg.Check, true, &icfg.Fault{Cause: string(cause), Detail: detail}
	return n
}

// checkInModel lowers __lutra_check(holds, "cause", "detail").
func (f *builder) checkInModel(use builtinUse) value {
	f.needArguments(use, 3)
	cause, isLiteral := f.literalText(use.args[1])
	detail, isLiteralToo := f.literalText(use.args[2])
	if !isLiteral || !isLiteralToo {
		f.fail("%s takes a condition and two string literals", use.name)
	}
	f.check(f.isNonZero(f.expr(use.args[0]), 8), semantics.Cause(cause), string(detail))
	return value{t: f.void}
}

// convertImplicitly is convert where the source has no cast.
func (f *builder) convertImplicitly(v value, to *ctype) value {
	result, from := f.convert(v, to), v.t
	isNarrow := func(t *ctype) bool { return t.isInteger() && !t.isWide() && !t.isBool() }
	if !f.linker.config.CheckConversions || !f.describes() || !isNarrow(from) || !isNarrow(to) {
		return result
	}
	if to.precision() >= from.precision() && to.signed == from.signed || to.precision() > from.precision() && to.signed {
		return result
	}
	first := len(f.nodes)
	before, after := f.resize(v.op, 64, from.signed), f.resize(result.op, 64, to.signed)
	changes := f.compareOp(term.OpNe, 8, before, after)
	if from.signed != to.signed {
		changes = f.binaryOp(term.OpOr, changes, f.compareOp(term.OpSlt, 8, before, constant(64, 0)))
	}
	if changes != constant(8, 0) {
		detail := fmt.Sprintf("the conversion from %s to %s changes the value", spell(from), spell(to))
		f.check(changes, semantics.Cause(semantics.Conversion), detail).Expr = f.describe(v.source)
	}
	for _, n := range f.nodes[first:] {
		n.Implicit = true
	}
	return result
}

// alignedAt returns what a place's promise of alignment says of the byte at an offset.
func alignedAt(promised, offset int64) int64 {
	if offset == 0 {
		return promised
	}
	return min(promised, offset&-offset)
}
