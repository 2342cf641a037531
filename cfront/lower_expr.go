package cfront

import (
	"cmp"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// expr lowers e and loads its value.
func (f *builder) expr(e syntax.Expr) value { return f.load(f.eval(e)) }

// eval lowers e. If e names a place, so does the result.
func (f *builder) eval(e syntax.Expr) (v value) {
	f.linker.descend(1)
	switch e := e.(type) {
	case *syntax.Ident:
		v = f.identifier(e)
	case *syntax.Unary:
		v = f.unary(e)
	case *syntax.Postfix:
		v = f.postfix(e)
	case *syntax.Binary:
		v = f.infix(e)
	case *syntax.Assign:
		v = f.assignment(e)
	case *syntax.Comma:
		v = f.comma(e)
	case *syntax.Conditional:
		v = f.conditional(e)
	case *syntax.Cast:
		v = f.cast(e)
	case *syntax.Call:
		v = f.call(e)
	case *syntax.Index:
		v = f.index(e, icfg.Subscript)
	case *syntax.Select:
		v = f.member(e)
	default:
		v = f.primary(e)
	}
	f.linker.ascend(1)
	v.source = e.Extent()
	if v.base.First == 0 {
		v.base = v.source
	}
	return v
}

func (f *builder) primary(e syntax.Expr) value {
	f.at(e.Extent().First)
	switch e := e.(type) {
	case *syntax.Number:
		return f.number(e.Text)
	case *syntax.Character:
		return f.character(e.Text)
	case *syntax.String:
		t, contents := f.stringBytes(e)
		return objectAt(t, f.linker.literal(t, contents, f.here(), f.unit.model))
	case *syntax.Predefined:
		if e.Name == "nullptr" {
			return integerValue(f.voidPointer, 0)
		}
		return integerValue(f.boolean, oneIf(e.Name == "true"))
	case *syntax.CompoundLiteral:
		return f.compoundLiteral(e)
	case *syntax.StatementExpr:
		return f.statementExpression(e.Body)
	case *syntax.Generic:
		return f.generic(e)
	case *syntax.Quantifier:
		return f.quantifier(e)
	case *syntax.LabelAddress:
		return f.labelAddress(e.Label)
	}
	f.fail("a type is given, and an expression is needed")
	return value{}
}

// allButLast runs the operands of a comma but for the last, which it returns.
func (f *builder) allButLast(e *syntax.Comma) syntax.Expr {
	last := len(e.List) - 1
	for _, operand := range e.List[:last] {
		f.discard(operand)
	}
	return e.List[last]
}

func (f *builder) comma(e *syntax.Comma) value { return f.expr(f.allButLast(e)) }

func (f *builder) infix(e *syntax.Binary) value {
	if e.Op == "&&" || e.Op == "||" {
		return f.logical(e.X, e.Y, e.Op == "||")
	}
	if v, ok := f.compareObjects(e); ok {
		return v
	}
	f.askForStreamError(e)
	x, y := f.infixOperands(e)
	f.at(e.OpPos)
	f.performing = e.Span
	return f.binary(operatorOf(e.Op), x, y)
}

func (f *builder) identifier(e *syntax.Ident) value {
	f.at(e.First)
	d := e.Decl
	if d.Class == syntax.Enumerator {
		return f.unit.types.enumerators[d]
	}
	q := f.unit.types.ofDecl(d)
	if d.Constexpr && d.Init != nil && d.Init.X != nil && q.t.isScalar() && f.isScratch && !d.AddressTaken {
		return f.convert(f.expr(d.Init.X), q.t)
	}
	v := f.variable(declaration{d, f.unit})
	v.qualifiers, v.align, v.typeAlign = q.qualifiers, q.align, q.typeAlign
	return v
}

func (f *builder) variable(d declaration) value {
	if v, ok := f.variables[d.Decl]; ok {
		return v
	}
	t := d.ctype()
	switch {
	case f.isQuery():
		return objectAt(t, f.standIn(d))
	case d.isNestedFunction():
		return objectAt(t, f.nestedFunction(d))
	case d.hasLinkage():
		return objectAt(t, f.linkedAddress(f.unit.symbolFor(d.Decl)))
	case d.Class == syntax.Static:
		return objectAt(t, f.linker.addressOf(f.staticLocal(d)))
	}
	// A local, in the initialiser of a static object.
	f.sawLocal = true
	return objectAt(t, f.unsupported("a variable that is not in scope", f.voidPointer).op)
}

// standIn returns an address for a variable or function in a query. That may come
// before the other units are known, so it must not settle what a name is linked to.
func (f *builder) standIn(d declaration) icfg.Operand {
	site := f.unit.standIns[d.Name]
	if site == nil {
		site = &icfg.Site{Name: d.Name}
		f.unit.standIns[d.Name] = site
	}
	return f.linker.siteAddress(site)
}

func (f *builder) postfix(e *syntax.Postfix) value {
	place := f.eval(e.X)
	f.at(e.Last)
	f.performing = e.Span
	f.requireWritable(e.X)
	defer f.markIndivisible(len(f.nodes))
	old := f.load(place)
	kept := f.copyOf(old)
	f.update(place, old, operatorOf(e.Op), integerValue(f.int, 1))
	return kept
}

func (f *builder) dereference(pointer value) value {
	if pointer.t.kind != pointerType {
		f.fail("%s is used where a pointer is needed", pointer.t)
	}
	place := objectAt(pointer.t.elem, pointer.op)
	place.qualifiers, place.base = pointer.t.qualifiers, pointer.source
	place.align, place.typeAlign = pointer.t.elemAlign, pointer.t.elemAlign
	place.promised = cmp.Or(pointer.t.elemAlign, pointer.t.elem.align)
	if place.t.kind == arrayType {
		place.nesting = row
	}
	return place
}

func (f *builder) member(e *syntax.Select) value {
	v := f.eval(e.X)
	if e.Arrow {
		v = f.dereference(f.load(v))
	}
	f.at(e.Last)
	path := v.t.member(e.Name)
	if path == nil {
		f.fail("there is no member named %s", e.Name)
	}
	if v.t.name != "" {
		v = f.unsupported(v.t.name, v.t, f.address(v))
	}
	for _, i := range path {
		outer := v
		v = v.field(&v.t.fields[i])
		v.isText, v.nesting = outer.t.hasTextAt(i), otherMember
		if outer.nesting != otherMember && (outer.t.kind == unionType || i == len(outer.t.fields)-1) {
			v.nesting = lastMember
		}
	}
	return v
}

func (v value) field(member *field) value {
	v.inUnion = v.inUnion || v.t.kind == unionType
	v.selection = selection{v.t, member}
	v = v.part(member.t, member.offset)
	v.qualifiers, v.align, v.typeAlign = v.qualifiers|member.qualifiers, member.align, member.typeAlign
	if member.isBitField {
		v.t, v.bitField = bitFieldType(member), member
	}
	return v
}

func (f *builder) unary(e *syntax.Unary) value {
	switch e.Op {
	case "&":
		return f.addressOf(e.X)
	case "sizeof":
		return f.sizeofExpression(e)
	case "_Alignof", "__alignof__":
		return f.alignofExpression(e)
	}
	return f.prefix(e, f.eval(e.X))
}

// prefix applies an operator to its operand, which is not loaded yet.
func (f *builder) prefix(e *syntax.Unary, place value) value {
	if e.Op == "__real__" || e.Op == "__imag__" {
		return f.complexPart(place, e.Op == "__imag__")
	}
	if e.Op == "++" || e.Op == "--" {
		f.at(e.First)
		f.performing = e.Span
		f.requireWritable(e.X)
		defer f.markIndivisible(len(f.nodes))
		return f.update(place, f.load(place), operatorOf(e.Op), integerValue(f.int, 1))
	}
	v := f.load(place)
	f.at(e.First)
	f.performing = e.Span
	switch e.Op {
	case "*":
		return f.dereference(v)
	case "-":
		return f.negate(v)
	case "~":
		return f.complement(v)
	case "!":
		if v.t.fitsRegister() {
			return value{t: f.int, op: f.compareOp(equal.opFor(v.t), 32, v.op, constant(v.op.Width, 0))}
		}
		return value{t: f.int, op: f.withConstant(term.OpXor, f.isNonZero(v, 32), 1)}
	}
	return f.promote(v)
}

func (f *builder) addressOf(e syntax.Expr) value {
	var place value
	if index, ok := e.(*syntax.Index); ok {
		f.linker.descend(1)
		place = f.index(index, icfg.ElementAddress)
		f.linker.ascend(1)
	} else {
		place = f.eval(e)
	}
	pointer := f.qualifiedPointer(place.t, place.qualifiers)
	if f.isMarked(place) && place.nesting != row {
		place.isText = false
		return value{t: pointer, op: f.arrayStart(place, icfg.Decay)}
	}
	if place.parts != nil {
		f.fail("this expression has no address")
	}
	before := f.open
	address := f.address(place)
	f.performing = e.Extent()
	f.markMoved(before, place.op, pointer)
	return value{t: pointer, op: address}
}

func (f *builder) cast(e *syntax.Cast) value {
	to := f.unit.types.ofName(&e.Type).t
	f.evaluateTypeof(e.Type.Base)
	f.bindLengths(to)
	if call, name := builtinCall(e.X); name == "__lutra_va_arg" && len(call.Args) == 1 && to.kind == pointerType {
		return f.nextArgument(call.Args[0], to)
	}
	v := f.expr(e.X)
	f.at(e.First)
	return f.castTo(v, to)
}

func (f *builder) castTo(v value, to *ctype) value {
	if to.kind == unionType && !compatible(v.t, to) {
		for i := range to.fields {
			if member := &to.fields[i]; compatible(member.t, v.t) {
				result := f.temporary(to)
				f.store(result.field(member), v)
				return result
			}
		}
	}
	return f.convert(v, to)
}
