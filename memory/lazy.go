package memory

import (
	"fmt"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// madeUp describes an object that an unknown pointer is supposed to point to.
// It is a function of where that pointer lies, so reading one stores nothing,
// and a list of any length unfolds as it is walked.
type madeUp struct {
	shape   *icfg.Type
	holder  *Object // where the pointer lies; nil for a value from Unknown
	offset  uint64
	label   string
	initial contents
}

// path names the object by the way to it: "*p" is what p points to, and "*(*p+8)"
// what the pointer at offset 8 of that points to.
func (u *madeUp) path() string {
	switch {
	case u.holder == nil:
		return u.label
	case u.offset == 0:
		return "*" + u.holder.String()
	}
	return fmt.Sprintf("*(%s+%d)", u.holder, u.offset)
}

// MadeUpAs returns the type of an object that [Object.IsMadeUp], and the object and the offset at
// which the pointer to it lies. That object is nil for a value from [MMU.Unknown].
func (o *Object) MadeUpAs() (t *icfg.Type, holder *Object, offset uint64) {
	return o.rare.madeUp.shape, o.rare.madeUp.holder, o.rare.madeUp.offset
}

// Unknown returns an object that holds an arbitrary value of type t. Its
// variables come from origin, which is FromEntry or FromExternal. Each pointer in
// it is null, or points to a made-up object: a fresh T, or for a primitive T any
// element of a fresh array. Such pointers alias nothing, so a path that uses one
// covers only some of the real cases.
func (m *MMU) Unknown(origin Origin, name uint64, label string, t *icfg.Type) *Object {
	b := atEntry
	if origin == FromExternal {
		b = external
	}
	return makeUp(name, b, &madeUp{shape: t, label: label})
}

func makeUp(name uint64, b background, u *madeUp) *Object {
	o := NewObject(name, nil, Number(uint64(u.shape.Size)), nil)
	o.rare = &rarities{madeUp: u}
	u.initial = contents{object: o, background: b}
	return o
}

// typedScalar returns the pointer or _Bool that covers a byte of an unknown
// object. Values of other types need no care: any bytes make one.
func (c *contents) typedScalar(offset uint64) (*icfg.Type, uint64) {
	var shape *icfg.Type
	switch o := c.object; {
	case c.background != atEntry && c.background != external:
		return nil, 0
	case o.IsMadeUp():
		shape = o.rare.madeUp.shape
	case o.site != nil:
		shape = o.site.Type
	}
	scalar, start := shape.ScalarAt(int64(offset))
	if scalar == nil || scalar.Kind != icfg.Pointer && scalar.Kind != icfg.Bool {
		return nil, 0
	}
	return scalar, uint64(start)
}

// unknownAround returns the value that covers a byte which was never written.
func (m *MMU) unknownAround(h *Heap, c *contents, offset uint64) (v Value, start, size uint64) {
	if c.layer != nil {
		return m.selectUnset(h, c, point(offset, m.space.width), 1), offset, 1
	}
	scalar, start := c.typedScalar(offset)
	if scalar == nil {
		return FromTerm(m.unknownByte(h, c, offset)), offset, 1
	}
	choice := m.unknownByte(h, c, start)
	if scalar.Kind == icfg.Bool {
		return FromTerm(term.And(choice, term.Const(8, 1))), start, 1
	}
	return m.unknownPointer(c, start, scalar.Elem, choice), start, uint64(scalar.Size)
}

func (c *contents) origin() Origin {
	return [...]Origin{undefined: FromUndefined, atEntry: FromEntry, external: FromExternal}[c.background]
}

func (c *contents) variable(offset uint64) *term.Term {
	return Variable(c.origin(), Derive(c.object.id, 0, offset), 8)
}

func (m *MMU) unknownByte(h *Heap, c *contents, offset uint64) *term.Term {
	v := c.variable(offset)
	if m.OnUnknown != nil {
		m.OnUnknown(v, c.object, offset)
	}
	if c.object.isTabulated() || !m.NotesBlanks && h.reads == nil {
		return v
	}
	return m.blankByte(h, c, offset, v)
}

// unknownPointer is null when choice is 0. Otherwise it points to the element
// numbered choice, from 1, or to the first if there is no such element.
func (m *MMU) unknownPointer(c *contents, offset uint64, target *icfg.Type, choice *term.Term) Value {
	if target == nil || target.Size == 0 {
		target = &icfg.Type{Kind: icfg.Unsigned, Size: 1}
	}
	width, at, shape := m.space.width, Number(0), target
	if target.Kind != icfg.Struct && target.Kind != icfg.Union && target.Kind != icfg.Array {
		shape = &icfg.Type{Kind: icfg.Array, Elem: target, Size: target.Size * int64(m.lazyLength)}
		element := term.Binary(term.OpSub, choice, term.Const(8, 1))
		element = term.Ite(term.Binary(term.OpUlt, element, term.Const(8, m.lazyLength)), element, term.Const(8, 0))
		at = FromTerm(term.Binary(term.OpMul, term.Unary(term.OpZExt, width, element), term.Const(width, uint64(target.Size))))
	}
	o := makeUp(Derive(c.object.id, 1, offset), c.background, &madeUp{shape: shape, holder: c.object, offset: offset})
	null := term.Eq(choice, term.Const(8, 0))
	return OneOf([]Alternative{{term.Not(null), Pointer(o, at)}, {null, Number(0)}})
}
