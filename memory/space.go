package memory

import (
	"sync"
	"sync/atomic"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// NullPage is the number of addresses, from zero up and from the top down, at
// which no object lies.
const NullPage = semantics.NullPage

// Space holds what all runs of a program share: its static objects and their
// first contents. It is safe for concurrent use.
type Space struct {
	width       uint8     // of a pointer, in bits
	statics     []*Object // by Site.Index; nil for other storage
	functions   []*Object // by Function.Index
	leastMargin uint64    // see StaysNear
	mmus        atomic.Uint64
}

// NewSpace lays out the static objects and the functions of p.
func NewSpace(p *icfg.Program) *Space {
	s := &Space{width: uint8(8 * p.PointerSize), statics: make([]*Object, len(p.Sites)), functions: make([]*Object, len(p.Functions))}
	s.leastMargin = margin64
	if s.width == 32 {
		s.leastMargin = marginStack32
	}
	next := uint64(1 << 20)
	for i, f := range p.Functions {
		s.functions[i] = NewObject(Derive(1, uint64(i), 0), nil, Number(0), nil)
		s.functions[i].rare = &rarities{function: f, address: next}
		next += 16
	}
	for i, site := range p.Sites {
		if site.Storage != icfg.Static {
			continue
		}
		align := max(uint64(site.Align), 16)
		next = (next + 2*align) &^ (align - 1)
		o := NewObject(Derive(2, uint64(i), 0), site, Number(uint64(site.Size)), nil)
		o.rare = &rarities{address: next, initial: sync.OnceValue(func() *contents { return s.initialContents(o) })}
		s.statics[i] = o
		next += uint64(site.Size)
	}
	return s
}

// PointerWidth returns the width of a pointer in bits.
func (s *Space) PointerWidth() uint8 { return s.width }

// Static returns the object of a static site.
func (s *Space) Static(site *icfg.Site) *Object { return s.statics[site.Index] }

// Constant returns the value of an operand that is not a register.
func (s *Space) Constant(o icfg.Operand) Value {
	switch o.Kind {
	case icfg.SiteAddress:
		return Pointer(s.statics[o.Site.Index], Number(o.Value))
	case icfg.FuncAddress:
		return s.functions[o.Func.Index].Start()
	}
	return Number(o.Value)
}

// Alignment returns a power of two that divides the address of o in every real run.
func (s *Space) Alignment(o *Object) uint64 { return o.alignment(uint64(s.width / 8)) }

// Address returns where o is supposed to lie. Allocated objects are scattered by
// their names, so that an address does not depend on the order of the search.
func (s *Space) Address(o *Object) uint64 {
	if o.rare != nil && o.rare.address != 0 {
		return o.rare.address
	}
	aligned := o.id &^ (max(o.alignment(8), 16) - 1)
	if s.width == 32 {
		return 1<<30 | aligned&(1<<30-1)
	}
	return 1<<46 | aligned&(1<<45-1)
}

func (s *Space) initialContents(o *Object) *contents {
	var pool pools
	c := &contents{owner: nobody, object: o, background: zeros}
	if o.site.Undefined {
		c.background = external
		return c
	}
	for at := 0; at < len(o.site.Init); at += pageSize {
		copy(c.ownPage(uint64(at/pageSize), &pool).data[:], o.site.Init[at:])
	}
	size := uint64(s.width / 8)
	for _, r := range o.site.Relocs {
		at, v := uint64(r.Offset), s.Constant(r.Value)
		if at%pageSize+size <= pageSize {
			c.ownPage(at/pageSize, &pool).put(at%pageSize, size, v)
			continue
		}
		for i := range size {
			c.ownPage((at+i)/pageSize, &pool).put((at+i)%pageSize, 1, byteOf(v, size, i))
		}
	}
	return c
}
