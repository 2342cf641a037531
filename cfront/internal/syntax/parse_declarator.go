package syntax

import "slices"

// naming says whether a declarator has a name.
type naming uint8

const (
	named naming = iota
	abstract
	eitherWay
)

// declarator is what follows the specifiers.
type declarator struct {
	Type
	word *word
	pos  Pos
}

func (p *parser) declarator(s *specified, how naming) declarator {
	d := declarator{Type: s.Type, pos: s.Base.Pos}
	depth := p.depth
	p.derivations(&d, how)
	p.depth = depth
	slices.Reverse(d.Derived)
	d.Attributes = p.attributes(d.Attributes)
	return d
}

// derivations reads a declarator, and appends its steps from the name inwards to
// the base type.
func (p *parser) derivations(d *declarator, how naming) {
	var pointers []Derivation
	for d.Attributes = p.attributes(d.Attributes); p.accept("*"); {
		p.nest(1)
		before := d.Attributes
		pointers = append(pointers, Derivation{Kind: Pointer, Qualifiers: p.qualifiers(d)})
		if p.is("*") {
			d.Attributes = before // those of what is pointed to do not place the pointer
		}
	}
	switch {
	case p.word != nil && how != abstract:
		d.pos = p.here()
		d.word = p.identifier()
	case p.is("(") && (how == named || !p.opensParameters()):
		p.next()
		p.derivations(d, how)
		d.Attributes = p.attributes(d.Attributes)
		p.expect(")")
	case how == named:
		p.unexpected("a name")
	}
	for {
		switch {
		case p.is("[") && p.startsAttribute(p.token, p.at):
			d.Attributes = p.attributes(d.Attributes)
		case p.is("["):
			p.nest(1)
			d.Derived = append(d.Derived, p.arrayDerivation(d))
		case p.is("("):
			p.nest(1)
			d.Derived = append(d.Derived, p.parameters())
		default:
			slices.Reverse(pointers)
			d.Derived = append(d.Derived, pointers...)
			return
		}
	}
}

// qualifiers reads those after a "*" or a "[".
func (p *parser) qualifiers(d *declarator) (q Qualifiers) {
	for {
		d.Attributes = p.attributes(d.Attributes)
		if qualifier(p.spelling) == 0 && !p.is("restrict") && !p.is("static") {
			return q
		}
		q |= qualifier(p.spelling)
		p.next()
	}
}

// opensParameters tells the "(" of parameters from one around a declarator.
func (p *parser) opensParameters() bool {
	t, at := p.pastAttributes(p.after(p.at))
	return t.spelling == ")" || t.spelling == "..." || p.startsDeclaration(t, at)
}

func (p *parser) arrayDerivation(d *declarator) Derivation {
	p.expect("[")
	array := Derivation{Kind: Array, Qualifiers: p.qualifiers(d)}
	switch {
	case p.is("*") && p.peek().spelling == "]":
		// Only a prototype may say so, and there no length matters.
		array.Length = &Number{Span{p.here(), p.here()}, "1"}
		p.next()
	case !p.is("]"):
		array.Length = p.assignment()
	}
	p.expect("]")
	return array
}

func (p *parser) parameters() Derivation {
	f := Derivation{Kind: Function}
	p.expect("(")
	p.openScope()
	switch next := p.peek().spelling; {
	case p.is(")"):
	case p.word != nil && !p.word.isType() && (next == "," || next == ")"):
		for more := true; more; more = p.accept(",") {
			pos := p.here()
			f.Params = append(f.Params, p.parameter(declarator{Type{Base: &Specifiers{Pos: pos}}, p.identifier(), pos}))
		}
	default:
		f.Prototyped = true
		for more := true; more && !f.Variadic; {
			f.Variadic = p.accept("...")
			if f.Variadic {
				break
			}
			if t, at := p.pastAttributes(p.at); !p.startsDeclaration(t, at) && t.word == nil {
				p.unexpected("a parameter")
			}
			s := p.specifiers()
			f.Params = append(f.Params, p.parameter(p.declarator(&s, eitherWay)))
			if p.accept(";") { // gcc's forward declarations of parameters
				f.Params = p.forwardParameters(f.Params)
			} else {
				more = p.accept(",")
			}
		}
	}
	f.declared = p.declared()
	p.closeScope()
	p.expect(")")
	return f
}

// forwardParameters lets parameters be declared again, and returns an empty list.
func (p *parser) forwardParameters(list []*Decl) []*Decl {
	for _, d := range list {
		p.wordFor(d.Name).declDepth = forwardDepth
	}
	return nil
}

// forwardDepth stands for the depth of a parameter that awaits its real declaration.
const forwardDepth = -2

func (p *parser) parameter(from declarator) *Decl {
	d := &Decl{Pos: from.pos, Scope: ParameterScope, Type: from.Type}
	switch w := from.word; {
	case w == nil:
	case w.declDepth == forwardDepth:
		d, w.declDepth = w.decl, p.scopeDepth()
	default:
		d.Name = w.name
		p.declare(w, d)
	}
	return d
}

func (p *parser) typeName() Type {
	s := p.specifiers()
	return p.declarator(&s, abstract).Type
}
