package cfront

import (
	"math"
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
)

// typeTable converts the declared types of one unit.
type typeTable struct {
	*basicTypes
	unit    *unit
	known   map[cc.Type]*ctype
	records map[*cc.Field]*ctype // by first field, which cc's copies of a type share
}

func (tt *typeTable) convert(source cc.Type) *ctype {
	t := tt.known[source]
	if t == nil {
		t = tt.build(source)
		tt.known[source] = t
	}
	return t
}

func (tt *typeTable) build(source cc.Type) *ctype {
	switch source := source.(type) {
	case *cc.PointerType:
		return &ctype{kind: pointerType, size: tt.pointerSize, align: tt.pointerSize, pending: source.Elem(), table: tt,
			qualifiers: targetQualifiers(source)}
	case *cc.ArrayType:
		return tt.array(source)
	case *cc.StructType:
		return tt.record(structType, source)
	case *cc.UnionType:
		return tt.record(unionType, source)
	case *cc.FunctionType:
		return tt.function(source)
	case *cc.EnumType:
		return tt.withMode(tt.enum(source), source)
	}
	if size := source.VectorSize(); size > 0 {
		return &ctype{kind: foreignType, name: "a vector", size: size, align: size}
	}
	return tt.withMode(tt.predefined(source), source)
}

func (tt *typeTable) predefined(source cc.Type) *ctype {
	signed := cc.IsSignedInteger(source)
	switch source.Kind() {
	case cc.Void:
		return tt.void
	case cc.Bool:
		return tt.boolean
	case cc.Char:
		return tt.char
	case cc.SChar, cc.UChar:
		return tt.integer(charRank, signed)
	case cc.Short, cc.UShort:
		return tt.integer(shortRank, signed)
	case cc.Int, cc.UInt:
		return tt.integer(intRank, signed)
	case cc.Long, cc.ULong:
		return tt.integer(longRank, signed)
	case cc.LongLong, cc.ULongLong:
		return tt.integer(longLongRank, signed)
	case cc.Int128, cc.UInt128:
		return tt.integer(int128Rank, source.Kind() == cc.Int128)
	case cc.Float, cc.Float32:
		return tt.float
	case cc.Double, cc.Float64, cc.Float32x:
		return tt.double
	case cc.LongDouble, cc.Float64x:
		return tt.longDouble
	case cc.InvalidKind:
		failAt(tt.unit.linker.working, "a declaration has no valid type")
	}
	name := "a value of type " + source.String()
	if cc.IsComplexType(source) {
		name = "a complex number"
	}
	return &ctype{kind: foreignType, name: name, size: source.Size(), align: int64(source.Align())}
}

// withMode applies gcc's mode attribute, which cc ignores. The adapter makes a
// string of its argument.
func (tt *typeTable) withMode(t *ctype, source cc.Type) *ctype {
	attributes := source.Attributes()
	if attributes == nil || !attributes.IsAttrSet("mode") {
		return t
	}
	var mode cc.StringValue
	if values := attributes.AttrValue("mode"); len(values) == 1 {
		mode, _ = values[0].(cc.StringValue)
	}
	switch strings.Trim(string(mode), "_\x00") {
	case "QI", "byte":
		return tt.sized(1, t.signed)
	case "HI":
		return tt.sized(2, t.signed)
	case "SI":
		return tt.sized(4, t.signed)
	case "DI":
		return tt.sized(8, t.signed)
	case "TI":
		return tt.sized(16, t.signed)
	case "word", "pointer", "unwind_word":
		return tt.sized(tt.pointerSize, t.signed)
	case "SF":
		return tt.float
	case "DF":
		return tt.double
	case "XF":
		return tt.longDouble
	}
	return &ctype{kind: foreignType, name: "a value of an unusual machine mode", size: t.size, align: t.align}
}

func (tt *typeTable) array(source *cc.ArrayType) *ctype {
	elem := tt.convert(source.Elem())
	length := source.Len()
	if e := source.SizeExpression(); e != nil {
		if n, ok := tt.unit.integerConstant(e); ok {
			length = int64(n)
		} else if length < 0 || !tt.unit.atFileScope(e) {
			return &ctype{kind: arrayType, elem: elem, align: elem.align, lengthVar: e}
		}
		if length < 0 || elem.size > 0 && length > math.MaxInt64/elem.size {
			failAt(position(e), "the size of an array is negative or too large")
		}
	}
	if length < 0 {
		return &ctype{kind: arrayType, elem: elem, align: elem.align, incomplete: true}
	}
	return arrayOf(elem, length)
}

func (tt *typeTable) function(source *cc.FunctionType) *ctype {
	t := &ctype{kind: functionType, size: 1, align: 1, elem: tt.convert(source.Result()), variadic: source.IsVariadic()}
	for _, p := range source.Parameters() {
		t.prototyped = true
		if param := tt.decayed(tt.convert(p.Type())); param.kind != voidType {
			t.params = append(t.params, param)
		}
		// Only the parameters of an old-style definition have names of their own.
		if p.Declarator != nil && tt.unit.oldStyle[p.Declarator] {
			t.prototyped = false
		}
	}
	return t
}

func (b *basicTypes) decayed(t *ctype) *ctype {
	switch t.kind {
	case arrayType:
		return b.pointerTo(t.elem)
	case functionType:
		return b.pointerTo(t)
	}
	return t
}

// shapeOf describes t for the IR.
func shapeOf(t *ctype) *icfg.Type {
	if t.shape != nil {
		return t.shape
	}
	s := &icfg.Type{Size: t.size}
	t.shape = s
	switch {
	case t.incomplete && t.kind != arrayType:
		s.Size = 0
	case t.isBool():
		s.Kind = icfg.Bool
	case t.isInteger() && t.signed:
		s.Kind = icfg.Signed
	case t.isInteger():
		s.Kind = icfg.Unsigned
	case t.kind == floatType:
		s.Kind = icfg.Float
	case t.kind == pointerType:
		s.Kind, s.Elem = icfg.Pointer, shapeOf(t.target())
	case t.kind == arrayType:
		s.Kind, s.Elem = icfg.Array, shapeOf(t.elem)
	case t.kind == functionType:
		s.Kind, s.Size = icfg.Func, 0
	case t.isRecord():
		s.Kind = icfg.Struct
		if t.kind == unionType {
			s.Kind = icfg.Union
		}
		for _, f := range t.fields {
			if !f.isBitField {
				s.Fields = append(s.Fields, icfg.Field{Name: f.name, Offset: f.offset, Type: shapeOf(f.t)})
			}
		}
	}
	return s
}
