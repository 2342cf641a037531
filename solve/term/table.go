package term

import (
	"fmt"
	"math"
	"slices"
)

// A Table is an immutable array of terms of one width, read by [Select].
type Table struct {
	values   []uint64 // the elements, if all are constants
	elements []*Term  // the elements otherwise
	summary  Term     // the hash, range and variables of all the elements
	rest     rest     // shared by every Select of this table
}

// NewTable returns a table of the given elements. It keeps the slice, which
// must not change afterwards.
func NewTable(width uint8, elements []*Term) *Table {
	var symbolic *Term
	for _, e := range elements {
		if e.width != width {
			panic(fmt.Sprintf("term: an element of %d bits in a table of %d", e.width, width))
		}
		if symbolic == nil && e.op != OpConst {
			symbolic = e
		}
	}
	if symbolic == nil {
		values := make([]uint64, len(elements))
		for i, e := range elements {
			values[i] = e.lo
		}
		return NewConstTable(width, values)
	}
	table := &Table{elements: elements}
	table.rest.table = table
	s := &table.summary
	*s = Term{op: OpSelect, width: width, zeros: width, hash: seed(OpSelect, width, 1), lo: math.MaxUint64, sole: symbolic.sole}
	for _, e := range elements {
		lo, hi := Range(e)
		s.lo, s.hi, s.zeros = min(s.lo, lo), max(s.hi, hi), min(s.zeros, e.zeros)
		s.absorb(e)
	}
	return table
}

// NewConstTable returns a table of the low width bits of each value. It takes
// over the slice, which must not change afterwards.
func NewConstTable(width uint8, values []uint64) *Table {
	checkWidth(width)
	mask := Mask(width)
	hash, lo, hi, union := seed(OpSelect, width, 0), mask, uint64(0), uint64(0)
	for i, v := range values {
		if v > mask {
			v &= mask
			values[i] = v
		}
		hash, lo, hi, union = mix(hash, v), min(lo, v), max(hi, v), union|v
	}
	table := &Table{values: values, summary: constant(width, union)}
	table.rest.table = table
	table.summary.hash, table.summary.lo, table.summary.hi = hash, min(lo, hi), hi
	return table
}

// Len returns the number of elements.
func (t *Table) Len() int { return len(t.values) + len(t.elements) }

// Width returns the width of each element.
func (t *Table) Width() uint8 { return t.summary.width }

// Hash returns a hash of the elements, the same in every run.
func (t *Table) Hash() uint64 { return t.summary.hash }

// IsConst reports whether every element is a constant.
func (t *Table) IsConst() bool { return t.elements == nil }

// Values returns the elements of a table of constants, and nil for any other.
// The caller must not change them.
func (t *Table) Values() []uint64 { return t.values }

// At returns element i.
func (t *Table) At(i int) *Term {
	if t.IsConst() {
		return Const(t.Width(), t.values[i])
	}
	return t.elements[i]
}

// Select returns the element of table at an unsigned index of any width, or 0
// if there is none.
func Select(table *Table, index *Term) *Term {
	for index.op == OpZExt {
		index = index.a
	}
	s := &table.summary
	switch first, last := Range(index); {
	case first >= uint64(table.Len()):
		return Const(s.width, 0)
	case first == last:
		return table.At(int(first))
	case index.width == 1:
		return Ite(index, Select(table, Bool(true)), table.At(0))
	case index.isChoice():
		return Ite(index.a, Select(table, index.b), Select(table, index.rest.otherwise))
	}
	values := table.interval(index.Interval(), shortScan)
	if values.Lo == values.Hi {
		return Const(s.width, values.Lo)
	}
	t := &Term{
		op: OpSelect, width: s.width, zeros: s.zeros, size: 1, hash: seed(OpSelect, s.width, 0),
		lo: values.Lo, hi: values.Hi, a: index, sole: index.sole, rest: &table.rest,
	}
	t.absorb(index)
	t.absorb(s)
	return t
}

// How many constants are worth reading to bound a Select: when it is built, and
// when more is known about its index.
const (
	shortScan = 32
	longScan  = 512
)

// interval bounds the elements at the given indices, reading at most scan of them.
func (t *Table) interval(index Interval, scan uint64) Interval {
	first, last := index.Unsigned()
	n, s := uint64(t.Len()), &t.summary
	if first >= n {
		return point(s.width, 0)
	}
	lo, hi := s.lo, s.hi
	if end := min(last+1, n); t.IsConst() && last-first < scan && end > first && end-first < n {
		lo, hi = slices.Min(t.values[first:end]), slices.Max(t.values[first:end])
	}
	if last >= n {
		lo = 0
	}
	return Interval{lo, hi, s.width}
}
