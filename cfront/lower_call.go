package cfront

import (
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
)

// call is a call whose arguments have been evaluated.
type call struct {
	t      *ctype // of the function; nil for a builtin, which has run already
	token  cc.Token
	callee icfg.Operand
	args   []icfg.Operand
	result value // of a builtin
}

// builtinCall returns e and the callee's name, if e calls a function by its name.
func builtinCall(e cc.ExpressionNode) (*cc.PostfixExpression, string) {
	if call, ok := bare(e).(*cc.PostfixExpression); ok && call.Case == cc.PostfixExpressionCall {
		if name, ok := bare(call.PostfixExpression).(*cc.PrimaryExpression); ok && name.Case == cc.PrimaryExpressionIdent {
			return call, name.Token.SrcStr()
		}
	}
	return nil, ""
}

func argumentsOf(e *cc.PostfixExpression) []cc.ExpressionNode {
	var args []cc.ExpressionNode
	for l := e.ArgumentExpressionList; l != nil; l = l.ArgumentExpressionList {
		args = append(args, l.AssignmentExpression)
	}
	return args
}

func (f *builder) prepareCall(e *cc.PostfixExpression) call {
	c, args := call{token: e.Token}, argumentsOf(e)
	var callee value
	if _, name := builtinCall(e); name != "" {
		identifier := bare(e.PostfixExpression).(*cc.PrimaryExpression)
		c.token = identifier.Token
		f.at(c.token)
		if d, ok := resolve(identifier).(*cc.Declarator); ok && isFunction(d) && f.nested[nameKey(d)] == nil {
			if result, ok := f.builtin(builtinUse{name, c.token, d, args}); ok {
				c.result = result
				return c
			}
			callee = f.namedFunction(name, d)
		}
	}
	if callee.t == nil {
		callee = f.dereference(f.expr(e.PostfixExpression))
	}
	f.at(c.token)
	if c.t, c.callee = callee.t, callee.op; c.t.kind != functionType {
		f.fail("%s is called, but it is not a function", c.t)
	}
	if want := len(c.t.params); c.t.prototyped && (len(args) < want || len(args) > want && !c.t.variadic) {
		f.fail("this call has %d arguments, and the function takes %d", len(args), want)
	}
	c.args = make([]icfg.Operand, len(args))
	// gcc evaluates arguments from the last to the first, and inputs are read in that order.
	for i := len(args) - 1; i >= 0; i-- {
		c.args[i] = f.argument(c, i, f.expr(args[i]))
	}
	return c
}

// namedFunction returns the function that a call names.
func (f *builder) namedFunction(name string, d *cc.Declarator) value {
	t := f.unit.typeOf(d)
	undeclared := d.IsSynthetic() || strings.HasPrefix(d.Name(), "__builtin_")
	s := f.linker.resolve(f.unit.symbolFor(name, d))
	if definition := s.definition; definition != nil && definition.body != nil {
		// gcc knows the types of the library's functions without a declaration.
		own := definition.ctype()
		if undeclared && definition.unit.model && !own.elem.isRecord() || definition.unit == f.unit && d.IsSynthetic() {
			t = &ctype{kind: functionType, elem: own.elem}
		}
	}
	return objectAt(t, f.linker.addressOf(s))
}

// argument converts an argument for passing.
func (f *builder) argument(c call, index int, v value) icfg.Operand {
	switch {
	case v.t.kind == voidType:
		f.fail("an argument has the type void")
	case c.t.prototyped && index < len(c.t.params):
		param := c.t.params[index]
		if param.kind == unionType && v.t.isScalar() { // a transparent union
			union := f.temporary(param)
			f.store(union.part(v.t, 0), v)
			return union.op
		}
		v = f.convert(v, param)
	default:
		v = f.promoteArgument(v)
		if param := f.definedParameter(c.callee, index); param != nil && v.t.isArithmetic() && param.isScalar() {
			if model := c.callee.Func.Model; model && param.isArithmetic() || v.t.isInteger() && param.kind != floatType && param.size > v.t.size {
				v = f.convert(v, param)
			}
		}
	}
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
	f.at(c.token)
	switch t := c.t.elem; {
	case t.kind == voidType:
		f.emitCall(c.callee, 0, c.args...)
		return value{t: t}
	case t.fitsRegister():
		return value{t: t, op: f.emitCall(c.callee, t.width(), c.args...)}
	default:
		result := f.temporary(t)
		f.emitCall(c.callee, 0, append([]icfg.Operand{result.op}, c.args...)...)
		return result
	}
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
	return f.unsupported("an operation that needs "+name, f.sized(int64(width/8), false)).op
}

// hasLinkage reports whether d declares something outside any function.
func (u *unit) hasLinkage(d *cc.Declarator) bool {
	return !d.IsParam() && (d.IsExtern() || isFunction(d) || d.LexicalScope() == u.ast.Scope)
}

// symbolFor returns what a name with linkage stands for. d declares it, perhaps
// within a block or implicitly.
func (u *unit) symbolFor(name string, d *cc.Declarator) *symbol {
	// A builtin that is not lowered in place is the library's function.
	if plain, ok := strings.CutPrefix(name, "__builtin_"); ok {
		return u.linker.external(plain, declaration{unit: u, declarator: d})
	}
	s := u.symbols[name]
	if s == nil {
		s = u.linker.external(name, declaration{unit: u, declarator: d})
		u.symbols[name] = s
	}
	return s
}

// nextArgument lowers va_arg, and returns the argument's address as a pointer
// of type to. The list is a cursor into the object of Function.VarargsSite.
func (f *builder) nextArgument(cursor cc.ExpressionNode, to *ctype) value {
	place := f.eval(cursor)
	if place.t.kind != pointerType {
		f.fail("the first argument of va_arg is not a va_list")
	}
	slot := f.copyOf(f.load(place))
	f.update(place, slot, add, integerValue(f.int, 8))
	if !to.target().fitsRegister() {
		return f.load(objectAt(to, slot.op))
	}
	return value{t: to, op: slot.op}
}
