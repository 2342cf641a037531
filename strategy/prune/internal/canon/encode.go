package canon

import (
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// The tags that keep shapes apart.
const (
	tagNumber = iota
	tagPointer
	tagFragment
	tagChoice
	tagStatic
	tagFunction
	tagProvided
	tagKnown
	tagNew
	tagDead
	tagBytes
	tagZeros
	tagBlank
	tagForeign
	tagEnd
)

const (
	// smallObject is the most bytes of an object whose known numbers become cells.
	smallObject = 128
	// largestBlank bounds the search for blank bytes that have been read.
	largestBlank    = 1 << 16
	largestEncoding = 1 << 20
)

func (c *Canonicaliser) put(numbers ...uint64) {
	for _, n := range numbers {
		c.text = binary.AppendUvarint(c.text, n)
	}
}

func (c *Canonicaliser) value(v memory.Value, width uint8, at Place) {
	if v.IsNumber() {
		c.text = append(c.text, tagNumber, width)
		c.number(v, width, nil, at)
		return
	}
	if o := v.Object(); o != nil {
		c.put(tagPointer, uint64(width))
		c.object(o)
		c.number(v.Offset(), width, o, at)
		return
	}
	if whole, index, ok := v.Fragment(); ok {
		c.failed = c.failed || !whole.IsPlainPointer()
		if !c.failed {
			c.put(tagFragment, uint64(index), whole.Bits())
			c.object(whole.Object())
		}
		return
	}
	// Whether an object leaks would depend on the guards.
	c.Rigid, c.failed = true, c.failed || c.leaks
	c.put(tagChoice, uint64(len(v.Alternatives())))
	for _, a := range v.Alternatives() {
		c.number(memory.FromTerm(a.Guard), 1, nil, at)
		c.value(a.Value, width, at)
	}
}

func (c *Canonicaliser) number(v memory.Value, width uint8, base *memory.Object, at Place) {
	next := Cell{Bits: v.Bits(), Width: width, Base: base, Place: at}
	if !v.IsPlain() {
		t := v.Term(width)
		c.failed = c.failed || t.Width() != width
		if c.failed {
			return
		}
		var fixed bool
		next.Bits, fixed = c.source.Path().Fixed(t)
		if !fixed {
			next.Term = t
		}
		if !fixed && c.foreign && slices.ContainsFunc(term.Vars(t), isForeign) {
			c.put(tagForeign)
			c.Foreign, c.Rigid = true, c.Rigid || c.madeUp
		}
	}
	c.Cells = append(c.Cells, next)
}

// isForeign reports whether v comes from outside the program. Unlike any other
// number, it might be a valid address.
func isForeign(v *term.Term) bool {
	return memory.OriginOf(v) == memory.FromEntry || memory.OriginOf(v) == memory.FromExternal
}

// object shows which object a pointer leads to. Those that were allocated are
// numbered as they are met.
func (c *Canonicaliser) object(o *memory.Object) {
	site := o.Site()
	switch number, known := c.numbers[o.ID()]; {
	case known:
		c.put(tagKnown, uint64(number))
		return
	case o.IsMadeUp():
		c.failed = true
		return
	case o.Function() != nil:
		c.put(tagFunction, uint64(o.Function().Index))
		return
	case site != nil && site.Storage == icfg.Static:
		c.static(o)
		return
	case site == nil:
		c.put(tagProvided, o.ID())
	default:
		c.put(tagNew, uint64(site.Index))
	}
	c.numbers[o.ID()] = len(c.numbers)
	if o.Size().IsPlain() {
		c.put(tagKnown, o.Size().Bits())
	} else {
		c.Rigid = true
		c.value(o.Size(), c.mmu.Space().PointerWidth(), Place{})
	}
	if !c.source.Heap().IsLive(o) {
		c.put(tagDead)
		return
	}
	c.queue = append(c.queue, o)
	if c.leaks {
		for _, call := range o.Calls() {
			c.put(tagNumber, uint64(call.ID))
		}
	}
	c.put(tagEnd)
}

// static names a static object. Those of Go functions have no index.
func (c *Canonicaliser) static(o *memory.Object) {
	if c.put(tagStatic, uint64(o.Site().Index)); o.Site().Index < 0 {
		c.put(o.ID())
	}
}

func (c *Canonicaliser) contents(o *memory.Object) {
	_, size := c.source.Path().Bounds(o.Size().Term(c.mmu.Space().PointerWidth()))
	var zeros [smallObject]byte
	c.source.Heap().Runs(o, size, func(run memory.Run) {
		switch {
		case len(c.text) > largestEncoding, run.Kind == memory.ArrayRun:
			c.failed = true
		case run.Kind == memory.CellRun:
			c.value(run.Value, uint8(8*run.Size), Place{Object: o, Offset: run.Offset})
		case run.Kind == memory.BlankRun:
			c.put(tagBlank, run.Size)
			c.Blanks = append(c.Blanks, blank{o, run.Offset, run.Size})
			c.failed = c.failed || run.Size > largestBlank
		case size <= smallObject && run.Kind == memory.ZeroRun:
			c.words(o, run.Offset, zeros[:run.Size])
		case size <= smallObject:
			c.words(o, run.Offset, run.Bytes)
		case run.Kind == memory.ZeroRun:
			c.put(tagZeros, run.Size)
		default:
			c.put(tagBytes, run.Size)
			c.text = append(c.text, run.Bytes...)
		}
	})
	c.put(tagEnd)
}

// words cuts known bytes into cells, where symbolic values would likely lie.
func (c *Canonicaliser) words(o *memory.Object, offset uint64, bytes []byte) {
	var shape *icfg.Type
	if o.Site() != nil {
		shape = o.Site().Type
	}
	for len(bytes) > 0 {
		size := 4
		if scalar, start := shape.ScalarAt(int64(offset)); scalar != nil && uint64(start) == offset && scalar.Size <= 8 {
			size = int(scalar.Size)
		} else if offset%4 != 0 {
			size = 1
		}
		if size > len(bytes) {
			size = 1
		}
		var word [8]byte
		copy(word[:], bytes[:size])
		c.value(memory.Number(binary.LittleEndian.Uint64(word[:])), uint8(8*size), Place{Object: o, Offset: offset})
		offset, bytes = offset+uint64(size), bytes[size:]
	}
}
