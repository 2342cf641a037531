package syntax

import "slices"

// startsType reports whether the token at an index starts the name of a type.
func (p *parser) startsType(t token, at int) bool {
	switch p.contextual(t, at) {
	case "void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool", "_Complex", "__int128",
		"_BitInt", "struct", "union", "enum", "typeof", "typeof_unqual", "const", "volatile", "restrict", "_Atomic",
		"_Alignas", "__attribute__":
		return true
	}
	return t.word.isType()
}

// startsDeclaration is startsType for the specifiers of a declaration.
func (p *parser) startsDeclaration(t token, at int) bool {
	switch p.contextual(t, at) {
	case "typedef", "extern", "static", "auto", "register", "_Thread_local", "constexpr", "inline", "_Noreturn", "__auto_type":
		return true
	}
	return p.startsType(t, at)
}

// specified is the specifiers of a declaration.
type specified struct {
	Type
	class                                    Class
	inline, constexpr, register, threadLocal bool
	hasType                                  bool // but for _Complex
	shorts, longs                            int
}

// specifiers reads those of a declaration or a type. With none, the type is int.
func (p *parser) specifiers() specified {
	s := specified{Type: Type{Base: &Specifiers{Pos: p.here()}}}
	hasBase := false
	base := func(kind BaseKind) {
		if hasBase {
			p.fail("a declaration has two types")
		}
		s.Base.Kind, s.hasType, hasBase = kind, true, true
	}
	for {
		spelling := p.current()
		if kind, ok := basicKind(spelling); ok {
			base(kind)
			p.next()
			continue
		}
		switch {
		case spelling == "struct" || spelling == "union" || spelling == "enum":
			base(Tagged)
			s.Base.Tag = p.tag()
		case spelling == "typeof" || spelling == "typeof_unqual" || spelling == "_Atomic" && p.peek().spelling == "(":
			base(TypeOf)
			s.Base.Qualifiers |= qualifier(spelling)
			s.Base.Unqualified = spelling == "typeof_unqual"
			p.next()
			s.Base.Of = p.parenthesisedOperand()
		case spelling == "_Alignas":
			a := Attribute{Name: "aligned", Pos: p.here()}
			p.next()
			a.Arg = p.parenthesisedOperand()
			s.Attributes = append(s.Attributes, a)
		case p.startsAttribute(p.token, p.at):
			s.Attributes = p.attributes(s.Attributes)
		case spelling == "_BitInt":
			p.fail("_BitInt is not supported")
		case s.modify(spelling):
			p.next()
		case !s.hasType && p.word.isType():
			base(Named)
			s.Base.Typedef = p.resolve(p.identifier())
		default:
			p.finishSpecifiers(&s, hasBase)
			return s
		}
	}
}

func basicKind(spelling string) (BaseKind, bool) {
	switch spelling {
	case "void":
		return Void, true
	case "_Bool":
		return Bool, true
	case "char":
		return Char, true
	case "int":
		return Int, true
	case "__int128":
		return Int128, true
	case "float":
		return Float, true
	case "double":
		return Double, true
	case "__auto_type":
		return Inferred, true
	}
	return 0, false
}

// modify applies a specifier that is one word and no base type, if spelling is one.
func (s *specified) modify(spelling string) bool {
	switch spelling {
	case "short":
		s.shorts, s.hasType = s.shorts+1, true
	case "long":
		s.longs, s.hasType = s.longs+1, true
	case "signed":
		s.Base.Signed, s.hasType = true, true
	case "unsigned":
		s.Base.Unsigned, s.hasType = true, true
	case "_Complex":
		s.Base.Complex = true
	case "const", "volatile", "_Atomic":
		s.Base.Qualifiers |= qualifier(spelling)
	case "typedef":
		s.class = Typedef
	case "extern":
		s.class = Extern
	case "static":
		s.class = Static
	case "auto":
		if s.class == Plain {
			s.class = Auto
		}
	case "constexpr":
		s.constexpr = true
	case "inline":
		s.inline = true
	case "register":
		s.register = true
	case "_Thread_local":
		s.threadLocal = true
	case "restrict", "_Noreturn":
	default:
		return false
	}
	return true
}

func qualifier(spelling string) Qualifiers {
	switch spelling {
	case "const":
		return Const
	case "volatile":
		return Volatile
	case "_Atomic":
		return Atomic
	}
	return 0
}

// finishSpecifiers applies short and long, and checks the combination.
func (p *parser) finishSpecifiers(s *specified, hasBase bool) {
	b := s.Base
	switch {
	case b.Kind == Int && s.shorts == 1 && s.longs == 0:
		b.Kind = Short
	case b.Kind == Int && s.shorts == 0 && s.longs == 1:
		b.Kind = Long
	case b.Kind == Int && s.shorts == 0 && s.longs == 2:
		b.Kind = LongLong
	case b.Kind == Double && s.shorts == 0 && s.longs == 1:
		b.Kind = LongDouble
	case s.shorts+s.longs > 0:
		p.fail("short or long does not suit this type")
	case s.hasType || hasBase:
	case b.Complex:
		b.Kind = Double
	case p.word != nil && p.namesMissingType():
		p.fail("undefined: %s is not the name of a type", p.Text)
	case s.constexpr || p.InfersAuto && p.word != nil && p.peek().spelling == "=":
		b.Kind = Inferred
	}
	isInteger := slices.Contains([]BaseKind{Char, Short, Int, Long, LongLong, Int128}, b.Kind)
	if b.Signed && b.Unsigned || (b.Signed || b.Unsigned) && !isInteger {
		p.fail("signed or unsigned does not suit this type")
	}
}

// namesMissingType reports whether what follows the current name cannot follow the
// name in a declarator.
func (p *parser) namesMissingType() bool {
	next := p.peek()
	return next.word != nil && next.Text != "asm" || next.spelling == "*" || qualifier(next.spelling) != 0
}
