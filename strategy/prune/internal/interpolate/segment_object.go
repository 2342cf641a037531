package interpolate

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
)

// objectUpdate is what a segment has done to one object. Every access pins its object, so
// two updates never alias.
type objectUpdate struct {
	object *memory.Object
	cells  map[uint64]preValue // by offset; no two overlap
	// grain is the size and alignment of every cell, or mixedGrain.
	grain uint64
	// fresh says that the bytes outside cells are not those of the segment's start.
	// They are then all fill or, if that is nil, uninitialised.
	fresh bool
	fill  *term.Term
	// live and size are nil while they are as at the start.
	live, size *term.Term
}

const mixedGrain = 1 << 8

func (g *segment) updateOf(o *memory.Object) *objectUpdate {
	r := g.updates[o.ID()]
	if r == nil {
		r = &objectUpdate{object: o, cells: map[uint64]preValue{}}
		g.updates[o.ID()] = r
		if o.Storage() == icfg.Static || g.origin.Heap().IsLive(o) {
			g.written[o.ID()] = true
		}
	}
	return r
}

func (g *segment) allocate(o *memory.Object, size, fill *term.Term) {
	g.updates[o.ID()] = &objectUpdate{object: o, cells: map[uint64]preValue{}, fresh: true, fill: fill, live: term.Bool(true), size: size}
}

func (h preValue) size() uint64 { return uint64(h.value.Width() / 8) }

// cellAt returns where the cell starts that holds a byte.
func (r *objectUpdate) cellAt(offset uint64) (start uint64, ok bool) {
	for back := range min(8, offset+1) {
		if h, found := r.cells[offset-back]; found {
			return offset - back, h.size() > back
		}
	}
	return 0, false
}

func (r *objectUpdate) isRegular(offset, size uint64) bool {
	return r.grain == 0 || r.grain == size && offset%size == 0
}

// recall returns what some bytes hold, unless all are as at the start.
func (g *segment) recall(r *objectUpdate, offset, size uint64) (h preValue, written bool) {
	if h, ok := r.cells[offset]; ok && h.size() == size {
		return h, true
	}
	if !r.fresh && r.isRegular(offset, size) {
		return h, false
	}
	var joined *term.Term
	g.work += splitByteCost * int64(size)
	for at := offset; at < offset+size; at++ {
		start, ok := r.cellAt(at)
		var b *term.Term
		switch {
		case ok && r.cells[start].base != nil:
			g.guards.fail()
			fallthrough
		case ok:
			b = term.Extract(r.cells[start].value, uint8(8*(at-start)), 8)
		case r.fill != nil:
			b = r.fill
		case r.fresh:
			b = g.names.universal(8)
			g.write(r, at, preValue{value: b})
		default:
			b = g.names.variable(location{Place: canon.Place{Object: r.object, Offset: at}, width: 8})
		}
		written = written || ok || r.fresh
		if joined != nil {
			b = term.Concat(b, joined)
		}
		joined = b
	}
	return preValue{value: joined}, written
}

func (g *segment) write(r *objectUpdate, offset uint64, h preValue) {
	size := h.size()
	if r.isRegular(offset, size) && offset%size == 0 {
		r.grain, r.cells[offset] = size, h
		return
	}
	r.grain = mixedGrain
	if old, ok := r.cells[offset]; !ok || old.size() != size {
		g.work += splitByteCost * int64(size)
		for at := offset; at < offset+size; at++ {
			if start, ok := r.cellAt(at); ok {
				r.splitIntoBytes(start)
				delete(r.cells, at)
			}
		}
	}
	r.cells[offset] = h
}

// splitIntoBytes breaks a cell into bytes. Those of a pointer cannot be read.
func (r *objectUpdate) splitIntoBytes(start uint64) {
	h := r.cells[start]
	for i := range h.size() {
		r.cells[start+i] = preValue{term.Extract(h.value, uint8(8*i), 8), h.base}
	}
}
