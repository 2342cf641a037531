package bitblast

import (
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve/sat"
	"github.com/lutra/lutra/solve/term"
)

// selection is one read of a table.
type selection struct {
	*encoder
	table       *term.Table
	index       word
	first, last uint64 // the elements that the index can name
}

// element encodes a read as a tree of multiplexers over the index. Equal gates
// are shared, so for a table of constants each bit of the result is a reduced
// decision diagram, and a run of equal values costs almost nothing.
func (e *encoder) element(table *term.Table, index *term.Term) word {
	e.ownSize += table.Len() / 8 // the encoding keeps the table alive
	zero := e.newWord(int(table.Width()))
	first, last := term.Range(index)
	if first >= uint64(table.Len()) {
		return zero
	}
	s := selection{e, table, e.bits(index), first, min(last, uint64(table.Len()-1))}
	w := s.subtree(0, bits.Len64(s.last))
	if last == s.last {
		return w
	}
	return e.choose(e.less(e.constant(len(s.index), s.last), s.index), zero, w)
}

// subtree chooses among 1<<height elements from base, at least one of which the
// index can name.
func (s *selection) subtree(base uint64, height int) word {
	s.ownWork += 2 + int64(s.table.Width())/2
	if s.mustStop() {
		return s.newWord(int(s.table.Width()))
	}
	if s.table.IsConst() {
		values := s.table.Values()[max(base, s.first) : min(base+1<<height-1, s.last)+1]
		if !slices.ContainsFunc(values, func(v uint64) bool { return v != values[0] }) {
			s.ownWork += int64(len(values)) / 8
			return s.constant(int(s.table.Width()), values[0])
		}
	} else if height == 0 {
		return s.bits(s.table.At(int(base)))
	}
	height--
	upper, middle := s.index[height], base+1<<height
	switch {
	case middle > s.last:
		return s.subtree(base, height)
	case middle <= s.first || upper == sat.True:
		return s.subtree(middle, height)
	case upper == sat.False:
		return s.subtree(base, height)
	}
	return s.choose(upper, s.subtree(middle, height), s.subtree(base, height))
}
