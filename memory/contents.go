package memory

// background is what an object's unwritten bytes hold.
type background uint8

const (
	zeros     background = iota
	undefined            // variables of FromUndefined
	atEntry              // variables of FromEntry, and made-up pointers
	external             // variables of FromExternal, and made-up pointers
	freed                // the object is dead
)

const (
	fanBits = 3
	fan     = 1 << fanBits
)

// contents is what one object holds. Like every part of a heap it may be changed
// in place by the heap that is its owner, and is copied by any other.
type contents struct {
	owner      uint64
	object     *Object
	first      *page    // page 0, which is all that most objects have
	tree       *pageSet // the others
	layer      *layer   // if set, what the unset bytes read as
	height     uint8    // of tree; its leaves have height 1
	background background
	isYoung    bool // they are those that their object was born with, and it is in Heap.young
}

// nobody is an owner that no heap has.
const nobody = 1

// pageSet is a node of a radix tree over page numbers.
type pageSet struct {
	owner uint64
	below *[fan]*pageSet // of an inner node
	pages [fan]*page     // of a leaf
}

func (c *contents) blank() *page {
	if c.background == zeros && c.layer == nil {
		return zeroPage
	}
	return unsetPage
}

func (c *contents) page(index uint64) *page {
	p := c.first
	if index != 0 {
		p = nil
		if index>>(fanBits*c.height) == 0 {
			set := c.tree
			for h := c.height; h > 1 && set != nil; h-- {
				set = set.below[index>>(fanBits*(h-1))%fan]
			}
			if set != nil {
				p = set.pages[index%fan]
			}
		}
	}
	if p == nil {
		return c.blank()
	}
	return p
}

// ownPage returns a page that c's owner may change.
func (c *contents) ownPage(index uint64, pool *pools) *page {
	slot := &c.first
	if index != 0 {
		slot = c.ownSlot(index, pool)
	}
	if *slot == nil {
		*slot = pool.clonePage(c.blank(), c.owner)
	} else if (*slot).owner != c.owner {
		*slot = pool.clonePage(*slot, c.owner)
	}
	return *slot
}

func (c *contents) ownSlot(index uint64, pool *pools) **page {
	for ; index>>(fanBits*c.height) != 0; c.height++ {
		if c.tree != nil {
			c.tree = &pageSet{owner: c.owner, below: &[fan]*pageSet{c.tree}}
		}
	}
	at := &c.tree
	for h := c.height; ; h-- {
		if old := *at; old == nil || old.owner != c.owner {
			set := pool.sets.get()
			*set = pageSet{owner: c.owner}
			if h > 1 {
				set.below = new([fan]*pageSet)
			}
			if old != nil {
				set.pages = old.pages
				if h > 1 {
					*set.below = *old.below
				}
			}
			*at = set
		}
		if h == 1 {
			return &(*at).pages[index%fan]
		}
		at = &(*at).below[index>>(fanBits*(h-1))%fan]
	}
}

// eachPage visits the pages that have been written, in order.
func (c *contents) eachPage(visit func(index uint64, p *page)) {
	if c.first != nil {
		visit(0, c.first)
	}
	c.tree.each(0, visit)
}

func (s *pageSet) each(prefix uint64, visit func(uint64, *page)) {
	if s == nil {
		return
	}
	for i := range uint64(fan) {
		if s.below != nil {
			s.below[i].each(prefix*fan+i, visit)
		} else if s.pages[i] != nil {
			visit(prefix*fan+i, s.pages[i])
		}
	}
}

// eachPageIn is eachPage for the pages that meet the bytes from low up to end. It says which of
// their bytes those are.
func (c *contents) eachPageIn(low, end uint64, visit func(index uint64, p *page, at, size uint64)) {
	if low >= end {
		return
	}
	first, last := low/pageSize, (end-1)/pageSize
	meet := func(index uint64, p *page) {
		if p != nil {
			from := max(low, index*pageSize)
			visit(index, p, from%pageSize, min(end-from, pageSize-from%pageSize))
		}
	}
	var descend func(s *pageSet, prefix uint64, height uint8)
	descend = func(s *pageSet, prefix uint64, height uint8) {
		for i := uint64(0); s != nil && i < fan; i++ {
			switch index, shift := prefix*fan+i, fanBits*(height-1); {
			case index < first>>shift || index > last>>shift:
			case height > 1:
				descend(s.below[i], index, height-1)
			default:
				meet(index, s.pages[i])
			}
		}
	}
	if first == 0 {
		meet(0, c.first)
	}
	descend(c.tree, 0, c.height)
}
