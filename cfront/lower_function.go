package cfront

import (
	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
)

func (l *linker) lowerFunction(s *symbol) {
	l.working = s.function.Pos
	if s.definition == nil {
		lowerExternal(s)
		return
	}
	for facts := (&functionFacts{}); ; facts.changed = false {
		f := newBuilder(s.definition.unit, s.function)
		f.facts = facts
		if f.body(s.definition); !facts.changed {
			f.finish()
			return
		}
	}
}

// lowerExternal writes the body of a function that is defined nowhere.
func lowerExternal(s *symbol) {
	f := newBuilder(s.first.unit, s.function)
	t := s.first.ctype()
	f.receiveResult(t.elem)
	for _, param := range t.params {
		f.receive("", param)
	}
	external := &icfg.Node{Kind: icfg.External, Dst: icfg.NoReg, Pos: f.pos, Implicit: true}
	leave := &icfg.Node{Kind: icfg.Return, Dst: icfg.NoReg, Pos: f.pos, Implicit: true}
	external.Succs = []*icfg.Node{leave}
	if t.elem.fitsRegister() {
		result := f.newRegister(icfg.Register{Width: t.elem.width(), Type: shapeOf(t.elem)})
		external.Dst, leave.Args = result.Reg, []icfg.Operand{result}
	}
	f.fn.Nodes, f.fn.Regs = []*icfg.Node{external, leave}, f.regs
}

// receive adds a parameter, and returns its register.
func (f *builder) receive(name string, t *ctype) icfg.Operand {
	r := icfg.Register{Name: name}
	if !t.fitsRegister() {
		t, r.ByValue = f.pointerTo(t), true
	}
	r.Width, r.Type = t.width(), shapeOf(t)
	o := f.newRegister(r)
	f.fn.Params = append(f.fn.Params, o.Reg)
	return o
}

// receiveResult adds the parameter for a result that does not fit a register.
// It is the first register.
func (f *builder) receiveResult(t *ctype) {
	f.result = t
	if f.fn.ReturnsObject = t.kind != voidType && !t.fitsRegister(); f.fn.ReturnsObject {
		f.receive("", f.pointerTo(t))
	}
}

func (f *builder) body(d *declaration) {
	t, block := d.ctype(), d.body.CompoundStatement
	f.variables = map[int]value{}
	f.receiveResult(t.elem)
	for i, p := range d.declarator.Type().(*cc.FunctionType).Parameters() {
		declared := f.decayed(f.unit.types.convert(p.Type()))
		switch {
		case declared.kind == voidType:
		case i >= len(t.params):
			f.fail("%s has more parameters than its prototype", f.fn.Name)
		case !t.prototyped && declared == f.float:
			f.parameter(p.Declarator, declared, f.double)
		default:
			f.parameter(p.Declarator, declared, t.params[i])
		}
	}
	if t.variadic {
		f.fn.Varargs = f.newRegister(icfg.Register{Width: f.size.width()}).Reg
		f.fn.VarargsSite = &icfg.Site{Storage: icfg.Stack, Name: "...", Pos: f.fn.Pos, Align: 8, Model: f.fn.Model}
	}
	for _, n := range f.nodes {
		n.Implicit = true
	}
	f.blockItems(block.BlockItemList, nil)
	f.at(block.Token2)
	f.firstLine, f.lastLine = 0, 0
	if f.fn.Name == "main" && f.result.fitsRegister() {
		f.leaveFunction(constant(f.result.width(), 0))
	} else {
		f.leaveFunction()
	}
	f.end = f.nodes[len(f.nodes)-1]
	f.resolveLabels()
}

// parameter receives a parameter of type t, which callers pass as another type
// if the definition is in the old style.
func (f *builder) parameter(d *cc.Declarator, t, passed *ctype) {
	if d == nil {
		f.receive("", t)
		return
	}
	if t.incomplete {
		f.fail("the parameter %s has an incomplete type", d.Name())
	}
	key := nameKey(d)
	incoming := f.receive(d.Name(), passed)
	switch {
	case !t.fitsRegister() && !passed.fitsRegister():
		f.variables[key] = objectAt(t, incoming)
	case passed.kind == t.kind && passed.size == t.size && f.staysInRegister(key):
		f.variables[key] = value{t: t, form: inRegister, op: incoming, variable: key}
	default:
		f.store(f.newVariable(d, t), f.convert(value{t: passed, op: incoming}, t))
	}
	if outer, ok := d.Type().Undecay().(*cc.ArrayType); ok && outer.IsVLA() {
		f.bindLengths(f.unit.types.convert(outer)) // for its side effects
	}
	f.bindLengths(t)
}

func (f *builder) returnStatement(s *cc.JumpStatement) {
	if s.ExpressionList == nil {
		f.leaveFunction()
		return
	}
	v := f.expr(s.ExpressionList)
	f.at(s.Token)
	switch {
	case f.result.kind == voidType || v.t.kind == voidType || f.isScratch:
		f.leaveFunction()
	case f.result.fitsRegister():
		f.leaveFunction(f.convert(v, f.result).op)
	default:
		f.store(objectAt(f.result, icfg.Operand{Kind: icfg.InRegister, Width: f.size.width()}), f.convert(v, f.result))
		f.leaveFunction()
	}
}

func (f *builder) leaveFunction(result ...icfg.Operand) {
	if f.hasCleanup {
		f.cross(&label{})
		f.crossings[len(f.crossings)-1].returns = true
	}
	f.emit(icfg.Return, result...)
}
