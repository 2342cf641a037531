package cfront

import (
	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
)

func (f *builder) assignment(e *cc.AssignmentExpression) value {
	if e.Case != cc.AssignmentExpressionAssign {
		operand := f.expr(e.AssignmentExpression)
		f.nameInput(e.AssignmentExpression, e.UnaryExpression)
		place := f.eval(e.UnaryExpression)
		f.at(e.Token)
		f.requireWritable(e.UnaryExpression)
		return f.update(place, f.load(place), operatorOf(e.Token.Src()), operand)
	}
	if place, ok := f.assignLiteral(e); ok {
		return place
	}
	// gcc evaluates the right side first. If that is a call whose result needs no
	// conversion, though, the left side comes between the arguments and the call.
	var v, place value
	if e2, ok := bare(e.AssignmentExpression).(*cc.PostfixExpression); ok && e2.Case == cc.PostfixExpressionCall {
		call := f.prepareCall(e2)
		_, simple := bare(e.UnaryExpression).(*cc.PrimaryExpression)
		if !simple && call.t != nil && compatible(call.t.elem, f.unit.types.convert(e.UnaryExpression.Type())) {
			place = f.eval(e.UnaryExpression)
		}
		v = f.load(f.perform(call))
	} else {
		v = f.expr(e.AssignmentExpression)
	}
	f.nameInput(e.AssignmentExpression, e.UnaryExpression)
	if place.t == nil {
		place = f.eval(e.UnaryExpression)
	}
	f.at(e.Token)
	f.requireWritable(e.UnaryExpression)
	return f.store(place, f.convert(v, place.t))
}

func (f *builder) requireWritable(e cc.ExpressionNode) {
	if name, ok := bare(e).(*cc.PrimaryExpression); ok {
		if d, ok := name.ResolvedTo().(*cc.Declarator); ok && !d.IsParam() && isReadOnly(d) {
			f.fail("%s is const, and cannot be assigned to", d.Name())
		}
	}
}

// update stores old o operand in the place that old was loaded from.
func (f *builder) update(place, old value, o operator, operand value) value {
	return f.store(place, f.convert(f.binary(o, old, operand), place.t))
}

// nameInput notes, if source was a call, what its result is assigned to.
func (f *builder) nameInput(source cc.ExpressionNode, target cc.Node) {
	for {
		cast, ok := bare(source).(*cc.CastExpression)
		if !ok {
			break
		}
		source = cast.CastExpression
	}
	if call, ok := bare(source).(*cc.PostfixExpression); !ok || call.Case != cc.PostfixExpressionCall || f.lastCall == nil {
		return
	}
	switch target := target.(type) {
	case *cc.Declarator:
		f.lastCall.Text = target.Name()
	case *cc.PrimaryExpression:
		f.lastCall.Text = target.Token.SrcStr()
	}
	if f.lastCall.Text == "" && !f.unit.model && (f.lastCall.Kind == icfg.Intrinsic || f.lastCall.Callee() != nil) {
		f.lastCall.Text = cc.NodeSource(target)
	}
}

// assignLiteral lowers "x = (T){a, b}" with no object for the literal, if all
// its values fit registers.
func (f *builder) assignLiteral(e *cc.AssignmentExpression) (place value, ok bool) {
	literal := literalList(e.AssignmentExpression)
	if literal == nil {
		return place, false
	}
	t := f.unit.types.convert(literal.TypeName.Type())
	if !t.isRecord() || t.name != "" || !compatible(t, f.unit.types.convert(e.UnaryExpression.Type())) {
		return place, false
	}
	w := f.flatten(t, &cc.Initializer{Case: cc.InitializerInitList, InitializerList: literal.InitializerList})
	for _, it := range w.items {
		if it.expr == nil || !it.place.t.fitsRegister() || w.end > t.size {
			return place, false
		}
	}
	values := map[cc.ExpressionNode]value{}
	for _, it := range w.items {
		if _, ok := values[it.expr]; !ok {
			values[it.expr] = f.expr(it.expr)
		}
	}
	place = f.eval(e.UnaryExpression)
	f.at(e.Token)
	if !w.covers(t.size) {
		f.emit(icfg.Fill, f.address(place), constant(8, 0), f.word(t.size))
	}
	for _, it := range w.items {
		f.store(it.within(place), f.convert(values[it.expr], it.place.t))
	}
	return place, true
}
