package cfront

import (
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// builtinUse is a call that may be of a function that is lowered in place.
type builtinUse struct {
	name       string
	token      cc.Token
	declarator *cc.Declarator
	args       []cc.ExpressionNode
}

// operands evaluates the arguments, of which there must be at least count.
func (f *builder) operands(use builtinUse, count int) []value {
	f.needArguments(use, count)
	values := make([]value, len(use.args))
	for i := len(values) - 1; i >= 0; i-- {
		values[i] = f.expr(use.args[i])
	}
	f.at(use.token)
	return values
}

func (f *builder) needArguments(use builtinUse, count int) {
	if len(use.args) < count {
		f.fail("%s has too few arguments", use.name)
	}
}

// builtin lowers a call in place, if it is of a function that has to be.
func (f *builder) builtin(use builtinUse) (result value, ok bool) {
	defer func() { f.lastCall = inputNode(f.lastCall, ok) }()
	switch use.name {
	case "alloca", "setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp":
		if f.unit.symbolFor(use.name, use.declarator).definition != nil {
			return result, false
		}
		return f.inCaller(use), true
	case "__ccgo__types_compatible_p":
		return f.typesCompatible(use), true
	}
	if name, ok := strings.CutPrefix(use.name, "__lutra_"); ok {
		return f.primitive(name, use)
	}
	if lower := atomicBuiltin(use.name); lower != nil {
		return lower(f, use), true
	}
	name, ok := strings.CutPrefix(use.name, "__builtin_")
	if !ok {
		return result, false
	}
	if lower := builtinNamed(name); lower != nil {
		return lower(f, use), true
	}
	if f.linker.library(name) == nil && name != "" {
		f.operands(use, 0)
		return f.unsupported(use.name, f.unit.typeOf(use.declarator).elem), true
	}
	return result, false
}

// inputNode forgets the last call after a builtin, unless the builtin reads an input.
func inputNode(last *icfg.Node, afterBuiltin bool) *icfg.Node {
	if afterBuiltin && last != nil && last.Kind != icfg.Intrinsic {
		return nil
	}
	return last
}

// inCaller lowers alloca and setjmp, which act on the frame of their caller.
func (f *builder) inCaller(use builtinUse) value {
	savesMask := strings.HasSuffix(use.name, "sigsetjmp")
	operands := f.operands(use, 1+int(oneIf(savesMask)))
	argument := operands[0]
	if savesMask {
		f.callRuntime("__lutra_save_mask", 0, f.convert(argument, f.voidPointer).op, f.convert(operands[1], f.int).op)
	}
	var result value
	if strings.HasSuffix(use.name, "alloca") {
		site := &icfg.Site{Storage: icfg.Stack, Pos: f.here(), Align: 16, Model: f.fn.Model}
		result = f.allocate(site, f.convert(argument, f.size).op)
	} else {
		if !f.facts.setsJump {
			f.facts.setsJump, f.facts.changed = true, true
		}
		result = value{t: f.int, op: f.intrinsic(icfg.SetJump, 32, f.convert(argument, f.voidPointer).op)}
	}
	if f.inlined == nil {
		f.inlined = map[*icfg.Node]string{}
	}
	f.inlined[f.open] = strings.TrimPrefix(use.name, "__builtin_")
	return result
}

func (f *builder) allocate(site *icfg.Site, size icfg.Operand) value {
	n := f.emit(icfg.Alloc, size)
	n.Site = site
	return value{t: f.voidPointer, op: f.define(n, f.size.width())}
}

// primitive lowers a call of __lutra_name, which the models are written with.
func (f *builder) primitive(name string, use builtinUse) (result value, ok bool) {
	primitive, isPrimitive := icfg.PrimitiveNamed(name)
	switch name {
	case "varargs":
		if f.fn.Varargs == icfg.NoReg {
			if !f.isScratch {
				f.fail("va_start is used in a function with fixed arguments")
			}
			return f.unsupported("va_start", f.voidPointer), true
		}
		return value{t: f.voidPointer, op: icfg.Operand{Kind: icfg.InRegister, Width: f.size.width(), Reg: f.fn.Varargs}}, true
	case "alloc", "alloc_aligned", "alloc_reserved", "free", "copy", "fill":
	default:
		if !isPrimitive {
			return result, false
		}
	}
	t := f.unit.typeOf(use.declarator)
	if !t.prototyped || len(t.params) != len(use.args) {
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
		result = f.allocate(&icfg.Site{Storage: icfg.Heap, Pos: f.here(), Align: int64(args[1].Value), Model: f.fn.Model, Reserved: name == "alloc_reserved"}, args[0])
	case "free":
		f.emit(icfg.Free, args...)
	case "copy":
		f.emit(icfg.Copy, args...)
	case "fill":
		f.emit(icfg.Fill, args...)
	default:
		result.op = f.intrinsic(primitive, t.elem.width()*uint8(oneIf(t.elem.kind != voidType)), args...)
	}
	return result, true
}

// hasBuiltin answers __has_builtin.
func hasBuiltin(name string) bool {
	if atomicBuiltin(name) != nil {
		return true
	}
	name, ok := strings.CutPrefix(name, "__builtin_")
	return ok && (builtinNamed(name) != nil || name == "offsetof" || name == "types_compatible_p")
}

type builtinLowering func(*builder, builtinUse) value

// builtinNamed returns how to lower __builtin_name, or nil.
func builtinNamed(name string) builtinLowering {
	switch name {
	case "alloca":
		return (*builder).inCaller
	case "expect", "expect_with_probability":
		return func(f *builder, use builtinUse) value {
			return f.convert(f.operands(use, 2)[0], f.integer(longRank, true))
		}
	case "assume_aligned":
		return func(f *builder, use builtinUse) value { return f.convert(f.operands(use, 2)[0], f.voidPointer) }
	case "prefetch", "__clear_cache":
		return func(f *builder, use builtinUse) value {
			f.operands(use, 1)
			return value{t: f.void}
		}
	case "trap":
		return func(f *builder, _ builtinUse) value { return value{t: f.void, op: f.intrinsic(icfg.Abort, 0)} }
	case "unreachable":
		return func(f *builder, _ builtinUse) value { return value{t: f.void, op: f.intrinsic(icfg.Fail, 0)} }
	case "constant_p":
		return (*builder).constantP
	case "choose_expr":
		return (*builder).chooseExpr
	case "object_size", "dynamic_object_size":
		return (*builder).objectSize
	case "classify_type":
		return (*builder).classifyType
	}
	if lower := integerBuiltin(name); lower != nil {
		return lower
	}
	return floatBuiltin(name)
}

func (f *builder) constantP(use builtinUse) value {
	f.needArguments(use, 1)
	scratch := f.unit.scratch(f)
	v := scratch.expr(use.args[0])
	isLiteral := v.op.Kind == icfg.SiteAddress && v.op.Site.Name == "" && v.op.Value == 0 && v.form == plain
	return integerValue(f.int, oneIf((v.isConstant() || isLiteral) && scratch.isPure()))
}

func (f *builder) chooseExpr(use builtinUse) value {
	f.needArguments(use, 3)
	n, ok := f.unit.integerConstant(use.args[0])
	if !ok {
		f.fail("the first argument of %s is not a constant", use.name)
	}
	return f.eval(use.args[1+oneIf(n == 0)])
}

// objectSize answers "unknown", as gcc may when it does not optimise.
func (f *builder) objectSize(use builtinUse) value {
	f.needArguments(use, 2)
	kind, _ := f.unit.integerConstant(use.args[1])
	return integerValue(f.size, term.Mask(64)*oneIf(kind&2 == 0))
}

func (f *builder) classifyType(use builtinUse) value {
	f.needArguments(use, 1)
	t := f.decayed(f.inspect(use.args[0]).t)
	if t.kind == foreignType {
		return f.unsupported(t.name, f.int)
	}
	classes := [...]uint64{integerType: 1, floatType: 8, pointerType: 5, structType: 12, unionType: 13}
	return integerValue(f.int, classes[t.kind])
}
