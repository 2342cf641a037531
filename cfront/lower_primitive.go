package cfront

import (
	"bytes"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// primitive lowers a call of __lutra_name, which the models are written with.
func (f *builder) primitive(name string, use builtinUse) (result value, ok bool) {
	if name == "varargs" {
		return f.varargs(), true
	}
	if name == "links" && len(use.args) == 1 {
		return f.links(use.args[0])
	}
	if name == icfg.Check.String() {
		return f.checkInModel(use), true
	}
	primitive, isPrimitive := icfg.PrimitiveNamed(name)
	count, isNode := map[string]int{
		"alloc": 1, "alloc_aligned": 2, "alloc_reserved": 2, "free": 1, "copy": 3, "fill": 3,
		"sqrt": 1, "sqrtf": 1, "fmod": 2, "fmodf": 2,
	}[name]
	if !isPrimitive && !isNode {
		return result, false
	}
	t := f.unit.types.ofDecl(use.decl).t
	if !t.prototyped || len(t.params) != len(use.args) || isNode && count != len(use.args) {
		f.fail("%s needs a prototype, and the arguments that it lists", use.name)
	}
	args := make([]icfg.Operand, len(use.args))
	for i, v := range f.operands(use, 0) {
		args[i] = f.convert(v, t.params[i]).op
	}
	result.t = t.elem
	switch name {
	case "alloc":
		result = f.allocate(&icfg.Site{Storage: icfg.Heap, Pos: f.here(), Align: 16, Model: f.fn.Model}, args[0])
	case "alloc_aligned", "alloc_reserved": // by a constant
		site := &icfg.Site{Storage: icfg.Heap, Pos: f.here(), Align: int64(args[1].Value), Model: f.fn.Model, Reserved: name == "alloc_reserved"}
		result = f.allocate(site, args[0])
	case "free":
		f.emit(icfg.Free, args...)
	case "copy":
		f.emit(icfg.Copy, args...)
	case "fill":
		f.emit(icfg.Fill, args...)
	case "sqrt", "sqrtf":
		result.op = f.unaryOp(term.OpFSqrt, t.elem.width(), args[0])
	case "fmod", "fmodf":
		result.op = f.binaryOp(term.OpFMod, args[0], args[1])
	default:
		result.op = f.intrinsic(primitive, t.elem.width()*uint8(oneIf(t.elem.kind != voidType)), args...)
	}
	return result, true
}

// links tells a model whether the program itself names a function.
func (f *builder) links(argument syntax.Expr) (result value, ok bool) {
	literal, ok := argument.(*syntax.String)
	if !ok {
		return result, false
	}
	_, text := f.stringBytes(literal)
	s := f.linker.externals[string(bytes.TrimRight(text, "\x00"))]
	return value{t: f.int, op: constant(f.int.width(), oneIf(s != nil && !s.first.unit.model))}, true
}

func (f *builder) varargs() value {
	if f.fn.Varargs != icfg.NoReg {
		return value{t: f.voidPointer, op: icfg.Operand{Kind: icfg.InRegister, Width: f.size.width(), Reg: f.fn.Varargs}}
	}
	if !f.isScratch {
		f.fail("va_start is used in a function with fixed arguments")
	}
	return f.unsupported("va_start", f.voidPointer)
}
