package pointsto

// This file handles a write over some bytes of a pointer. That moves the pointer within its object,
// even if what is written is a plain number.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// writePart adds the constraint for a write of size bytes, if that may end inside a pointer.
func (a *analysis) writePart(in *instance, n *icfg.Node, size int64) {
	if a.sound != nil || size%a.pointerSize == 0 || n.Kind != icfg.Store && fillsNewObject(n) {
		return
	}
	r := rule{kind: partRule, offset: semantics.Displacement(n), size: size}
	if n.Kind == icfg.Store && n.Type != nil && !n.InUnion && size > 1 {
		r.kind = numberRule
	}
	a.derive(a.operand(in, n.Args[0]), r)
}

// overwrite notes that a write of part of a pointer may touch the bytes s of o.
func (a *analysis) overwrite(o *object, s span) {
	if o.flat || len(o.overwritten) >= mostCells {
		s = whole
	}
	if o.constant || slices.ContainsFunc(o.overwritten, func(t span) bool { return t.low <= s.low && s.high <= t.high }) {
		return
	}
	o.overwritten = append(o.overwritten, s)
	for _, c := range o.cells {
		if c.overlaps(s) {
			a.moved = append(a.moved, c.stored)
		}
	}
}
