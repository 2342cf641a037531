package chop

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// need is what a dependent state lacks: the life of an object with some of its
// bytes, or a result. The zero need is the whole call.
type need struct {
	object pointsto.Object
	bytes  span
	memory bool
	result bool
}

// accessing starts a recovery if an access depends on a skipped call. An access
// at a symbolic address depends on every byte that it may touch.
func (c *chopper) accessing(s *symbolic.State, a symbolic.Access) {
	c.countAccess(s.Node())
	v := c.views.Get(s)
	switch {
	case v.isRecovery() && isComparison(s.Node()) && !c.hasTrueLife(v.recovery, a.Object):
		c.recoverWhole(s, v)
		return
	case v == nil || v.pending == nil:
		return
	case a.Kind == symbolic.Surveys:
		c.complete(s, nil)
		return
	case a.Object.ReadOnly():
		return
	}
	want := need{object: c.abstract(a.Object), memory: true}
	if a.Kind == symbolic.Reads || a.Kind == symbolic.Updates {
		want.bytes = span{a.Offset, a.Offset + a.Size}
	}
	if !slices.ContainsFunc(v.sites, func(at *site) bool { return at.mayFree(want.object) || at.mayWrite(want.object, want.bytes) }) {
		return
	}
	for s.Heap().IsLive(a.Object) {
		p := c.dependency(v, a.Object, want)
		if p == nil {
			return
		}
		if v.outcomes.get(uint64(p.call.number)) == p.applied {
			c.recover(s, p.call, want, nil)
			return
		}
		v = c.catchUp(s, v)
		if v == nil {
			return
		}
	}
}

func (at *site) mayFree(o pointsto.Object) bool { return at.effects.Freed.Overlaps(o, 0, 1) }

func (at *site) mayWrite(o pointsto.Object, bytes span) bool {
	return bytes.size() > 0 && at.effects.Mod.Overlaps(o, bytes.low, bytes.size())
}

// dependency returns the newest call on which a need depends. If that call turns
// out to write the bytes, no older one has to run at all.
func (c *chopper) dependency(v *view, o *memory.Object, want need) *pending {
	h := v.objects.get(o.ID())
	for p := v.pending; p != nil && p.call.number > h.born && p.call.knows(o); p = p.older {
		c.x.Charge(lookupCost)
		at := p.call.site
		if at.mayFree(want.object) && !p.has(want.object, 0, 0) {
			return p
		}
		stale := false
		for bytes := range h.stamps.before(p.call.number, want.bytes) {
			stale = true
			if at.mayWrite(want.object, bytes) && !p.has(want.object, bytes.low, bytes.size()) {
				return p
			}
		}
		if !stale && o.Storage() != icfg.Heap {
			break
		}
	}
	return nil
}

// knows is false for a stack object that is younger than the call, or is the
// call's own.
func (c *call) knows(o *memory.Object) bool {
	return o.Storage() != icfg.Stack || c.snapshot.State().Heap().IsLive(o)
}

// accessed keeps the overwritten set, and the record of what a recovery does.
func (c *chopper) accessed(s *symbolic.State, a symbolic.Access) {
	v := c.views.Get(s)
	if v == nil {
		return
	}
	after := *v
	if v.pending != nil && v.pending.call.knows(a.Object) {
		c.overwrite(&after, a)
	}
	if v.recovery != nil && v.recovery.call.knows(a.Object) {
		after.changes = noted(v.changes, a)
	}
	if after.objects != v.objects || after.changes != v.changes {
		c.x.Charge(copyCost)
		c.views.Set(s, after.clone())
	}
}

func (c *chopper) overwrite(v *view, a symbolic.Access) {
	h := v.objects.get(a.Object.ID())
	switch bytes := (span{a.Offset, a.Offset + a.Size}); a.Kind {
	case symbolic.Allocates:
		h = history{born: v.count}
	case symbolic.Frees:
		if !h.adopted {
			return
		}
		h = history{freed: true}
	default:
		if h.born >= v.pending.call.number || h.stamps.has(v.count, bytes) {
			return
		}
		o := c.abstract(a.Object)
		if !slices.ContainsFunc(v.sites, func(at *site) bool { return at.mayWrite(o, bytes) }) {
			return
		}
		h.stamps = h.stamps.with(v.count, bytes)
	}
	v.objects = v.objects.with(a.Object.ID(), h)
}

func noted(changes table[change], a symbolic.Access) table[change] {
	ch := changes.get(a.Object.ID())
	switch bytes := (span{a.Offset, a.Offset + a.Size}); {
	case a.Kind == symbolic.Allocates:
		ch.allocated = true
	case a.Kind == symbolic.Frees:
		ch.freed, ch.written = true, nil
	case ch.written.has(0, bytes):
		return changes
	default:
		ch.written = ch.written.with(0, bytes)
	}
	ch.object = a.Object
	return changes.with(a.Object.ID(), ch)
}
