package cfront

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// mostCompared is the size of the largest struct that "==" takes.
const mostCompared = 4096

// equalMembers gives 1 if two places of one type hold equal values, and else 0. C has no "==" on
// structs; CBMC's compares their members, and not their padding.
func (f *builder) equalMembers(x, y value) icfg.Operand {
	same := constant(f.int.width(), 1)
	both := func(x, y value) { same = f.binaryOp(term.OpAnd, same, f.equalMembers(x, y)) }
	switch t := x.t; {
	case t.size > mostCompared || t.name != "" && t.isRecord() || t.variable:
		return f.unsupported("a comparison of structs that are large, or of an unknown layout", f.int).op
	case t.kind == unionType:
		bytes := f.sized(1, false)
		for offset := range t.size {
			both(x.part(bytes, offset), y.part(bytes, offset))
		}
	case t.kind == structType:
		for i := range t.fields {
			if member := &t.fields[i]; member.name != "" || !member.isBitField {
				both(x.field(member), y.field(member))
			}
		}
	case t.kind == arrayType:
		for offset := int64(0); offset < t.size; offset += t.elem.size {
			both(x.part(t.elem, offset), y.part(t.elem, offset))
		}
	default:
		return f.convert(f.binary(equal, f.load(x), f.load(y)), f.int).op
	}
	return same
}
