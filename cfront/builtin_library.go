package cfront

import (
	"bytes"
	"strings"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/solve/term"
)

// foldLibraryCall evaluates a call of the library where a constant is needed, as gcc
// does: "static size_t n = strlen("abc")". Elsewhere the model runs.
func (f *builder) foldLibraryCall(use builtinUse) (result value, ok bool) {
	name := strings.TrimPrefix(use.name, builtinPrefix)
	isLibrary := use.decl.Implicit || isSystemHeader(f.unit.position(use.decl.Pos).File)
	if !f.isScratch || !isLibrary || len(use.args) == 0 {
		return result, false
	}
	first, isLiteral := f.literalText(use.args[0])
	switch name {
	case "strlen":
		return integerValue(f.size, uint64(len(first))), isLiteral
	case "strcmp":
		second, ok := f.literalText(use.args[len(use.args)-1])
		return integerValue(f.int, uint64(bytes.Compare(first, second))), isLiteral && ok
	case "abs", "labs", "llabs":
		t := f.integer(intRank+rank(len(name)-len("abs")), true)
		v := f.convert(f.expr(use.args[0]), t)
		isNegative := f.compareOp(term.OpSlt, 32, v.op, constant(v.op.Width, 0))
		return value{t: t, op: f.choose(isNegative, f.negate(v).op, v.op)}, true
	case "fabs", "fabsf", "fabsl":
		return f.linker.builtins[builtinPrefix+name](f, use), true
	}
	return f.unknownMathConstant(name, use)
}

// expandLibraryCall lowers a call that gcc expands in place, to another true value than that
// of the header's macro. The macro applies where a system header declares the name.
func (f *builder) expandLibraryCall(use builtinUse) (result value, ok bool) {
	if use.name != "isdigit" && use.name != "isinf" || len(use.args) != 1 || f.isQuery() {
		return result, false
	}
	if !use.decl.Implicit && isSystemHeader(f.unit.position(use.decl.Pos).File) {
		return result, false
	}
	if d := f.unit.symbolFor(use.decl).definition; d != nil && !d.unit.model {
		return result, false
	}
	operand := f.operands(use, 1)[0]
	if use.name == "isinf" {
		return f.isInfinite(f.floatOperand(operand)), true
	}
	unsigned := f.integer(intRank, false)
	digit := f.binary(subtract, f.convert(operand, unsigned), integerValue(unsigned, '0'))
	return f.binary(lessOrEqual, digit, integerValue(unsigned, 9)), true
}

// literalText returns a plain string literal up to its first null.
func (f *builder) literalText(e syntax.Expr) (text []byte, ok bool) {
	literal, ok := e.(*syntax.String)
	if !ok || f.stringUnit(literal).size != 1 {
		return nil, false
	}
	_, contents := f.stringBytes(literal)
	text, _, _ = bytes.Cut(contents, []byte{0})
	return text, true
}

// unknownMathConstant stands for "sqrt(2.0)" or the like in the initialiser of a static
// object, which gcc computes with more precision than the library has.
func (f *builder) unknownMathConstant(name string, use builtinUse) (result value, ok bool) {
	if !f.isStatic || f.linker.builtins[use.name] != nil {
		return result, false
	}
	s := f.linker.library(name)
	if s == nil || s.definition == nil || !s.definition.unit.model || realType(s.definition.ctype().elem).kind != floatType {
		return result, false
	}
	return f.unsupported("the function "+name, s.definition.ctype().elem), true
}
