package translate

import "slices"

// slot says what one entry of a state is.
type slot struct {
	role   slotRole
	object *object // nil for a register
	offset uint64
	width  uint8
}

type slotRole uint8

const (
	registerSlot slotRole = iota
	cellSlot              // some bytes of an object
	liveSlot              // whether the object is alive
	sizeSlot              // its size, unless that is constant
	placeSlot             // what its address is computed from
)

func (t *translator) newSlot(s slot) int {
	t.slots = append(t.slots, s)
	return len(t.slots) - 1
}

const fanout = 16

// slotVector holds the value of each slot, or nil for one that has its first value. Copies share
// the parts that neither has changed, so a join looks only at those that differ.
type slotVector struct {
	blocks []*block
	owner  *owner // of the parts that it may change in place
}

type owner struct{ _ byte }

type block struct {
	owner  *owner
	leaves [fanout]*leaf
}

type leaf struct {
	owner  *owner
	values [fanout]*value
}

var (
	emptyBlock block
	emptyLeaf  leaf
)

func (v *slotVector) block(i int) *block {
	if i >= len(v.blocks) || v.blocks[i] == nil {
		return &emptyBlock
	}
	return v.blocks[i]
}

func (b *block) leaf(i int) *leaf {
	if b.leaves[i] == nil {
		return &emptyLeaf
	}
	return b.leaves[i]
}

func (v *slotVector) get(i int) *value {
	return v.block(i / fanout / fanout).leaf(i / fanout % fanout).values[i%fanout]
}

func (v *slotVector) ownBlock(i int) *block {
	if v.owner == nil {
		v.owner = new(owner)
	}
	b := v.block(i)
	if b.owner != v.owner {
		b = &block{v.owner, b.leaves}
		v.blocks = append(v.blocks, make([]*block, max(i+1-len(v.blocks), 0))...)
		v.blocks[i] = b
	}
	return b
}

func (v *slotVector) set(i int, to *value) {
	b, at := v.ownBlock(i/fanout/fanout), i/fanout%fanout
	if l := b.leaf(at); l.owner != v.owner {
		b.leaves[at] = &leaf{v.owner, l.values}
	}
	b.leaves[at].values[i%fanout] = to
}

// clear empties count slots from first, which starts a leaf, and the rest of the last leaf.
func (v *slotVector) clear(first, count int) {
	for i := first; i < first+count; i += fanout {
		v.ownBlock(i / fanout / fanout).leaves[i/fanout%fanout] = nil
	}
}

func (v *slotVector) clone() slotVector {
	v.owner = nil
	return slotVector{blocks: slices.Clone(v.blocks)}
}

// differences returns the slots in which two vectors do not hold the very same value.
func (v *slotVector) differences(other *slotVector) (slots []int) {
	for i := range max(len(v.blocks), len(other.blocks)) {
		a, b := v.block(i), other.block(i)
		for j := 0; j < fanout && a != b; j++ {
			x, y := a.leaf(j), b.leaf(j)
			for k := 0; k < fanout && x != y; k++ {
				if x.values[k] != y.values[k] {
					slots = append(slots, (i*fanout+j)*fanout+k)
				}
			}
		}
	}
	return slots
}
