package cfront

import (
	"strings"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// builtinUse is a call that may be of a function that is lowered in place.
type builtinUse struct {
	name string
	pos  syntax.Pos
	decl *syntax.Decl
	args []syntax.Expr
}

type builtinLowering func(*builder, builtinUse) value

// builtinTable says, by their full names, how to lower gcc's builtins.
type builtinTable map[string]builtinLowering

const builtinPrefix = "__builtin_"

func (table builtinTable) add(name string, lower builtinLowering) { table[builtinPrefix+name] = lower }

func newBuiltinTable() builtinTable {
	table := builtinTable{}
	table.addGeneral()
	table.addInteger()
	table.addFloat()
	table.addAtomic()
	return table
}

// has answers __has_builtin.
func (table builtinTable) has(name string) bool {
	switch plain, isPrefixed := strings.CutPrefix(name, builtinPrefix); plain {
	case "offsetof", "va_start", "va_end", "va_copy":
		return isPrefixed
	case "abort", "abs", "memchr", "memcmp", "memcpy", "memmove", "memset", "strchr", "strcmp", "strcpy", "strlen", "strncmp", "strncpy":
		return true
	}
	return table[name] != nil
}

func (table builtinTable) addGeneral() {
	expect := func(f *builder, use builtinUse) value {
		return f.convert(f.operands(use, 2)[0], f.integer(longRank, true))
	}
	nothing := func(f *builder, use builtinUse) value {
		f.operands(use, 1)
		return value{t: f.void}
	}
	table.add("expect", expect)
	table.add("expect_with_probability", expect)
	table.add("prefetch", nothing)
	table.add("__clear_cache", nothing)
	table.add("assume_aligned", func(f *builder, use builtinUse) value { return f.convert(f.operands(use, 2)[0], f.voidPointer) })
	table.add("trap", func(f *builder, _ builtinUse) value { return value{t: f.void, op: f.intrinsic(icfg.Abort, 0)} })
	table.add("unreachable", func(f *builder, _ builtinUse) value { return value{t: f.void, op: f.intrinsic(icfg.Fail, 0)} })
	table.add("alloca", (*builder).inCaller)
	table.add("constant_p", (*builder).constantP)
	table.add("choose_expr", (*builder).chooseExpr)
	table.add("types_compatible_p", (*builder).typesCompatible)
	table.add("object_size", (*builder).objectSize)
	table.add("dynamic_object_size", (*builder).objectSize)
	table.add("classify_type", (*builder).classifyType)
}

// operands evaluates the arguments, of which there must be at least count.
func (f *builder) operands(use builtinUse, count int) []value {
	f.needArguments(use, count)
	values := make([]value, len(use.args))
	for i, arg := range f.argumentOrder(use.args) {
		values[i] = f.expr(arg)
	}
	f.at(use.pos)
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
		if !f.isQuery() && f.unit.symbolFor(use.decl).definition != nil {
			return result, false
		}
		return f.inCaller(use), true
	}
	if name, ok := strings.CutPrefix(use.name, "__lutra_"); ok {
		return f.primitive(name, use)
	}
	if result, ok = f.cbmcBuiltin(use); ok {
		return result, true
	}
	if result, ok = f.foldLibraryCall(use); ok {
		return result, true
	}
	if result, ok = f.expandLibraryCall(use); ok {
		return result, true
	}
	if lower := f.linker.builtins[use.name]; lower != nil && use.decl.Body == nil {
		return lower(f, use), true
	}
	if name, ok := strings.CutPrefix(use.name, builtinPrefix); ok && name != "" && use.decl.Body == nil && f.linker.library(name) == nil {
		return f.unknownBuiltin(name, use), true
	}
	return result, false
}

// unknownBuiltin gives up the path at a builtin that is neither lowered nor modelled.
func (f *builder) unknownBuiltin(name string, use builtinUse) value {
	t := f.unit.types.ofDecl(use.decl).t.elem
	switch name {
	case "frame_address", "return_address", "extract_return_addr", "frob_return_addr", "thread_pointer", "dwarf_cfa",
		"alloca_with_align", "apply", "apply_args", "stack_save":
		t = f.voidPointer
	}
	var operands []icfg.Operand
	for _, arg := range use.args {
		if name, isType := arg.(*syntax.TypeOperand); isType {
			t = f.unit.types.ofName(&name.Type).t
		} else if v := f.expr(arg); v.t.kind != voidType {
			operands = append(operands, f.exposed(v))
		}
	}
	f.at(use.pos)
	return f.unsupported(use.name, t, operands...)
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
		site := &icfg.Site{Storage: icfg.Stack, Pos: f.here(), Align: 16, Model: f.fn.Model, Sizing: icfg.Alloca}
		result = f.allocate(site, f.convert(argument, f.size).op)
	} else {
		if !f.facts.setsJump && !f.isScratch {
			f.facts.setsJump, f.facts.changed = true, true
		}
		result = value{t: f.int, op: f.intrinsic(icfg.SetJump, 32, f.convert(argument, f.voidPointer).op)}
	}
	if f.inlined == nil {
		f.inlined = map[*icfg.Node]string{}
	}
	f.inlined[f.open] = strings.TrimPrefix(use.name, builtinPrefix)
	return result
}

func (f *builder) allocate(site *icfg.Site, size icfg.Operand) value {
	n := f.emit(icfg.Alloc, size)
	n.Site = site
	return value{t: f.voidPointer, op: f.define(n, f.size.width())}
}

func (f *builder) constantP(use builtinUse) value {
	f.needArguments(use, 1)
	scratch := f.unit.scratch(nil)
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

// objectSize knows what gcc does when it does not optimise: the bytes after a
// constant address within a variable or a literal, or within a member of one.
func (f *builder) objectSize(use builtinUse) value {
	const ofMember, atLeast = 1, 2
	f.needArguments(use, 2)
	kind, _ := f.unit.integerConstant(use.args[1])
	scratch := f.unit.scratch(nil)
	pointer := scratch.expr(use.args[0])
	object := enclosingObject(use.args[0], kind&ofMember != 0)
	if object != nil && pointer.form == plain && pointer.op.Kind == icfg.SiteAddress && scratch.isPure() {
		place := scratch.eval(object)
		if isSized := !place.t.incomplete && !place.t.variable; isSized && place.form == inMemory && place.op.Site == pointer.op.Site {
			left := place.t.size - (term.Signed(pointer.op.Width, pointer.op.Value-place.op.Value) - place.offset)
			return integerValue(f.size, uint64(left)*oneIf(left >= 0 && left <= place.t.size))
		}
	}
	return integerValue(f.size, term.Mask(64)*oneIf(kind&atLeast == 0))
}

// enclosingObject returns the variable or literal that an address is computed from,
// or the innermost member of it.
func enclosingObject(e syntax.Expr, member bool) syntax.Expr {
	for {
		switch n := e.(type) {
		case *syntax.Cast:
			e = n.X
		case *syntax.Unary:
			e = n.X
		case *syntax.Binary:
			e = n.X
		case *syntax.Index:
			e = n.X
		case *syntax.Select:
			if member {
				return n
			}
			e = n.X
		case *syntax.Ident, *syntax.String:
			return n
		default:
			return nil
		}
	}
}

func (f *builder) classifyType(use builtinUse) value {
	f.needArguments(use, 1)
	t := f.decayed(f.unit.types.ofOperand(use.args[0]))
	classes := map[typeKind]uint64{integerType: 1, pointerType: 5, floatType: 8, complexType: 9, structType: 12, unionType: 13}
	if t.kind == foreignType {
		return f.unsupported(t.name, f.int)
	}
	return integerValue(f.int, classes[t.kind])
}
