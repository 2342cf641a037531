package chop

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// mostCopied is the most bytes of a part of an object that a merge moves.
const mostCopied = 64 << 20

// catchUp gives s all that the recovery cache holds for its pending calls, and
// returns its new view. That is nil if it needs none, or has ended.
//
// Calls are merged oldest first, since one may use what another allocated.
func (c *chopper) catchUp(s *symbolic.State, before *view) *view {
	var newestFirst []*pending
	for p := before.pending; p != nil; p = p.older {
		newestFirst = append(newestFirst, p)
	}
	c.x.Charge(lookupCost * int64(len(newestFirst)))
	v := before.clone()
	v.pending, v.sites = nil, nil
	for _, p := range slices.Backward(newestFirst) {
		latest := v.outcomes.get(uint64(p.call.number))
		// A slice that came earlier has nothing that the whole call lacks.
		whole := latest != nil && latest.slice == nil
		for out := latest; out != p.applied && (out == latest || !whole); out = out.earlier {
			if !c.merge(s, v, p.call, out) {
				c.x.GiveUp(s, symbolic.Bound, fmt.Sprintf("a skipped call of %s wrote more than %d MiB; take it out of chop.Skip", p.call.site.callee.Name, mostCopied>>20))
				return nil
			}
		}
		if whole {
			continue
		}
		if v.pending == p.older && latest == p.applied {
			v.pending = p
		} else {
			v.pending = v.pending.push(p.call, latest)
		}
		if !slices.Contains(v.sites, p.call.site) {
			v.sites = append(v.sites, p.call.site)
		}
	}
	if v.pending == nil {
		v.objects = table[history]{}
	}
	c.show(s, v)
	return c.views.Get(s)
}

// merge repeats in s what a recovery did, but for bytes that were written later.
func (c *chopper) merge(s *symbolic.State, v *view, from *call, out *outcome) bool {
	mmu := c.x.Memory(s)
	for ch := range out.changes.values {
		c.x.Charge(copyCost)
		o := ch.object
		h := v.objects.get(o.ID())
		switch live := s.Heap().IsLive(o); {
		case ch.freed:
			mmu.Free(o)
			h = history{freed: true}
		case !live && ch.allocated && !h.freed:
			mmu.Adopt(o, out.heap)
			h = history{born: from.number - 1, adopted: true}
		case !live || h.born >= from.number:
			continue
		default:
			for _, bytes := range c.news(h, ch, from, out) {
				if !copyBytes(s, mmu, o, bytes, out.heap) {
					return false
				}
				h.stamps = h.stamps.with(from.number, bytes)
			}
		}
		v.objects = v.objects.with(o.ID(), h)
	}
	return true
}

// news returns the bytes that a recovery left with their true values, and that
// nothing has written since.
func (c *chopper) news(h history, ch change, from *call, out *outcome) []span {
	var news []span
	for _, written := range ch.written {
		for bytes := range h.stamps.before(from.number, written.span) {
			if out.slice == nil {
				news = append(news, bytes)
				continue
			}
			for offset, size := range out.slice.Given(c.abstract(ch.object), bytes.low, bytes.size()) {
				news = append(news, span{offset, offset + size})
			}
		}
	}
	return news
}

func copyBytes(s *symbolic.State, mmu *memory.MMU, o *memory.Object, bytes span, from *memory.Heap) bool {
	room := o.Size().Bits()
	if !o.Size().IsPlain() {
		_, room = s.Path().Bounds(o.Size().Term(mmu.Space().PointerWidth()))
	}
	bytes.high = min(bytes.high, room)
	switch {
	case bytes.low >= bytes.high:
	case bytes.size() == room:
		mmu.Adopt(o, from)
	case bytes.size() > mostCopied:
		return false
	default:
		mmu.Copy(o, bytes.low, from, o, bytes.low, bytes.size())
	}
	return true
}
