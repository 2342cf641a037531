package cfront

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// What functions and calls say of their types: see icfg.Signature.

// signatureOf describes a function type.
func signatureOf(t *ctype) *icfg.Signature {
	const doubleSize = 8
	if t.signature == nil {
		t.signature = &icfg.Signature{Result: shapeOf(t.elem), Variadic: t.variadic}
		for _, param := range t.params {
			shape := shapeOf(param)
			if !t.prototyped && param.kind == floatType {
				shape = &icfg.Type{Kind: icfg.Float, Size: max(param.size, doubleSize)} // as the caller promotes it
			}
			t.signature.Params = append(t.signature.Params, shape)
		}
		if t.prototyped {
			t.signature.Text = spell(t)
		}
	}
	return t.signature
}

// signature describes the type through which c calls, with the arguments that it passes.
func (c *call) signature() *icfg.Signature {
	if c.passed == nil && c.t.prototyped {
		return signatureOf(c.t)
	}
	own := *signatureOf(c.t)
	own.Params = c.passed
	return &own
}

// notePassed records the type of an argument, if the prototype of the call does not list them all.
func (f *builder) notePassed(c *call, index int, t *ctype) {
	if c.t.prototyped && !c.t.variadic || !f.describes() {
		return
	}
	if c.passed == nil {
		c.passed = make([]*icfg.Type, len(c.args))
	}
	c.passed[index] = shapeOf(t)
}

var rankNames = [...]string{
	boolRank: "_Bool", plainCharRank: "char", charRank: "char", shortRank: "short", intRank: "int",
	longRank: "long", longLongRank: "long long", int128Rank: "__int128",
}

// spell writes a type so that compatible types of any two units read alike. It leaves out
// qualifiers, the lengths of arrays, and the parameters of a function that a pointer leads to.
func spell(t *ctype) string {
	if t.kind != functionType {
		return spellPart(t)
	}
	var params []string
	for _, param := range t.params {
		params = append(params, spellPart(param))
	}
	if t.variadic {
		params = append(params, "...")
	}
	return fmt.Sprintf("%s (%s)", spellPart(t.elem), cmp.Or(strings.Join(params, ", "), "void"))
}

func spellPart(t *ctype) string {
	switch t.kind {
	case voidType:
		return "void"
	case integerType:
		if t.rank == charRank && t.signed {
			return "signed char"
		}
		if t.signed || t.rank == boolRank || t.rank == plainCharRank {
			return rankNames[t.rank]
		}
		return "unsigned " + rankNames[t.rank]
	case floatType:
		return cmp.Or(map[int64]string{4: "float", 8: "double"}[t.size], "long double")
	case complexType:
		return "_Complex " + spellPart(t.elem)
	case pointerType:
		return spellPart(t.elem) + " *"
	case arrayType:
		return spellPart(t.elem) + " []"
	case functionType:
		return spellPart(t.elem) + " ()"
	case structType, unionType:
		keyword := map[typeKind]string{structType: "struct", unionType: "union"}[t.kind]
		if t.tag == nil || t.tag.Name == "" {
			return keyword
		}
		return keyword + " " + t.tag.Name
	}
	return t.name
}
