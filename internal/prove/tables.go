package prove

// This file reads constant tables at an index that is not known. A table makes every query larger,
// so its contents are used only once a failed obligation has depended on one of its elements.

import (
	"math/bits"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// largestTable is the most elements that a table may have.
const largestTable = 4096

// tableRead is an element that a pass has taken to be anything.
type tableRead struct {
	table *icfg.Site
	bits  *term.Term
}

// lookUp ties what has been read from a range to the table that it lies in, if it does.
func (s *state) lookUp(at byteRange, read *term.Term) {
	if len(at.pointer.referents) != 1 || at.pointer.unlisted {
		return
	}
	from := at.pointer.referents[0]
	table := from.object.site
	count := table.Size / at.size
	if !s.isConstant(from.object) || len(table.Relocs) > 0 || count == 0 || count > largestTable || bits.OnesCount64(uint64(at.size)) != 1 {
		return
	}
	if !s.tables[table] {
		s.tableReads = append(s.tableReads, tableRead{table, read})
		return
	}
	isAligned := term.Eq(term.Binary(term.OpAnd, from.offset, s.word(at.size-1)), s.word(0))
	isElement := term.And(term.And(from.when, isAligned), term.Binary(term.OpUlt, from.offset, s.word(count*at.size)))
	s.relyOn("the elements of "+table.Name+" are constant", read, func() {
		s.Assume(term.Or(term.Not(isElement), term.Eq(read, s.elementAt(table, from.offset, at.size, 0, 1<<bits.Len64(uint64(count-1))))))
	})
}

// elementAt chooses by the bits of an offset among count elements from first on. count is a power of two.
func (s *state) elementAt(table *icfg.Site, offset *term.Term, size, first, count int64) *term.Term {
	if count == 1 {
		element, _ := initialBits(table, first*size, size, int64(s.width/8))
		return term.Const(uint8(8*size), element)
	}
	half := count / 2
	isLower := term.Eq(term.Binary(term.OpAnd, offset, s.word(half*size)), s.word(0))
	return term.Ite(isLower, s.elementAt(table, offset, size, first, half), s.elementAt(table, offset, size, first+half, half))
}

// openTables lets the next attempt know the tables that have given some variables.
func (a *analysis) openTables(variables variableSet) (changed bool) {
	for _, r := range a.tableReads {
		if !a.tables[r.table] && variables.occurIn(r.bits) {
			a.tables[r.table], changed = true, true
		}
	}
	return changed
}
