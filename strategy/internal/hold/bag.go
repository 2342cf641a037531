package hold

import "github.com/lutra/lutra/symbolic"

// Bag holds states in no order. The zero Bag is empty.
type Bag struct {
	// States must not be changed by the caller.
	States []*symbolic.State
	places Table[int32] // one more than the place in States
}

// Add puts in a state that is not there.
func (b *Bag) Add(s *symbolic.State) {
	b.States = append(b.States, s)
	*b.places.Of(s) = int32(len(b.States))
}

// Remove takes s out, if it is there.
func (b *Bag) Remove(s *symbolic.State) {
	place, end := b.places.Of(s), len(b.States)-1
	if *place == 0 {
		return
	}
	last := b.States[end]
	b.States[*place-1], *b.places.Of(last) = last, *place
	b.States[end], *place = nil, 0
	b.States = b.States[:end]
}
