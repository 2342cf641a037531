package cfront

import (
	"math"

	"github.com/lutra/lutra/cfront/internal/syntax"
)

// qualified is a type with what a declaration adds to it.
type qualified struct {
	t          *ctype
	qualifiers syntax.Qualifiers // of an array, those of its elements
	align      int64             // if not that of t; a typedef may lower it
	typeAlign  int64             // the part of that which a typedef gives, and typeof keeps
}

func (q qualified) alignment() int64 {
	if q.align > 0 {
		return q.align
	}
	return q.t.align
}

// typeTable works out the types that one unit writes, each once.
type typeTable struct {
	*basicTypes
	unit        *unit
	declared    map[*syntax.Decl]qualified
	written     map[*syntax.Type]qualified
	operands    map[syntax.Expr]qualified // of typeof, and others that are asked about
	tags        map[*syntax.Tag]*ctype
	enumerators map[*syntax.Decl]value
}

func newTypeTable(u *unit, basic *basicTypes) *typeTable {
	return &typeTable{
		basicTypes: basic, unit: u, declared: map[*syntax.Decl]qualified{}, written: map[*syntax.Type]qualified{},
		operands: map[syntax.Expr]qualified{}, tags: map[*syntax.Tag]*ctype{}, enumerators: map[*syntax.Decl]value{},
	}
}

// define works out the unit's structs, enums and typedefs, and checks its static
// assertions. As for a compiler, a struct is incomplete until its turn.
func (tt *typeTable) define() {
	for _, definition := range tt.unit.syntax.Definitions {
		tt.unit.linker.poll()
		switch d := definition.(type) {
		case *syntax.Tag:
			tt.unit.refuseAttributes(d.Attributes)
			if d.Kind == syntax.Enum {
				tt.defineEnum(d)
			} else {
				tt.defineRecord(d)
			}
		case *syntax.Decl:
			if d.Class == syntax.Enumerator {
				tt.defineEnumerator(d)
			} else {
				tt.ofDecl(d)
			}
		case *syntax.Assertion:
			if holds, ok := tt.unit.integerConstant(d.Holds); ok && holds == 0 {
				tt.unit.failAt(d.Pos, "a static assertion fails: %q", d.Message)
			}
		}
	}
}

// ofName returns the type of a cast or the like.
func (tt *typeTable) ofName(name *syntax.Type) qualified {
	q, ok := tt.written[name]
	if !ok {
		q = tt.build(name)
		if align := tt.requestedAlignment(name.Attributes); align > 0 {
			q.align = align
		}
		tt.written[name] = q
	}
	return q
}

// ofOperand returns the type of an expression, which it does not run, or of a type
// that stands for one.
func (tt *typeTable) ofOperand(e syntax.Expr) qualified {
	if name, ok := e.(*syntax.TypeOperand); ok {
		return tt.ofName(&name.Type)
	}
	q, ok := tt.operands[e]
	if !ok {
		v := tt.unit.scratch(nil).eval(e)
		q = qualified{v.t, v.qualifiers, v.align, v.typeAlign}
		tt.operands[e] = q
	}
	return q
}

// ofDecl returns the type of what d declares, with all that the declarations
// before it say.
func (tt *typeTable) ofDecl(d *syntax.Decl) qualified {
	q, ok := tt.declared[d]
	if ok {
		return q
	}
	tt.unit.linker.descend(nameDepth)
	if d.Type.Base.Kind == syntax.Inferred && d.Init != nil {
		from := tt.ofOperand(d.Init.X)
		q = qualified{t: tt.decayed(from), qualifiers: d.Type.Base.Qualifiers}
	} else {
		q = tt.build(&d.Type)
	}
	if q.t.kind == functionType && d.Init != nil {
		tt.unit.failAt(d.Pos, "the function %s has an initialiser", d.Name)
	}
	if d.Constexpr {
		q.qualifiers |= syntax.Const
	}
	if d.Scope == syntax.ParameterScope && (q.t.kind == arrayType || q.t.kind == functionType) {
		q = qualified{t: tt.decayed(q)}
		if n := len(d.Type.Derived); n > 0 {
			q.qualifiers = d.Type.Derived[n-1].Qualifiers
		}
	}
	if align := tt.requestedAlignment(d.Type.Attributes); d.Class == syntax.Typedef && align > 0 {
		q.align = align
	} else if align > q.alignment() {
		q.align = align
	}
	if d.Prev != nil {
		q = tt.composite(d, q)
	}
	tt.declared[d] = q
	if q.t.kind == arrayType && q.t.incomplete && d.Init != nil {
		q.t = tt.unit.scratch(nil).sizedBy(q.t, d.Init)
		tt.declared[d] = q
	}
	tt.unit.linker.ascend(nameDepth)
	return q
}

// composite merges the type that d writes with that of the declaration before it.
// A program may contradict a system header, as one does that declares its own
// size_t functions.
func (tt *typeTable) composite(d *syntax.Decl, own qualified) qualified {
	before := tt.ofDecl(d.Prev)
	isOldStyle := own.t.kind == functionType && before.t.kind == functionType && !own.t.prototyped
	switch {
	case compatible(own.t, before.t):
	case isSystemHeader(tt.unit.position(d.Prev.Pos).File) || isSystemHeader(tt.unit.position(d.Pos).File):
		return own
	default:
		tt.unit.failAt(d.Pos, "conflicting types for %s; it was declared at %s", d.Name, tt.unit.position(d.Prev.Pos))
	}
	if isOldStyle && before.t.prototyped || own.t.kind == arrayType && own.t.incomplete {
		own.t = before.t
	}
	if before.align > own.alignment() {
		own.align = before.align
	}
	return own
}

func (tt *typeTable) build(source *syntax.Type) qualified {
	tt.unit.refuseAttributes(source.Attributes)
	q := tt.base(source.Base)
	if len(source.Attributes) > 0 {
		q = tt.reshaped(q, source)
	}
	for i := range source.Derived {
		step := &source.Derived[i]
		switch step.Kind {
		case syntax.Pointer:
			pointer := tt.qualifiedPointer(q.t, q.qualifiers)
			if q.align > 0 {
				pointer = pointer.variant()
				pointer.elemAlign = q.align
			}
			q = qualified{t: pointer, qualifiers: step.Qualifiers}
		case syntax.Array:
			q.t = tt.array(q, step.Length, source.Base.Pos)
			q.align, q.typeAlign = 0, 0
		case syntax.Function:
			q = qualified{t: tt.function(q.t, step, source.Base.Pos)}
		}
		tt.limitDepth(q.t, source.Base.Pos)
	}
	return q
}

// limitDepth bounds the recursion of whatever walks a type.
func (tt *typeTable) limitDepth(t *ctype, pos syntax.Pos) {
	if t.depth > syntax.MaxDepth {
		tt.unit.failAt(pos, "a type nests deeper than the limit of %d", syntax.MaxDepth)
	}
}

func (tt *typeTable) base(s *syntax.Specifiers) (q qualified) {
	switch s.Kind {
	case syntax.Named:
		q = tt.ofDecl(s.Typedef)
	case syntax.Tagged:
		q.t = tt.ofTag(s.Tag)
	case syntax.TypeOf:
		q = tt.ofOperand(s.Of)
		if _, isType := s.Of.(*syntax.TypeOperand); !isType {
			q.align = q.typeAlign
		}
		if s.Unqualified {
			q.qualifiers = 0
		}
	case syntax.Inferred:
		tt.unit.failAt(s.Pos, "a type cannot be inferred here")
	default:
		q.t = tt.basic(s)
	}
	if s.Complex {
		q.t = tt.complexOf(q.t)
	}
	q.qualifiers |= s.Qualifiers
	// So that one instruction can access it.
	if size := q.t.size; s.Qualifiers&syntax.Atomic != 0 && size&(size-1) == 0 && size <= mostAtomicBytes && size > q.alignment() {
		q.align = size
	}
	q.typeAlign = q.align
	return q
}

const mostAtomicBytes = 16

func (tt *typeTable) basic(s *syntax.Specifiers) *ctype {
	switch s.Kind {
	case syntax.Void:
		return tt.void
	case syntax.Bool:
		return tt.boolean
	case syntax.Char:
		if !s.Signed && !s.Unsigned {
			return tt.char
		}
		return tt.integer(charRank, s.Signed)
	case syntax.Short:
		return tt.integer(shortRank, !s.Unsigned)
	case syntax.Long:
		return tt.integer(longRank, !s.Unsigned)
	case syntax.LongLong:
		return tt.integer(longLongRank, !s.Unsigned)
	case syntax.Int128:
		return tt.integer(int128Rank, !s.Unsigned)
	case syntax.Float:
		return tt.float
	case syntax.Double:
		return tt.double
	case syntax.LongDouble:
		return tt.longDouble
	case syntax.Exotic:
		return exoticType(s.Name, int64(s.Size))
	}
	return tt.integer(intRank, !s.Unsigned)
}

func exoticType(name string, size int64) *ctype {
	return &ctype{kind: foreignType, name: "a value of type " + name, size: size, align: size}
}

func (tt *typeTable) array(elem qualified, length syntax.Expr, pos syntax.Pos) *ctype {
	if elem.t.incomplete || elem.t.kind == functionType {
		tt.unit.failAt(pos, "the elements of an array have an incomplete type")
	}
	t := arrayOf(elem.t, 0)
	t.align = elem.alignment()
	if length == nil {
		t.incomplete = true
		return t
	}
	n, ok := tt.unit.integerConstant(length)
	switch {
	case !ok:
		t.lengthVar, t.variable = length, true
	case int64(n) < 0 || elem.t.size > 0 && int64(n) > math.MaxInt64/elem.t.size:
		tt.unit.failAt(length.Extent().First, "the size of an array is negative or too large")
	default:
		t.length, t.size = int64(n), int64(n)*elem.t.size
	}
	return t
}

func (tt *typeTable) function(result *ctype, step *syntax.Derivation, pos syntax.Pos) *ctype {
	if result.kind == arrayType || result.kind == functionType {
		tt.unit.failAt(pos, "a function cannot return %s", result)
	}
	t := &ctype{kind: functionType, size: 1, align: 1, elem: result, depth: result.depth + 1}
	t.prototyped, t.variadic = step.Prototyped, step.Variadic
	for _, d := range step.Params {
		param := tt.ofDecl(d).t
		if param.kind != voidType {
			t.params, t.depth = append(t.params, param), max(t.depth, param.depth+1)
		} else if len(step.Params) > 1 || d.Name != "" {
			tt.unit.failAt(d.Pos, "a parameter has the type void")
		}
	}
	return t
}

// decayed returns the type of the value of a place.
func (b *basicTypes) decayed(q qualified) *ctype {
	switch q.t.kind {
	case arrayType:
		return b.qualifiedPointer(q.t.elem, q.qualifiers)
	case functionType:
		return b.pointerTo(q.t)
	}
	return q.t
}

// ofTag returns the type of a tag, which its definition completes in place.
func (tt *typeTable) ofTag(tag *syntax.Tag) *ctype {
	t := tt.tags[tag]
	if t != nil {
		return t
	}
	t = &ctype{kind: structType, align: 1, incomplete: true}
	switch {
	case tag.Kind == syntax.Union:
		t.kind = unionType
	case tag.Underlying != nil:
		t = tt.ofName(tag.Underlying).t.variant()
		if !t.isInteger() {
			tt.unit.failAt(tag.Pos, "the type of an enum is no integer")
		}
	case tag.Kind == syntax.Enum:
		t = tt.uint.variant()
	}
	t.tag, tt.tags[tag] = tag, t
	return t
}
