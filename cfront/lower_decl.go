package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// declaration lowers a declaration within a block.
func (f *builder) declaration(n *syntax.Declaration) {
	for _, decl := range n.Decls {
		d := declaration{decl, f.unit}
		if d.isNestedFunction() {
			continue
		}
		f.at(d.Pos)
		f.span(n.Pos, n.End)
		lengths := len(f.lengths)
		f.evaluateTypeof(d.Type.Base) // for each declarator, as gcc does
		switch {
		case d.Class == syntax.Typedef:
			f.bindLengths(d.ctype())
		case d.isFunction() || d.hasLinkage():
			f.blockScopeExternal(d)
		case d.Class != syntax.Static:
			f.local(d)
		case !f.isQuery():
			f.bindLengths(d.ctype())
			f.staticLocal(d)
		}
		if len(f.lengths) > lengths && f.scope.variable == nil {
			f.openScope().sealed = "the scope of " + d.Name + ", whose type has a variable length"
		}
	}
}

func (f *builder) blockScopeExternal(d declaration) {
	if f.isQuery() {
		return
	}
	if d.AsmName != "" {
		f.unit.symbols[d.Name] = f.linker.external(d.AsmName, d)
	}
	if attributes := d.Type.Attributes; attributes.Has("constructor") || attributes.Has("destructor") {
		f.fail("a constructor or destructor that is declared so within a block is not supported")
	}
	if d.isWeak() {
		f.unit.symbolFor(d.Decl).isWeak = true
	}
}

// staticLocal returns the symbol of a static variable of the function. Its
// initialiser may need the function's labels.
func (f *builder) staticLocal(d declaration) *symbol {
	s := f.unit.staticLocals[d.Decl]
	if s == nil {
		s = &symbol{name: d.Name, first: d, internal: true, strength: strong}
		s.definition = &s.first
		f.unit.staticLocals[d.Decl] = s
		checkAttributes(&d)
		f.linker.addressOf(s)
		f.linker.fill(s, f)
	}
	return s
}

func (f *builder) staysInRegister(d *syntax.Decl) bool {
	return !f.facts.setsJump && !f.facts.addressTaken[d] && !d.AddressTaken
}

// newVariable makes room for a local of fixed size.
func (f *builder) newVariable(d declaration) value {
	q := d.qualified()
	var place value
	if q.t.fitsRegister() && f.staysInRegister(d.Decl) {
		o := f.newRegister(icfg.Register{Name: d.Name, Width: q.t.width(), Type: f.shapeOf(q.t)})
		place = value{t: q.t, form: inRegister, op: o, variable: d.Decl}
		f.scope.registers = append(f.scope.registers, o)
	} else {
		place = f.newObject(f.scope, d.Name, q)
	}
	f.bind(d.Decl, place)
	return place
}

func (f *builder) bind(d *syntax.Decl, place value) {
	if f.variables == nil {
		f.variables = map[*syntax.Decl]value{}
	}
	f.variables[d] = place
}

func (f *builder) local(d declaration) {
	t := d.ctype()
	if t.incomplete {
		f.fail("%s has an incomplete type", d.Name)
	}
	f.bindLengths(t)
	f.at(d.Pos)
	var place value
	if t.variable {
		place = f.variableArray(d)
	} else {
		place = f.newVariable(d)
	}
	// Even with an initialiser, which may read the variable or jump away.
	if place.form == inRegister {
		n := f.emit(icfg.Undefine)
		n.Dst, n.Implicit = place.op.Reg, true
	}
	if d.Init != nil {
		f.emit(icfg.Nop)
		f.initialise(place, d.Init, d.Name)
	}
	for _, a := range slices.Backward(d.Type.Attributes) {
		if a.Name == "cleanup" && a.Arg != nil {
			cleanup := []icfg.Operand{f.convert(f.expr(a.Arg), f.voidPointer).op, f.address(place)}
			f.openScope().cleanup, f.hasCleanup = cleanup, true
			break
		}
	}
}

func isVariablyModified(t *ctype) bool {
	for t.kind == pointerType || t.kind == arrayType && !t.variable {
		t = t.elem
	}
	return t.variable
}

// evaluateTypeof runs the operand of typeof, as C does if its type has a variable length.
func (f *builder) evaluateTypeof(base *syntax.Specifiers) {
	if base.Kind != syntax.TypeOf {
		return
	}
	e := base.Of
	if _, isType := e.(*syntax.TypeOperand); !isType && isVariablyModified(f.unit.types.ofOperand(e).t) {
		f.eval(e)
	}
}

func (f *builder) variableArray(d declaration) value {
	if d.Init != nil && (!d.Init.IsList() || len(d.Init.List) > 0) {
		f.fail("a variable-length array cannot have an initialiser")
	}
	q := d.qualified()
	o := f.describeObject(d.Name, q)
	n := f.emit(icfg.Alloc, f.sizeOf(q.t))
	n.Site, n.Dst, o.site.Sizing = o.site, o.address.Reg, icfg.VariableLength
	f.openScope().variable = &o
	f.scope.sealed = "the scope of the variable-length array " + o.site.Name
	place := objectAt(q.t, o.address)
	f.bind(d.Decl, place)
	return place
}

// nestedFunction stands for the address of a function that is defined within
// another. A real run may go on to use whatever its body names.
func (f *builder) nestedFunction(d declaration) icfg.Operand {
	var operands []icfg.Operand
	var jumps []*syntax.Label
	seen := map[*syntax.Decl]bool{d.Decl: true}
	for work := []*syntax.Body{d.Body}; len(work) > 0; work = work[1:] {
		jumps = append(jumps, work[0].Jumps...)
		for _, decl := range work[0].Captures {
			captured := declaration{decl, f.unit}
			_, isLocal := f.variables[decl]
			switch {
			case seen[decl] || decl.Implicit && f.unit.symbols[decl.Name] == nil:
			case captured.isNestedFunction():
				work = append(work, decl.Body)
			case isLocal || captured.hasLinkage() || f.unit.staticLocals[decl] != nil:
				operands = append(operands, f.address(f.variable(captured)))
			}
			seen[decl] = true
		}
	}
	address := f.unsupported("a nested function", f.voidPointer, operands...).op
	if len(jumps) > 0 {
		f.mayJump(slices.Compact(jumps))
	}
	return address
}
