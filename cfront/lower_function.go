package cfront

import (
	"cmp"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

func (l *linker) lowerFunction(s *symbol) {
	l.working, l.current = s.function.Pos, cmp.Or(s.definition, &s.first).unit
	if l.isNondeterministic(s) {
		lowerNondeterministic(s)
		return
	}
	if s.definition == nil {
		lowerExternal(s)
		return
	}
	for facts := (&functionFacts{}); ; facts.changed = false {
		f := lowerOnce(s, facts)
		if !facts.changed {
			f.finish()
			return
		}
	}
}

func lowerOnce(s *symbol, facts *functionFacts) *builder {
	if s.applies {
		f := newBuilder(s.contract.unit, s.function)
		f.facts = facts
		f.contractBody(s)
		return f
	}
	f := newBuilder(s.definition.unit, s.function)
	f.facts, f.predicate, f.isAssuming = facts, s.assumed, s.assumed != nil
	f.body(s.definition)
	return f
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
	f.result, f.fn.Result = t, shapeOf(t)
	f.fn.ReturnsObject = t.kind != voidType && !t.fitsRegister()
	if f.fn.ReturnsObject {
		f.receive("", f.pointerTo(t))
	}
}

func (f *builder) body(d *declaration) {
	t, block := d.ctype(), d.Body.Block
	if t.elem.incomplete && t.elem.kind != voidType {
		f.fail("%s returns an incomplete type", d.Name)
	}
	f.receiveResult(t.elem)
	if f.describes() {
		f.fn.Signature = signatureOf(t)
	}
	for i, decl := range d.Parameters().Params {
		p := declaration{decl, f.unit}
		switch declared := p.ctype(); {
		case declared.kind == voidType:
		case i >= len(t.params):
			f.fail("%s has more parameters than its prototype", f.fn.Name)
		case !t.prototyped && declared == f.float:
			f.parameter(p, f.double)
		default:
			f.parameter(p, t.params[i])
		}
	}
	for _, decl := range d.Parameters().Params {
		f.parameterLengths(declaration{decl, f.unit})
	}
	if t.variadic {
		f.fn.Varargs = f.newRegister(icfg.Register{Width: f.size.width()}).Reg
		f.fn.VarargsSite = &icfg.Site{Storage: icfg.Stack, Name: "...", Pos: f.fn.Pos, Align: 8, Model: f.fn.Model}
	}
	for _, n := range f.nodes {
		n.Implicit = true
	}
	f.statements(block.Items)
	f.at(block.End)
	f.firstLine, f.lastLine = 0, 0
	if d.Name == "main" && f.result.fitsRegister() {
		f.leaveFunction(constant(f.result.width(), 0))
	} else {
		f.leaveFunction()
	}
	f.end = f.nodes[len(f.nodes)-1]
	f.resolveLabels()
}

// parameter receives a parameter, which callers pass as another type if the
// definition is in the old style.
func (f *builder) parameter(d declaration, passed *ctype) {
	t := d.ctype()
	if t.incomplete {
		f.fail("the parameter %s has an incomplete type", d.Name)
	}
	incoming := f.receive(d.Name, passed)
	isAsPassed := passed.kind == t.kind && passed.size == t.size
	switch {
	case d.Name == "":
	case f.predicate != nil && t.kind == pointerType: // by reference
		f.bind(d.Decl, objectAt(t, incoming))
	case isAsPassed && !t.fitsRegister():
		f.bind(d.Decl, objectAt(t, incoming))
	case isAsPassed && f.staysInRegister(d.Decl):
		f.bind(d.Decl, value{t: t, form: inRegister, op: incoming, variable: d.Decl})
	case passed.fitsRegister():
		f.store(f.newVariable(d), f.convert(value{t: passed, op: incoming}, t))
	default:
		f.store(f.newVariable(d), f.convert(f.load(objectAt(passed, incoming)), t))
	}
}

// parameterLengths evaluates the lengths of the arrays in a parameter's type.
func (f *builder) parameterLengths(d declaration) {
	if steps := d.Type.Derived; len(steps) > 0 && steps[len(steps)-1].Length != nil {
		length := steps[len(steps)-1].Length
		if _, isConstant := f.unit.integerConstant(length); !isConstant {
			f.discard(length)
		}
	}
	f.bindLengths(d.ctype())
}

func (f *builder) returnStatement(s *syntax.Jump) {
	if s.X == nil {
		f.leaveFunction()
		return
	}
	if f.predicate != nil && f.predicate.isRequired {
		f.markRequired(s.X)
	}
	v := f.expr(s.X)
	f.at(s.Pos)
	f.returnValue(v)
}

func (f *builder) returnValue(v value) {
	switch {
	case f.result.kind == voidType || v.t.kind == voidType || f.isScratch:
		f.leaveFunction()
	case f.result.fitsRegister():
		f.leaveFunction(f.convertImplicitly(v, f.result).op)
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
