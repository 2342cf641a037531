package hold

import "github.com/lutra/lutra/symbolic"

// Heap orders states by a key, least first. The zero Heap is empty.
type Heap struct {
	entries []entry
	places  Table[int32] // one more than the place in entries
}

type entry struct {
	key   int64
	state *symbolic.State
}

// Len returns the number of states.
func (h *Heap) Len() int { return len(h.entries) }

// Min returns the state with the least key, or nil.
func (h *Heap) Min() *symbolic.State {
	if len(h.entries) == 0 {
		return nil
	}
	return h.entries[0].state
}

// Set adds s, or changes its key.
func (h *Heap) Set(s *symbolic.State, key int64) {
	i := int(*h.places.Of(s)) - 1
	if i < 0 {
		i = len(h.entries)
		h.entries = append(h.entries, entry{})
	}
	h.sink(h.rise(i, key), entry{key, s})
}

// Remove takes s out, if it is there.
func (h *Heap) Remove(s *symbolic.State) {
	place := h.places.Of(s)
	i, end := int(*place)-1, len(h.entries)-1
	if i < 0 {
		return
	}
	last := h.entries[end]
	*place, h.entries[end] = 0, entry{}
	h.entries = h.entries[:end]
	if i < end {
		h.sink(h.rise(i, last.key), last)
	}
}

// Rekey changes every key, in linear time.
func (h *Heap) Rekey(key func(s *symbolic.State, old int64) int64) {
	for i := len(h.entries) - 1; i >= 0; i-- {
		e := h.entries[i]
		h.sink(i, entry{key(e.state, e.key), e.state})
	}
}

// rise moves the hole at i up to where key belongs, and returns that place.
func (h *Heap) rise(i int, key int64) int {
	for ; i > 0 && key < h.entries[(i-1)/2].key; i = (i - 1) / 2 {
		h.put(i, h.entries[(i-1)/2])
	}
	return i
}

// sink moves the hole at i down to where e belongs, and fills it.
func (h *Heap) sink(i int, e entry) {
	for child := 2*i + 1; child < len(h.entries); i, child = child, 2*child+1 {
		if child+1 < len(h.entries) && h.entries[child+1].key < h.entries[child].key {
			child++
		}
		if e.key <= h.entries[child].key {
			break
		}
		h.put(i, h.entries[child])
	}
	h.put(i, e)
}

func (h *Heap) put(i int, e entry) {
	h.entries[i], *h.places.Of(e.state) = e, int32(i+1)
}
