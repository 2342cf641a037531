package cfront

import (
	"iter"
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// call is a call whose arguments have been evaluated.
type call struct {
	t      *ctype // of the function; nil for a builtin, which has run already
	pos    syntax.Pos
	source *syntax.Call
	callee icfg.Operand
	args   []icfg.Operand
	passed []*icfg.Type // of args; see notePassed
	result value        // of a builtin
}

// builtinCall returns e and the callee's name, if e calls a function by its name.
func builtinCall(e syntax.Expr) (*syntax.Call, string) {
	if call, ok := e.(*syntax.Call); ok {
		if name, ok := call.Callee.(*syntax.Ident); ok {
			return call, name.Decl.Name
		}
	}
	return nil, ""
}

func (f *builder) call(e *syntax.Call) value { return f.perform(f.prepareCall(e)) }

func (f *builder) prepareCall(e *syntax.Call) call {
	c, args := call{pos: e.Open, source: e}, e.Args
	var callee value
	if name, ok := e.Callee.(*syntax.Ident); ok {
		c.pos = name.First
		f.at(c.pos)
		if d := (declaration{name.Decl, f.unit}); d.Class != syntax.Enumerator && d.isFunction() && !d.isNestedFunction() {
			if result, ok := f.builtin(builtinUse{d.Name, c.pos, d.Decl, args}); ok {
				c.result = result
				return c
			}
			callee = f.namedFunction(d)
		}
	}
	if callee.t == nil {
		callee = f.dereference(f.expr(e.Callee))
	}
	f.at(c.pos)
	c.t, c.callee = callee.t, callee.op
	if c.t.kind != functionType {
		f.fail("%s is called, but it is not a function", c.t)
	}
	if want := len(c.t.params); c.t.prototyped && (len(args) < want || len(args) > want && !c.t.variadic) {
		f.fail("this call has %d arguments, and the function takes %d", len(args), want)
	}
	c.args = make([]icfg.Operand, len(args))
	// gcc copies a struct when it makes the call, after it has evaluated the other arguments.
	var records []recordArgument
	for i := range f.argumentOrder(args) {
		if v := f.expr(args[i]); v.t.isRecord() {
			records = append(records, recordArgument{i, v})
		} else {
			c.args[i] = f.argument(&c, i, v)
		}
	}
	for _, r := range records {
		c.args[r.index] = f.argument(&c, r.index, r.value)
	}
	return c
}

type recordArgument struct {
	index int
	value value
}

// argumentOrder gives arguments in the order in which gcc evaluates them, and so
// inputs are read.
func (f *builder) argumentOrder(args []syntax.Expr) iter.Seq2[int, syntax.Expr] {
	if f.linker.machine.LastArgumentFirst() {
		return slices.Backward(args)
	}
	return slices.All(args)
}

// namedFunction returns the function that a call names.
func (f *builder) namedFunction(d declaration) value {
	callee := f.variable(d)
	if !d.Implicit {
		return callee
	}
	s := f.unit.symbols[d.Name]
	if s == nil || !s.internal {
		s = f.linker.library(strings.TrimPrefix(d.Name, builtinPrefix))
	}
	if s != nil && s.definition != nil && s.definition.Body != nil {
		result := s.definition.ctype().elem
		isKnown := isLibraryBuiltin(s.name, result) || strings.HasPrefix(d.Name, builtinPrefix) || isHarness(s.name)
		switch {
		case s.definition.unit.model && isKnown || s.definition.unit == f.unit:
			callee.t = &ctype{kind: functionType, elem: result}
		case result.kind == floatType:
			f.unsupported("a call of "+s.name+" with no declaration, which loses its floating result,", f.void)
		}
	}
	return callee
}

// argument converts an argument for passing.
func (f *builder) argument(c *call, index int, v value) icfg.Operand {
	switch {
	case v.t.kind == voidType:
		f.fail("an argument has the type void")
	case c.t.prototyped && index < len(c.t.params):
		param := c.t.params[index]
		if param.kind == unionType && v.t.isScalar() { // a transparent union
			union := f.temporary(param)
			if len(param.fields) > 0 && param.fields[0].t.kind == pointerType {
				if v = f.convert(v, param.fields[0].t); c.callee.Func != nil && c.callee.Func.Model {
					return v.op // as to connect, whose model takes the pointer itself
				}
			}
			f.store(union.part(v.t, 0), v)
			f.notePassed(c, index, param)
			return union.op
		}
		v = f.convertImplicitly(v, param)
	default:
		v = f.promoteArgument(v)
		if param := f.definedParameter(c.callee, index); param != nil && realType(v.t).isArithmetic() {
			isWider := v.t.isInteger() && param.isScalar() && param.kind != floatType && param.size > v.t.size
			if isWider || c.callee.Func.Model && realType(param).isArithmetic() {
				v = f.convert(v, param)
			}
		}
	}
	f.notePassed(c, index, v.t)
	return f.passed(v)
}

// passed returns the operand for an argument: the value, or the address of a copy.
func (f *builder) passed(v value) icfg.Operand {
	if v.t.fitsRegister() {
		return v.op
	}
	return f.store(f.temporary(v.t), v).op
}

// definedParameter returns the type that the definition of a function gives
// a parameter.
func (f *builder) definedParameter(callee icfg.Operand, index int) *ctype {
	if s := f.linker.functionSymbols[callee.Func]; s != nil && s.definition != nil {
		if t := s.definition.ctype(); index < len(t.params) {
			return t.params[index]
		}
	}
	return nil
}

func (f *builder) perform(c call) value {
	if c.t == nil {
		return c.result
	}
	f.at(c.pos)
	result := value{t: c.t.elem}
	switch t := result.t; {
	case t.kind == voidType:
		f.emitCall(c.callee, 0, c.args...)
	case t.fitsRegister():
		result.op = f.emitCall(c.callee, t.width(), c.args...)
	default:
		result = f.temporary(t)
		f.emitCall(c.callee, 0, append([]icfg.Operand{result.op}, c.args...)...)
	}
	n := f.lastCall
	if c.callee.Kind != icfg.FuncAddress {
		f.setSource(n, 0, calleePointer(c.source.Callee).Extent())
	}
	for i, arg := range c.source.Args {
		f.setSource(n, len(n.Args)-len(c.args)+i, arg.Extent())
	}
	n.Expr = f.describe(c.source.Span)
	if f.describes() {
		n.Signature = c.signature()
	}
	return f.foldedOrder(c, result)
}

// calleePointer returns the p of "(*p)(x)".
func calleePointer(e syntax.Expr) syntax.Expr {
	if unary, ok := e.(*syntax.Unary); ok && unary.Op == "*" {
		return unary.X
	}
	return e
}

// emitCall emits a call and its return site. A width of 0 drops the result.
func (f *builder) emitCall(callee icfg.Operand, width uint8, args ...icfg.Operand) icfg.Operand {
	f.lastCall = f.emit(icfg.Call, append([]icfg.Operand{callee}, args...)...)
	site := f.emit(icfg.ReturnSite)
	if width == 0 {
		return icfg.Operand{}
	}
	return f.define(site, width)
}

// callRuntime calls a function of the models that the source does not name.
func (f *builder) callRuntime(name string, width uint8, args ...icfg.Operand) icfg.Operand {
	if !f.isScratch {
		if s := f.linker.library(name); s != nil {
			return f.emitCall(f.linker.addressOf(s), width, args...)
		}
	}
	return f.unsupported("an operation that needs "+name, f.sized(int64(width/8), false), args...).op
}

// symbolFor returns what a name with linkage stands for. d declares it, perhaps
// within a block or implicitly.
func (u *unit) symbolFor(d *syntax.Decl) *symbol {
	// A builtin that is not lowered in place is the library's function.
	if plain, ok := strings.CutPrefix(d.Name, builtinPrefix); ok && d.Body == nil {
		return u.linker.external(plain, declaration{d, u})
	}
	s := u.symbols[d.Name]
	if s == nil {
		s = u.linker.external(d.Name, declaration{d, u})
		u.symbols[d.Name] = s
	}
	return s
}

// nextArgument lowers va_arg, and returns the argument's address as a pointer
// of type to. The list is a cursor into the object of Function.VarargsSite.
func (f *builder) nextArgument(cursor syntax.Expr, to *ctype) value {
	place := f.eval(cursor)
	if place.t.kind != pointerType {
		f.fail("the first argument of va_arg is not a va_list")
	}
	slot := f.copyOf(f.load(place))
	f.update(place, slot, add, integerValue(f.int, 8))
	if !to.elem.fitsRegister() {
		return f.load(objectAt(to, slot.op))
	}
	return value{t: to, op: slot.op}
}
