package symcall

import (
	"errors"
	"fmt"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Arg is an argument: an [Int], a [Float], a [Term], a [*Buffer] or a pointer from [Buffer.At].
type Arg interface {
	// bind returns its value as a parameter.
	bind(parameter icfg.Register) (value, error)
}

// value is a number, or an offset in a buffer.
type value struct {
	number *term.Term
	buffer *Buffer
}

type (
	integer  int64
	float    float64
	variable struct{ t *term.Term }
	pointer  struct {
		buffer *Buffer
		offset int
	}
)

// Int is an integer, which must fit its parameter as a signed or an unsigned one. Int(0) is also
// the null pointer.
func Int(v int64) Arg { return integer(v) }

// Float is a float or a double.
func Float(v float64) Arg { return float(v) }

// Term is a number over [term.Named] variables, of the parameter's width. A float is its bits, and
// a _Bool has one.
func Term(t *term.Term) Arg { return variable{t} }

func kindOf(r icfg.Register) icfg.TypeKind {
	if r.Type == nil {
		return icfg.Opaque
	}
	return r.Type.Kind
}

func (v integer) bind(r icfg.Register) (value, error) {
	bits := uint64(v) & term.Mask(r.Width)
	switch kind := kindOf(r); {
	case kind == icfg.Float:
		return value{}, fmt.Errorf("is a float; give it Float(%d)", v)
	case kind == icfg.Bool && uint64(v) > 1, bits != uint64(v) && term.Signed(r.Width, bits) != int64(v):
		return value{}, fmt.Errorf("cannot hold %d", v)
	}
	return value{number: term.Const(r.Width, bits)}, nil
}

func (v float) bind(r icfg.Register) (value, error) {
	if kindOf(r) != icfg.Float {
		return value{}, fmt.Errorf("is not a float or a double, and is given %v", v)
	}
	return value{number: term.Const(r.Width, term.EncodeFloat(r.Width, float64(v)))}, nil
}

func (v variable) bind(r icfg.Register) (value, error) {
	width := r.Width
	if kindOf(r) == icfg.Bool {
		width = 1
	}
	switch {
	case v.t == nil:
		return value{}, errors.New("is given a nil term")
	case v.t.Width() != width:
		return value{}, fmt.Errorf("needs a term of width %d, and %s has %d bits", width, v.t, v.t.Width())
	}
	return value{number: term.Unary(term.OpZExt, r.Width, v.t)}, nil
}

// Buffer is an object to pass a pointer to, or a struct to pass by value. It lies as one from
// malloc does, and has no room beyond its bytes.
type Buffer struct {
	// Name tells it from the other buffers of a call. In a term, its address is the variable "&Name".
	Name string
	// Bytes are its first contents, with 8 bits in each term.
	Bytes []*term.Term
}

// Symbolic returns a buffer whose bytes are the variables "name[0]", "name[1]" and so on.
func Symbolic(name string, size int) *Buffer {
	b := &Buffer{Name: name}
	for i := range size {
		b.Bytes = append(b.Bytes, term.Named(8, fmt.Sprintf("%s[%d]", name, i)))
	}
	return b
}

// Text returns a buffer that holds any string of at most that length: symbolic bytes, and a zero.
func Text(name string, length int) *Buffer {
	b := Symbolic(name, length)
	b.Bytes = append(b.Bytes, term.Const(8, 0))
	return b
}

// Bytes returns a buffer that holds data.
func Bytes(name string, data []byte) *Buffer {
	b := &Buffer{Name: name}
	for _, c := range data {
		b.Bytes = append(b.Bytes, term.Const(8, uint64(c)))
	}
	return b
}

// At returns a pointer into b, or to its end. b itself stands for its start.
func (b *Buffer) At(offset int) Arg { return pointer{b, offset} }

func (b *Buffer) bind(r icfg.Register) (value, error) { return pointer{b, 0}.bind(r) }

func (p pointer) bind(r icfg.Register) (value, error) {
	b := p.buffer
	switch {
	case b == nil:
		return value{}, errors.New("is given a nil buffer; the null pointer is Int(0)")
	case kindOf(r) != icfg.Pointer && !r.ByValue:
		return value{}, fmt.Errorf("is not a pointer, and is given the buffer %s", b.Name)
	case p.offset < 0 || p.offset > len(b.Bytes):
		return value{}, fmt.Errorf("is given the offset %d of %s, which has %d bytes", p.offset, b.Name, len(b.Bytes))
	}
	for i, t := range b.Bytes {
		if t == nil || t.Width() != 8 {
			return value{}, fmt.Errorf("is given %s, whose byte %d is not a term of 8 bits", b.Name, i)
		}
	}
	return value{term.Const(r.Width, uint64(p.offset)), b}, nil
}
