package cfront

import (
	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
)

// declaration lowers a declaration within a block.
func (f *builder) declaration(n *cc.Declaration) {
	end := n.Token
	if n.Case == cc.DeclarationAuto {
		end = n.Token3
	}
	for _, d := range f.unit.declarations(n) {
		declarator := d.declarator
		if declarator.IsStatic() && !isFunction(declarator) {
			f.staticLocal(d)
			continue
		}
		f.at(declarator.NameTok())
		f.span(position(n).Line, end)
		lengths := len(f.lengths)
		switch {
		case declarator.IsTypename():
			f.bindLengths(d.ctype())
		case !f.unit.hasLinkage(declarator):
			f.local(d)
		case d.asmName != "":
			f.unit.symbols[declarator.Name()] = f.linker.external(d.asmName, d)
		}
		if len(f.lengths) > lengths && f.scope.variable == nil {
			f.openScope().sealed = "the scope of " + declarator.Name() + ", whose type has a variable length"
		}
	}
}

func (f *builder) staticLocal(d declaration) {
	key, name := nameKey(d.declarator), d.declarator.Name()
	if f.unit.staticLocals[key] != nil {
		return
	}
	s := &symbol{name: name, first: d, internal: true, strength: strong}
	s.definition = &s.first
	f.unit.staticLocals[key] = s
	// cc declares __func__ in every function. Any other may need our labels.
	if name != "__func__" {
		f.linker.addressOf(s)
		f.bindLengths(d.ctype())
		f.linker.fill(s, f)
	}
}

func (f *builder) staysInRegister(key int) bool {
	return !f.facts.setsJump && !f.facts.addressTaken[key]
}

// newVariable makes room for a local of fixed size.
func (f *builder) newVariable(d *cc.Declarator, t *ctype) value {
	key := nameKey(d)
	var place value
	if t.fitsRegister() && f.staysInRegister(key) {
		o := f.newRegister(icfg.Register{Name: d.Name(), Width: t.width(), Type: shapeOf(t)})
		place = value{t: t, form: inRegister, op: o, variable: key}
		f.scope.registers = append(f.scope.registers, o)
	} else {
		place = f.newObject(f.scope, d.Name(), t, alignmentOf(d, t))
	}
	f.bind(key, place)
	return place
}

func (f *builder) bind(key int, place value) {
	if f.variables == nil {
		f.variables = map[int]value{}
	}
	f.variables[key] = place
}

func (f *builder) local(d declaration) {
	t, name := d.ctype(), d.declarator.Name()
	if t.incomplete {
		f.fail("%s has an incomplete type", name)
	}
	for _, other := range d.declarator.LexicalScope().Nodes[name] {
		if other, ok := other.(*cc.Declarator); ok && nameKey(other) < nameKey(d.declarator) {
			f.fail("%s is declared twice; the other declaration is at %s", name, position(other))
		}
	}
	f.bindLengths(t)
	f.at(d.declarator.NameTok())
	var place value
	if t.isVariable() {
		place = f.variableArray(d, t)
	} else {
		place = f.newVariable(d.declarator, t)
	}
	// Even with an initialiser, which may read the variable or jump away.
	if place.form == inRegister {
		n := f.emit(icfg.Undefine)
		n.Dst, n.Implicit = place.op.Reg, true
	}
	if d.init != nil {
		f.emit(icfg.Nop)
		f.initialise(place, d.init, d.declarator)
	}
	if function, _ := d.attributes.find("cleanup"); function != nil {
		cleanup := []icfg.Operand{f.expr(function).op, f.address(place)}
		f.openScope().cleanup, f.hasCleanup = cleanup, true
	}
}

func (f *builder) variableArray(d declaration, t *ctype) value {
	if d.init != nil {
		f.fail("a variable-length array cannot have an initialiser")
	}
	o := f.describeObject(d.declarator.Name(), t, alignmentOf(d.declarator, t))
	n := f.emit(icfg.Alloc, f.sizeOf(t))
	n.Site, n.Dst = o.site, o.address.Reg
	f.openScope().variable = &o
	f.scope.sealed = "the scope of the variable-length array " + o.site.Name
	place := objectAt(t, o.address)
	f.bind(nameKey(d.declarator), place)
	return place
}

// nestedFunction notes a function that is defined within another. Using it is
// unsupported, and a real run may then call whatever its body names.
func (f *builder) nestedFunction(item *cc.BlockItem) {
	callees := []icfg.Operand{}
	for _, token := range cc.NodeTokens(item.CompoundStatement) {
		if s := f.unit.symbols[token.SrcStr()]; s != nil && isFunction(s.first.declarator) {
			callees = append(callees, f.linker.addressOf(s))
		}
	}
	if f.nested == nil {
		f.nested = map[int][]icfg.Operand{}
	}
	for _, n := range item.Declarator.LexicalScope().Nodes[item.Declarator.Name()] {
		if d, ok := n.(*cc.Declarator); ok {
			f.nested[nameKey(d)] = callees
		}
	}
}
