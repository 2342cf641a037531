package chop

// table is a persistent map: a digital search tree, which stays shallow for keys
// that are hashes or consecutive numbers. The zero table is empty.
type table[V any] struct{ root *tableNode[V] }

type tableNode[V any] struct {
	key   uint64
	value V
	below [2]*tableNode[V]
}

// get returns the zero value for a key that is absent.
func (t table[V]) get(key uint64) (value V) {
	for n, path := t.root, key; n != nil; n, path = n.below[path&1], path>>1 {
		if n.key == key {
			return n.value
		}
	}
	return value
}

func (t table[V]) with(key uint64, value V) table[V] {
	for at, path := &t.root, key; ; path >>= 1 {
		n := &tableNode[V]{key: key}
		if *at != nil {
			*n = **at
		}
		*at = n
		if n.key == key {
			n.value = value
			return t
		}
		at = &n.below[path&1]
	}
}

func (t table[V]) values(yield func(V) bool) { t.root.each(yield) }

func (n *tableNode[V]) each(yield func(V) bool) bool {
	return n == nil || yield(n.value) && n.below[0].each(yield) && n.below[1].each(yield)
}
