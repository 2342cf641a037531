package cfront

import (
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

func (f *builder) assignment(e *syntax.Assign) value {
	if e.Op != "=" {
		return f.compoundAssignment(e)
	}
	if literal, ok := e.Y.(*syntax.CompoundLiteral); ok {
		if place, ok := f.assignLiteral(e, literal); ok {
			return place
		}
	}
	// gcc evaluates the right side first. If that is a call whose result needs no
	// conversion, though, the left side comes between the arguments and the call.
	var v, place value
	if source, ok := e.Y.(*syntax.Call); ok {
		call := f.prepareCall(source)
		if _, simple := e.X.(*syntax.Ident); !simple && call.t != nil && compatible(call.t.elem, f.unit.types.ofOperand(e.X).t) {
			place = f.eval(e.X)
		}
		v = f.perform(call)
		v.source = source.Span
		v = f.load(v)
	} else {
		if v = f.eval(e.Y); f.readsValueLast(e) {
			place = f.eval(e.X)
		}
		v = f.load(v)
	}
	f.nameInput(e.Y, f.textOf(e.X))
	if place.t == nil {
		place = f.eval(e.X)
	}
	f.at(e.OpPos)
	f.requireWritable(e.X)
	return f.store(place, f.convertImplicitly(v, place.t))
}

func (f *builder) compoundAssignment(e *syntax.Assign) value {
	// gcc puts the right side first only if that has effects.
	var place value
	if f.describes() && mayCall(e.X) && !mayCall(e.Y) {
		place = f.eval(e.X)
	}
	operand := f.expr(e.Y)
	f.nameInput(e.Y, f.textOf(e.X))
	if place.t == nil {
		place = f.eval(e.X)
	}
	f.at(e.OpPos)
	f.performing = e.Span
	f.requireWritable(e.X)
	defer f.markIndivisible(len(f.nodes))
	return f.update(place, f.load(place), operatorOf(e.Op), operand)
}

// textOf returns the source of what is assigned to. A model's inputs are named only
// by variables.
func (f *builder) textOf(target syntax.Expr) string {
	if name, ok := target.(*syntax.Ident); ok {
		return name.Decl.Name
	}
	if f.unit.model || f.lastCall == nil || f.lastCall.Kind != icfg.Intrinsic && f.lastCall.Callee() == nil {
		return ""
	}
	return f.unit.syntax.Describe(target.Extent()).Text
}

func (f *builder) requireWritable(e syntax.Expr) {
	if name, ok := e.(*syntax.Ident); ok && name.Decl.Class != syntax.Enumerator && f.unit.types.ofDecl(name.Decl).qualifiers&syntax.Const != 0 {
		f.fail("%s is const, and cannot be assigned to", name.Decl.Name)
	}
}

// update stores old o operand in the place that old was loaded from.
func (f *builder) update(place, old value, o operator, operand value) value {
	return f.store(place, f.convertImplicitly(f.binary(o, old, operand), place.t))
}

// nameInput notes, if source was a call, what its result is assigned to.
func (f *builder) nameInput(source syntax.Expr, target string) {
	for cast, ok := source.(*syntax.Cast); ok; cast, ok = source.(*syntax.Cast) {
		source = cast.X
	}
	if _, ok := source.(*syntax.Call); ok && f.lastCall != nil && target != "" {
		f.lastCall.Text = target
	}
}

// assignLiteral lowers "x = (T){a, b}" with no object for the literal, if all
// its values fit registers. An atomic x must change at once, and so needs the object.
func (f *builder) assignLiteral(e *syntax.Assign, literal *syntax.CompoundLiteral) (place value, ok bool) {
	t := f.unit.types.ofName(&literal.Type).t
	if !t.isRecord() || t.name != "" {
		return place, false
	}
	if x := f.unit.types.ofOperand(e.X); !compatible(t, x.t) || x.qualifiers&syntax.Atomic != 0 {
		return place, false
	}
	w := f.flatten(t, &literal.Init)
	for _, it := range w.items {
		if it.expr == nil || !it.place.t.fitsRegister() || w.end > t.size {
			return place, false
		}
	}
	values := map[syntax.Expr]value{}
	for _, it := range w.items {
		if _, ok := values[it.expr]; !ok {
			values[it.expr] = f.expr(it.expr)
		}
	}
	place = f.eval(e.X)
	f.at(e.OpPos)
	if place.form != inMemory {
		f.fail("this expression cannot be assigned to")
	}
	if !w.covers(t.size) {
		f.fillZero(place, f.word(t.size))
	}
	for _, it := range w.items {
		f.store(it.within(place), f.convertImplicitly(values[it.expr], it.place.t))
	}
	return place, true
}
