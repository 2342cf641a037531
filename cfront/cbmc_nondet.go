package cfront

import (
	"strings"

	"github.com/lutra/lutra/icfg"
)

// The functions to which CBMC gives a meaning by the start of their names, where they have no body.
const (
	nondetPrefix        = "nondet_"                     // if it has no parameters, each call gives any value
	uninterpretedPrefix = cbmcPrefix + "uninterpreted_" // calls with equal arguments give the same
)

// isNondeterministic reports whether s is such a function.
func (l *linker) isNondeterministic(s *symbol) bool {
	isNondet, isUninterpreted := strings.HasPrefix(s.name, nondetPrefix), strings.HasPrefix(s.name, uninterpretedPrefix)
	return (isNondet || isUninterpreted) && l.isLeftToCBMC(s) && s.first.isFunction() && (isUninterpreted || len(s.first.ctype().params) == 0)
}

// nondetCall lowers a call in place, since each unit may declare the function with another result.
func (f *builder) nondetCall(use builtinUse) value {
	return f.anyValue(f.unit.types.ofDecl(use.decl).t.elem, use.name)
}

// anyValue reads an input of type t. It has the given name unless it is assigned to something.
func (f *builder) anyValue(t *ctype, name string) value {
	if t.kind == voidType {
		return value{t: t}
	}
	if !t.fitsRegister() {
		place := f.temporary(t)
		label := f.linker.literal(f.sized(1, false), append([]byte(name), 0), f.here(), true)
		f.intrinsic(icfg.Symbolic, 0, place.op, f.sizeOf(t), label)
		return place
	}
	kind := icfg.Unsigned
	switch {
	case t.isBool():
		kind = icfg.Bool
	case t.kind == floatType:
		kind = icfg.Float
	case t.signed:
		kind = icfg.Signed
	}
	word := f.int.width()
	input := f.intrinsic(icfg.Input, t.width(), constant(word, uint64(t.size)), constant(word, uint64(kind)))
	f.lastCall.Text = name
	return value{t: t, op: input}
}

// lowerNondeterministic writes the body of a function for which isNondeterministic holds.
func lowerNondeterministic(s *symbol) {
	f := newBuilder(s.first.unit, s.function)
	t := s.first.ctype()
	f.receiveResult(t.elem)
	var params []icfg.Operand
	isOnScalars := t.prototyped && !t.variadic && t.elem.fitsRegister()
	for _, param := range t.params {
		params, isOnScalars = append(params, f.receive("", param)), isOnScalars && param.fitsRegister()
	}
	var result value
	switch {
	case !strings.HasPrefix(s.name, uninterpretedPrefix):
		result = f.anyValue(t.elem, s.name)
	case isOnScalars:
		result = f.uninterpreted(s, t.elem, params)
	default:
		result = f.unsupported("an uninterpreted function without a prototype of scalars", t.elem)
	}
	f.returnValue(result)
	f.end = f.nodes[len(f.nodes)-1]
	f.finish()
}

// uninterpreted gives an input, or the result of an earlier call of s with the same arguments.
func (f *builder) uninterpreted(s *symbol, t *ctype, params []icfg.Operand) value {
	width := f.uint64.width()
	fresh := f.resize(f.anyValue(t, s.name).op, width, false)
	args := []icfg.Operand{f.linker.addressOf(s), fresh, constant(f.int.width(), uint64(len(params)))}
	for _, param := range params {
		args = append(args, f.resize(param, width, false))
	}
	return value{t: t, op: f.resize(f.callRuntime("__lutra_uninterpreted", width, args...), t.width(), false)}
}
