package memory

// Incremental hashing of heaps, after Zobrist (1970): the fingerprint of a heap is the sum of those
// of its pages, so a change costs only the pages that differ.

import "math/bits"

// Fingerprint is a hash of 128 bits, the same in every run. It lets a search recognise a state that
// it has met before; see [Heap.Fingerprint].
type Fingerprint [2]uint64

// With returns the fingerprint of a sequence that goes on with some words.
func (f Fingerprint) With(words ...uint64) Fingerprint {
	for _, w := range words {
		a := Derive(f[0], w, f[1])
		f = Fingerprint{a, Derive(f[1], a, w)}
	}
	return f
}

// Plus returns the fingerprint of the union of two multisets.
func (f Fingerprint) Plus(g Fingerprint) Fingerprint { return Fingerprint{f[0] + g[0], f[1] + g[1]} }

// Minus undoes Plus.
func (f Fingerprint) Minus(g Fingerprint) Fingerprint { return Fingerprint{f[0] - g[0], f[1] - g[1]} }

// WithValue is With for a value. name gives the word that stands for an object.
func (f Fingerprint) WithValue(v Value, name func(*Object) uint64) Fingerprint {
	const hasObject, hasTerm, isCompound = 1, 2, 3
	if v.ref == nil {
		return f.With(0, v.bits)
	}
	if o := v.ref.object; o != nil {
		f = f.With(hasObject, name(o), v.bits)
	}
	if t := v.ref.term; t != nil {
		f = f.With(hasTerm, t.Hash())
	}
	if more := v.ref.more; more != nil {
		f = f.With(isCompound, v.bits, uint64(len(more.alternatives))).WithValue(more.whole, name)
		for _, a := range more.alternatives {
			f = f.With(a.Guard.Hash()).WithValue(a.Value, name)
		}
	}
	return f
}

// Fingerprint returns that of what o holds, under a name of the caller's choice. It is zero if o is dead.
func (h *Heap) Fingerprint(o *Object, name uint64) Fingerprint {
	return difference(nil, h.contents(o), name)
}

// FingerprintSince returns what the fingerprints of the objects that count have gained since an earlier
// heap. Both heaps must come from [MMU.Fork], and be unchanged since.
func (h *Heap) FingerprintSince(earlier *Heap, counts func(*Object) bool) Fingerprint {
	var sum Fingerprint
	changed := func(o *Object) {
		if counts(o) {
			sum = sum.Plus(difference(earlier.contents(o), h.contents(o), o.id))
		}
	}
	var compare func(before, after trieSlot)
	compare = func(before, after trieSlot) {
		switch {
		case before == after:
		case before.more != nil && after.more != nil:
			for i := range trieFan {
				compare(before.more.slots[i], after.more.slots[i])
			}
		default:
			after.each(changed)
			before.each(func(o *Object) {
				if h.root.find(o.id) == nil {
					changed(o)
				}
			})
		}
	}
	compare(trieSlot{more: earlier.root}, trieSlot{more: h.root})
	return sum
}

func (s trieSlot) each(visit func(*Object)) {
	if s.leaf != nil {
		visit(s.leaf.object)
	}
	s.more.each(func(c *contents) bool {
		visit(c.object)
		return true
	})
}

// difference takes nil for the contents of a dead object.
func difference(before, after *contents, name uint64) (sum Fingerprint) {
	if before == after {
		return sum
	}
	seed := Fingerprint{}.With(name)
	if before == nil || after == nil || before.background != after.background || before.height != after.height || before.layer != after.layer {
		return after.fingerprint(seed).Minus(before.fingerprint(seed))
	}
	sum = after.header(seed).Minus(before.header(seed))
	pages := func(index uint64, old, current *page) {
		if old != current {
			sum = sum.Plus(after.pagePrint(seed, index, current)).Minus(before.pagePrint(seed, index, old))
		}
	}
	pages(0, before.first, after.first)
	comparePages(before.tree, after.tree, 0, pages)
	return sum
}

// comparePages visits the pairs of pages of two trees of one height, but for the subtrees that they share.
func comparePages(before, after *pageSet, prefix uint64, visit func(index uint64, old, current *page)) {
	switch {
	case before == after:
	case before == nil:
		after.each(prefix, func(index uint64, p *page) { visit(index, nil, p) })
	case after == nil:
		before.each(prefix, func(index uint64, p *page) { visit(index, p, nil) })
	default:
		for i := range uint64(fan) {
			if after.below != nil {
				comparePages(before.below[i], after.below[i], prefix*fan+i, visit)
			} else {
				visit(prefix*fan+i, before.pages[i], after.pages[i])
			}
		}
	}
}

func (c *contents) fingerprint(seed Fingerprint) (sum Fingerprint) {
	if c == nil {
		return sum
	}
	sum = c.header(seed)
	c.eachPage(func(index uint64, p *page) { sum = sum.Plus(c.pagePrint(seed, index, p)) })
	return sum
}

func (c *contents) header(seed Fingerprint) Fingerprint {
	f := seed.With(^uint64(0), uint64(c.background)).WithValue(c.object.size, (*Object).ID)
	l := c.layer
	if l == nil {
		return f
	}
	f = l.below.fingerprint(f.With(l.at.Offset.Hash(), l.length.Term.Hash()))
	if l.source != nil {
		return l.source.fingerprint(f.With(l.source.object.id, l.from.Offset.Hash()))
	}
	if l.filler != nil {
		return f.With(l.filler.Hash())
	}
	return f.WithValue(l.stored, (*Object).ID)
}

// pagePrint is zero for a page that holds just the background, as for one that is missing.
func (c *contents) pagePrint(seed Fingerprint, index uint64, p *page) Fingerprint {
	if p == nil {
		return Fingerprint{}
	}
	f, isBlank := seed.With(index, p.special, p.unset), p.special == c.blank().special && p.unset == c.blank().unset
	for at := uint64(0); at < pageSize; at += wordSize {
		word := p.number(at, wordSize)
		for special := p.special >> at & wordBytes; special != 0; special &= special - 1 {
			word &^= 0xff << (8 * bits.TrailingZeros64(special))
		}
		if word != 0 {
			f, isBlank = f.With(at, word), false
		}
	}
	for cells := p.inCells(); cells != 0; {
		v, start, size := p.cellAround(uint64(bits.TrailingZeros64(cells)))
		f, cells = f.With(pageSize+start, size).WithValue(v, (*Object).ID), cells&^byteMask(start, size)
	}
	if isBlank {
		return Fingerprint{}
	}
	return f
}
