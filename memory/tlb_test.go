package memory

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// Objects come and go in several heaps, and are reached by the TLB wherever it hits. Each heap
// must stay as a map of words says, and the TLB must never serve what is dead or out of bounds.
func TestTLBFollowsObjectsAndForks(t *testing.T) {
	type world struct {
		heap  *Heap
		words map[*Object][]Value
	}
	random := rand.New(rand.NewPCG(1, 2))
	m, first := newMMU()
	worlds, hits := []world{{first, map[*Object][]Value{}}}, 0
	w := worlds[0]
	var objects []*Object
	for step := range uint64(30_000) {
		if len(objects) == 0 || random.IntN(40) == 0 {
			words := []uint64{1, 3, 9, 70, 9000}[random.IntN(5)]
			o := m.New(Derive(1, 2, step), heapSite, Number(8*words+random.Uint64N(8)), nil, 0, true)
			objects, w.words[o] = append(objects[max(len(objects)-5, 0):], o), make([]Value, words)
		}
		o := objects[random.IntN(len(objects))]
		words, isLive := w.words[o]
		i := random.Uint64N(min(o.size.bits/8, 20) + 1)
		p, isValid := Pointer(o, Number(8*i)), isLive && i < uint64(len(words))
		// Another Object of the same name is the same object.
		alias := NewObject(o.id, o.site, o.size, nil)
		e := friendMMU{m}.TLB().Entry(p)
		isHeld := e.Holds(p, wordSize)
		switch action := random.IntN(400); {
		case (action == 0 || action == 16) && len(worlds) < 6:
			forked, copied := m.Fork(w.heap), maps.Clone(w.words)
			for o, words := range copied {
				copied[o] = slices.Clone(words)
			}
			worlds = append(worlds, world{&forked, copied})
			if action == 0 {
				w = worlds[len(worlds)-1]
				m.Bind(w.heap)
			}
		case action == 15 && len(worlds) > 1:
			friendMMU{m}.Discard(w.heap)
			worlds = slices.DeleteFunc(worlds, func(other world) bool { return other.heap == w.heap })
			w = worlds[0]
			m.Bind(w.heap)
		case action == 1:
			m.Fork(w.heap)
		case action == 2 || action == 3:
			w = worlds[random.IntN(len(worlds))]
			m.Bind(w.heap)
		case action < 10:
			m.Free([]*Object{o, alias}[action%2])
			delete(w.words, o)
		case action < 14 && isLive:
			m.Zero([]*Object{o, alias}[action%2])
			clear(words)
		case action == 14:
			if got := len(slices.Collect(w.heap.Objects())); got != len(w.words) {
				t.Fatalf("%d objects are live, want %d", got, len(w.words))
			}
		case action < 200:
			v, stored := []Value{Number(step), p}[action%2], true
			switch {
			case action < 20:
				stored = m.Store(alias.Start(), 8*i, 8, v)
			case isHeld && e.CanSetWord(p):
				e.SetWord(p, v)
				hits++
			default:
				stored = m.Store(p, 0, 8, v)
			}
			if stored != isValid {
				t.Fatalf("step %d: stored is %t", step, stored)
			}
			if stored {
				words[i] = v
			}
		default:
			var got Value
			ok := isHeld && e.CanReadWord(p)
			if ok {
				got = e.Word(p)
				if hits++; got.IsPlain() != e.IsPlain(p, wordSize) {
					t.Fatalf("step %d: the entry is wrong about whether %s is plain", step, got)
				}
			} else {
				got, ok = m.Load(p, 0, 8)
			}
			if ok != isValid || ok && got != words[i] {
				t.Fatalf("step %d: loaded %s, %t", step, got, ok)
			}
		}
	}
	if hits < 2000 {
		t.Errorf("only %d accesses hit", hits)
	}
}
