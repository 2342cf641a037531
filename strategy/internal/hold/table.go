// Package hold has the containers in which searchers keep their states. Each
// finds a state by its index, so none is ever scanned.
package hold

import "github.com/lutra/lutra/symbolic"

const pageSize = 256

// Table has a T for each state, zero at first. Unlike a [symbolic.Slot] it costs a
// fork nothing, and it grows by pages, since a searcher may hold only a few of the
// search's states. The zero Table is ready for use.
type Table[T any] struct{ pages []*[pageSize]T }

// Of returns the entry of s, which never moves.
func (t *Table[T]) Of(s *symbolic.State) *T { return t.At(int32(s.Index())) }

// At returns the entry for a state's index.
func (t *Table[T]) At(index int32) *T {
	page := int(index / pageSize)
	for page >= len(t.pages) {
		t.pages = append(t.pages, nil)
	}
	if t.pages[page] == nil {
		t.pages[page] = new([pageSize]T)
	}
	return &t.pages[page][index%pageSize]
}
