package memory

// trie maps the names of objects to their contents. Names are hashes, so it
// stays balanced. A slot holds one object's contents or a trie of several.
type trie struct {
	owner uint64
	slots [trieFan]trieSlot
}

type trieSlot struct {
	leaf *contents
	more *trie
}

const (
	trieBits = 2
	trieFan  = 1 << trieBits
)

func (t *trie) find(id uint64) *contents {
	for key := id; t != nil; key >>= trieBits {
		slot := &t.slots[key%trieFan]
		if c := slot.leaf; c != nil {
			if c.object.id == id {
				return c
			}
			break
		}
		t = slot.more
	}
	return nil
}

func (pool *pools) ownTrie(at **trie, owner uint64) *trie {
	if old := *at; old == nil || old.owner != owner {
		t := pool.tries.get()
		t.owner = owner
		if old == nil {
			t.slots = [trieFan]trieSlot{}
		} else {
			t.slots = old.slots
		}
		*at = t
	}
	return *at
}

// insert adds c, or puts it in the place of the contents of the same object, which it returns.
func (pool *pools) insert(at **trie, owner uint64, c *contents) (replaced *contents) {
	id := c.object.id
	for shift := 0; ; shift += trieBits {
		slot := &pool.ownTrie(at, owner).slots[id>>shift%trieFan]
		if slot.more == nil {
			other := slot.leaf
			if other == nil || other.object.id == id {
				slot.leaf = c
				return other
			}
			slot.leaf = nil
			pool.ownTrie(&slot.more, owner).slots[other.object.id>>(shift+trieBits)%trieFan].leaf = other
		}
		at = &slot.more
	}
}

// remove takes out an object that is present. key is what is left of its name.
func (pool *pools) remove(at **trie, owner, key uint64) {
	slot := &pool.ownTrie(at, owner).slots[key%trieFan]
	if slot.more == nil {
		slot.leaf = nil
		return
	}
	pool.remove(&slot.more, owner, key>>trieBits)
	var only *contents
	for _, s := range &slot.more.slots {
		if s.more != nil || s.leaf != nil && only != nil {
			return
		}
		if s.leaf != nil {
			only = s.leaf
		}
	}
	pool.tries.put(slot.more)
	*slot = trieSlot{leaf: only}
}

func (t *trie) each(visit func(*contents) bool) bool {
	if t == nil {
		return true
	}
	for _, slot := range &t.slots {
		if slot.leaf != nil && !visit(slot.leaf) || !slot.more.each(visit) {
			return false
		}
	}
	return true
}
