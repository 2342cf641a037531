package syntax

import "slices"

// tag reads a struct, union or enum specifier.
func (p *parser) tag() *Tag {
	kind := Struct
	if p.is("union") {
		kind = Union
	} else if p.is("enum") {
		kind = Enum
	}
	p.next()
	attributes := p.attributes(nil)
	pos := p.here()
	var name *word
	if p.word != nil {
		name = p.identifier()
	}
	var underlying *Type
	if kind == Enum && p.is(":") && p.startsType(p.peek(), p.after(p.at)) {
		p.next()
		s := p.specifiers()
		underlying = &s.Type
	}
	if name == nil && !p.is("{") {
		p.unexpected("a name or '{'")
	}
	t := p.findTag(kind, name, pos)
	if underlying != nil {
		t.Underlying = underlying
	}
	if !p.is("{") {
		return t
	}
	if t.hasBody {
		failAt(p.unit.Position(pos), "%s is defined twice; the other definition is at %s", t.Name, p.unit.Position(t.Pos))
	}
	t.hasBody, t.Pos = true, pos
	p.provide(&t.entity)
	p.next()
	if kind == Enum {
		p.enumerators(t)
	} else {
		p.members(t)
	}
	t.Pack = p.pack
	p.expect("}")
	t.Attributes = attributes
	if p.is("__attribute__") {
		t.Attributes = p.attributes(attributes)
	}
	p.define(t)
	return t
}

// findTag returns the tag that a name stands for, which it declares if need be.
func (p *parser) findTag(kind TagKind, name *word, pos Pos) *Tag {
	if name == nil {
		return &Tag{Kind: kind, Pos: pos}
	}
	declares := p.is("{") || p.is(";") && kind != Enum && !p.inMembers
	if name.tag == nil || declares && name.tagDepth != p.scopeDepth() {
		p.bindTag(name, &Tag{Kind: kind, Name: name.name, Pos: pos})
	}
	if name.tag.Kind != kind {
		failAt(p.unit.Position(pos), "%s is another kind of tag at %s", name.name, p.unit.Position(name.tag.Pos))
	}
	p.use(&name.tag.entity)
	return name.tag
}

func (p *parser) members(t *Tag) {
	outer := p.inMembers
	p.inMembers = true
	for !p.is("}") {
		switch {
		case p.accept(";"):
		case p.current() == "_Static_assert":
			p.assertion()
		default:
			p.memberDeclaration(t)
			if !p.is("}") {
				p.expect(";")
			}
		}
	}
	p.inMembers = outer
}

func (p *parser) memberDeclaration(t *Tag) {
	if first, at := p.pastAttributes(p.at); !p.startsType(first, at) && (p.word == nil || !p.namesMissingType()) {
		p.unexpected("a member")
	}
	s := p.specifiers()
	if p.is(";") || p.is("}") {
		if inner := s.Base.Tag; inner != nil && inner.Name == "" && inner.Kind != Enum {
			// With no declarator to apply it to, gcc ignores this attribute.
			s.Attributes = slices.DeleteFunc(s.Attributes, func(a Attribute) bool { return a.Name == "packed" })
			t.Members = append(t.Members, Member{Pos: s.Base.Pos, Type: s.Type})
		}
		return
	}
	for more := true; more; more = p.accept(",") {
		m := Member{Pos: p.here(), Type: s.Type}
		if !p.is(":") {
			d := p.declarator(&s, named)
			m, d.word.isMember = Member{Name: d.word.name, Pos: d.pos, Type: d.Type}, true
		}
		if p.accept(":") {
			m.Width = p.conditional()
			m.Type.Attributes = p.attributes(m.Type.Attributes)
		}
		t.Members = append(t.Members, m)
	}
}

func (p *parser) enumerators(t *Tag) {
	base := &Specifiers{Pos: t.Pos, Kind: Tagged, Tag: t}
	var last *Decl
	for more := true; more && (last == nil || !p.is("}")); more = p.accept(",") {
		d := &Decl{Name: p.Text, Pos: p.here(), Class: Enumerator, Type: Type{Base: base}, Prev: last}
		name := p.identifier()
		p.attributes(nil)
		if p.accept("=") {
			d.Init = &Init{Pos: d.Pos, X: p.conditional()}
		}
		p.declare(name, d)
		p.define(d)
		t.Enumerators, last = append(t.Enumerators, d), d
	}
}
