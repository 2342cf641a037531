package audit

// This file keeps, for each byte, the store that wrote it last, and checks the facts about memory.

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// history is that of an object. A static one was born at step 0.
type history struct {
	born   int64
	writes []written // by offset, up to mostTracked
}

type written struct {
	node *icfg.Node
	step int64
}

const (
	mostTracked = 4096
	// mostCallers is for how many of the calls under way, from the innermost, each store is checked.
	mostCallers = 8
)

func (a *Auditor) historyOf(object uint64) *history {
	if a.objects[object] == nil {
		a.objects[object] = &history{}
	}
	return a.objects[object]
}

func (h *history) note(w written, offset, size uint64) {
	for at := offset; at < mostTracked && at-offset < size; at++ {
		for uint64(len(h.writes)) <= at {
			h.writes = append(h.writes, written{})
		}
		h.writes[at] = w
	}
}

func (h *history) isWrittenSince(step int64, offset, size uint64) bool {
	for at := offset; at < mostTracked && at-offset < size; at++ {
		if at >= uint64(len(h.writes)) || h.writes[at].step < step {
			return false
		}
	}
	return true
}

// target is where an access starts.
type target struct {
	object *memory.Object // nil for a static one that the node names
	site   *icfg.Site
	offset uint64
}

func targetOf(s *symbolic.State, n *icfg.Node) (t target, isKnown bool) {
	displacement := uint64(semantics.Displacement(n))
	if o := n.Args[0]; o.Kind == icfg.SiteAddress {
		return target{site: o.Site, offset: o.Value + displacement}, true
	}
	if v := operand(s, n, 0); v.IsPlainPointer() {
		return target{v.Object(), v.Object().Site(), v.Bits() + displacement}, true
	}
	return target{}, false
}

// id names the object. Those of the engine are hashes, which no index of a site is.
func (t target) id() uint64 {
	if t.site != nil && t.site.Storage == icfg.Static {
		return uint64(t.site.Index)
	}
	return t.object.ID()
}

// storeInCall is a store, and what tells for a call under way whether it allows for that.
type storeInCall struct {
	call, store *icfg.Node
	site        *icfg.Site
	arguments   uint64 // as a set
}

func (a *Auditor) checkStore(s *symbolic.State, n *icfg.Node) {
	to, isKnown := targetOf(s, n)
	size := uint64(n.Args[1].Width / 8)
	if n.Kind != icfg.Store {
		size = operand(s, n, 2).Bits()
	}
	if !isKnown || size == 0 {
		return
	}
	h := a.historyOf(to.id())
	h.note(written{n, a.steps}, to.offset, size)
	if len(a.calls) > 0 && n.Member != nil {
		a.calls[len(a.calls)-1].hasStored = true
	}
	if n.Func.Model && to.site != nil && to.site.Model && (to.site.Storage != icfg.Heap || !a.isInUserCall()) {
		return // the library's own
	}
	for _, c := range slices.Backward(a.calls[max(0, len(a.calls)-mostCallers):]) {
		if c.began < h.born || a.prover.NeverReturns(c.node) {
			break
		}
		if !c.node.Func.Model {
			a.checkAllowed(c, n, to)
		}
	}
}

// isInUserCall reports whether the running model was called by the user, and not by another model.
func (a *Auditor) isInUserCall() bool {
	return len(a.calls) > 0 && !a.calls[len(a.calls)-1].node.Func.Model
}

func (a *Auditor) checkAllowed(c *call, store *icfg.Node, to target) {
	key, described := storeInCall{call: c.node, store: store, site: to.site}, prove.Written{Site: to.site}
	for i, v := range c.arguments {
		if o := c.node.Args[i]; i > 0 && (o.Kind == icfg.SiteAddress && o.Site == to.site || v.Object() != nil && (target{object: v.Object(), site: v.Object().Site()}).id() == to.id()) {
			key.arguments, described.Arguments = key.arguments|1<<i, append(described.Arguments, i)
		}
	}
	holds, isKnown := a.allowed[key]
	if !isKnown {
		holds = a.prover.MayWrite(a.ctx, c.node, store, described)
		a.allowed[key] = holds
	}
	a.check(Writes, holds, c.node, func() string { return fmt.Sprintf("this call leaves alone what %s writes", store.Pos) })
}

func (a *Auditor) checkLoad(s *symbolic.State, n *icfg.Node) {
	from, isKnown := targetOf(s, n)
	if !isKnown || n.Func.Model {
		return
	}
	if writes := a.historyOf(from.id()).writes; from.offset < uint64(len(writes)) && writes[from.offset].node != nil {
		pair := [2]*icfg.Node{writes[from.offset].node, n}
		holds, isKnown := a.overlapping[pair]
		if !isKnown {
			holds = pair[0].Kind != icfg.Store || pair[0].Func.Model || a.prover.MayAlias(pair[0], n)
			a.overlapping[pair] = holds
		}
		a.check(Aliasing, holds, n, func() string { return fmt.Sprintf("this reads nothing that %s writes", pair[0].Pos) })
	}
	if relations := a.factsOf(n).relations; len(relations.Invariants) > 0 && from.object != nil && len(a.calls) > 0 && !a.calls[len(a.calls)-1].hasStored {
		a.checkRelations(s, n, from, relations)
	}
}

func (a *Auditor) checkRelations(s *symbolic.State, n *icfg.Node, from target, relations prove.Relations) {
	var values []*term.Term
	for _, f := range relations.Fields {
		v := scalarAt(s.Heap(), from.object, from.offset-uint64(n.Member.Offset)+uint64(f.Offset), uint64(f.Type.Size))
		if v == nil {
			return
		}
		values = append(values, v)
	}
	for _, invariant := range relations.Invariants {
		a.check(Relations, isTrue(invariant.Holds(values...)), n, func() string { return invariant.Text })
	}
}

// scalarAt returns a constant, which for a pointer is not zero, or nil if the bytes have had no value.
func scalarAt(heap *memory.Heap, o *memory.Object, offset, size uint64) *term.Term {
	if !heap.IsLive(o) || !o.Holds(offset, size) || offset > mostTracked {
		return nil
	}
	var bytes [8]byte
	isBlank, isPointer := false, false
	heap.Runs(o, offset+size, func(r memory.Run) {
		if r.Offset+r.Size <= offset {
			return
		}
		isPointer = isPointer || r.Kind == memory.CellRun
		isBlank = isBlank || r.Kind == memory.BlankRun || r.Kind == memory.CellRun && r.Value.Object() == nil
		if start := max(r.Offset, offset); r.Kind == memory.PlainRun {
			copy(bytes[start-offset:size], r.Bytes[start-r.Offset:])
		}
	})
	switch {
	case isBlank:
		return nil
	case isPointer:
		return term.Const(uint8(8*size), semantics.NullPage)
	}
	return term.Const(uint8(8*size), binary.LittleEndian.Uint64(bytes[:]))
}
