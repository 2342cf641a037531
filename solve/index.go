package solve

import "github.com/lutra/lutra/solve/term"

// index is a persistent map from subjects to entries: a digital search tree
// that branches on two bits of the subject's hash at each level. Narrow nodes
// keep the copy that an update makes small.
type index struct {
	hash     uint64
	entry    *entry
	children [4]*index
}

func (n *index) find(subject *term.Term) *entry {
	hash := subject.Hash()
	for rest := hash; n != nil; n, rest = n.children[rest&3], rest>>2 {
		if n.hash == hash && term.Equal(n.entry.subject, subject) {
			return n.entry
		}
	}
	return nil
}

// with returns the index with e added, or in place of its subject's entry.
func (n *index) with(e entry) *index {
	var root *index
	hash, link := e.subject.Hash(), &root
	for rest := hash; ; rest >>= 2 {
		if n == nil {
			*link = &index{hash: hash, entry: &e}
			return root
		}
		copied := *n
		*link = &copied
		if n.hash == hash && term.Equal(n.entry.subject, e.subject) {
			copied.entry = &e
			return root
		}
		n, link = n.children[rest&3], &copied.children[rest&3]
	}
}
