package cfront

import (
	"cmp"
	"slices"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/cfront/internal/ccfix"
)

// cc lays out plain structs as gcc does, but gets many of those wrong that have
// attributes. In a unit that has any, the layout is worked out from the syntax.

// layoutSyntax is what a unit says about layout.
type layoutSyntax struct {
	records  map[*cc.Field]*cc.StructOrUnionSpecifier // by first field
	typedefs map[*cc.Declarator]typedefSyntax
}

type typedefSyntax struct {
	attributes attributes
	base       *cc.TypeSpecifier // the typedef name that it is defined by, if any
}

func (s *layoutSyntax) note(n cc.Node) {
	switch n := n.(type) {
	case *cc.StructOrUnionSpecifier:
		if t, ok := n.Type().(recordSource); ok && n.Case == cc.StructOrUnionSpecifierDef {
			s.records[t.FieldByIndex(0)] = n
		}
	case *cc.Declaration:
		for l := n.InitDeclaratorList; l != nil && l.InitDeclarator.Declarator.IsTypename(); l = l.InitDeclaratorList {
			named := typedefSyntax{attributes: attributesIn(n, l)}
			for list := n.DeclarationSpecifiers; list != nil; list = list.DeclarationSpecifiers {
				if t := list.TypeSpecifier; t != nil && t.Case == cc.TypeSpecifierTypeName {
					named.base = t
				}
			}
			s.typedefs[l.InitDeclarator.Declarator] = named
		}
	}
}

// alignmentIn returns the greatest alignment that attributes ask for, or 0.
func (u *unit) alignmentIn(list attributes, name string) (align int64) {
	for i := range list {
		if e, _ := list[i : i+1].find(name); e != nil {
			align = max(align, u.alignmentValue(e))
		}
	}
	return align
}

func (u *unit) alignmentValue(e cc.ExpressionNode) int64 {
	n, ok := u.integerConstant(e)
	if !ok || n&(n-1) != 0 || n > 1<<28 {
		failAt(position(e), "an alignment is not a constant power of two")
	}
	return int64(n)
}

// typedefAlignment returns the alignment that a typedef name gives what d
// declares with it, or 0. Unlike any other, it may be less than the natural one.
func (u *unit) typedefAlignment(name *cc.TypeSpecifier, d *cc.Declarator) int64 {
	for range ccfix.MaxNesting {
		if name == nil || name.Case != cc.TypeSpecifierTypeName || d != nil && (d.Pointer != nil || d.DirectDeclarator.Declarator != nil) {
			break
		}
		d, _ = lookUp(name.LexicalScope(), name.Token).(*cc.Declarator)
		named := u.syntax.typedefs[d]
		if align := u.alignmentIn(named.attributes, "aligned"); align > 0 {
			return align
		}
		name = named.base
	}
	return 0
}

// placement is what the syntax says of where a member goes.
type placement struct {
	packed     bool
	requested  int64 // by an attribute or _Alignas
	typeAlign  int64 // by a typedef
	qualifiers qualifiers
	declarator *cc.Declarator
}

func (u *unit) placementOf(specifiers *cc.SpecifierQualifierList, list attributes, d *cc.Declarator) placement {
	p := placement{declarator: d}
	for l := specifiers; l != nil; l = l.SpecifierQualifierList {
		list = list.add(l.AttributeSpecifierList)
		switch t, alignas := l.TypeSpecifier, l.AlignmentSpecifier; {
		case l.TypeQualifier != nil:
			list, p.qualifiers = list.add(l.TypeQualifier.AttributeSpecifierList), p.qualifiers|qualifier(l.TypeQualifier)
		case alignas != nil && alignas.TypeName != nil:
			p.requested = max(p.requested, u.alignmentOfType(alignas.TypeName))
		case alignas != nil:
			p.requested = max(p.requested, u.alignmentValue(alignas.ConstantExpression))
		case t == nil:
		case t.StructOrUnionSpecifier != nil && t.StructOrUnionSpecifier.Case == cc.StructOrUnionSpecifierTag:
			list = list.add(t.StructOrUnionSpecifier.AttributeSpecifierList2)
		default:
			p.typeAlign = max(p.typeAlign, u.typedefAlignment(t, d))
		}
	}
	if d != nil {
		list = slices.Concat(list, attributesOf(nil, d))
	}
	p.packed, p.requested = list.has("packed"), max(p.requested, u.alignmentIn(list, "aligned"))
	return p
}

// namedAlignment returns the alignment that a typedef gives a type name, or 0.
func (u *unit) namedAlignment(n *cc.TypeName) int64 {
	if d := n.AbstractDeclarator; d != nil && d.Pointer != nil {
		return 0
	}
	return u.placementOf(n.SpecifierQualifierList, nil, nil).typeAlign
}

func (u *unit) alignmentOfType(n *cc.TypeName) int64 {
	if align := u.namedAlignment(n); align > 0 {
		return align
	}
	return u.types.convert(n.Type()).align
}

func (u *unit) placements(record *cc.StructOrUnionSpecifier) []placement {
	var list []placement
	for l := record.StructDeclarationList; l != nil; l = l.StructDeclarationList {
		n := l.StructDeclaration
		if n.Case != cc.StructDeclarationDecl {
			continue
		}
		trailing := attributes(nil).add(n.AttributeSpecifierList)
		if n.StructDeclaratorList == nil {
			list = append(list, u.placementOf(n.SpecifierQualifierList, trailing, nil))
		}
		for members := n.StructDeclaratorList; members != nil; members = members.StructDeclaratorList {
			list = append(list, u.placementOf(n.SpecifierQualifierList, trailing, members.StructDeclarator.Declarator))
		}
	}
	return list
}

// layOut places the members of a struct or union by gcc's rules.
func (u *unit) layOut(t *ctype, record *cc.StructOrUnionSpecifier) {
	placements := u.placements(record)
	if len(placements) != len(t.fields) {
		t.name = "a struct with a declaration that declares no member"
		return
	}
	own := attributes(nil).add(record.AttributeSpecifierList).add(record.AttributeSpecifierList2)
	pack := cmp.Or(u.alignmentIn(own, ccfix.PackMark), int64(u.options.Pack))
	capped := func(align int64) int64 {
		if pack > 0 {
			return min(align, pack)
		}
		return align
	}
	roundUp := func(n, unit int64) int64 { return (n + unit - 1) / unit * unit }
	var next, end int64 // in bits
	t.align = max(u.alignmentIn(own, "aligned"), 1)
	for i, p := range placements {
		f := &t.fields[i]
		f.qualify(p.qualifiers, p.declarator)
		natural, width, packed := f.t.align, 8*f.t.size, p.packed || own.has("packed") || u.options.Packed
		if p.typeAlign > 0 {
			natural = p.typeAlign
		}
		align := capped(max(natural, p.requested))
		if packed && (pack == 0 || !f.isBitField) {
			align = capped(max(p.requested, 1))
		}
		if f.isBitField {
			width = int64(f.width)
			next = roundUp(next, max(8*capped(p.requested), 1))
			if straddles := roundUp(next%(8*natural)+width, 8*natural) > 8*f.t.size; width == 0 || straddles && !packed && pack == 0 {
				next = roundUp(next, 8*natural)
			}
		} else {
			next = roundUp(next, 8*align)
			f.align = align
		}
		if !f.isBitField || f.name != "" {
			t.align = max(t.align, align)
		}
		f.offset, f.shift, end = next/8, uint8(next%8), max(end, next+width)
		if t.kind == structType {
			next += width
		}
	}
	t.size = roundUp(end, 8*t.align) / 8
}
