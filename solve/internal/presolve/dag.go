// Package presolve holds the cheap ways to decide a query. It flattens the DAG of the
// query's terms into an array, operands first, with a value and an interval for each.
// Each way is then a pass over that array: it narrows the intervals, follows chains of
// comparisons, repairs the values, or tries them all.
package presolve

import (
	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/term"
)

// A Slot is the place of a term in a DAG. Equal terms have one slot.
type Slot int32

// The prices of the steps, in units of roughly 10 ns.
const (
	workAdd      = 6
	workInterval = 2
	slotsPerWork = 2 // when evaluating
)

const (
	maxRecursion = 500
	aliasSize    = 96 // terms above this size are compared with each other only once
)

// Known is what a path says of a term.
type Known struct {
	Set   valueset.Set // empty if the path does not constrain it
	Value uint64       // a variable's, in the path's model
	Age   int          // the position of its newest constraint
}

// A Goal is a set that a term's value must lie in.
type Goal struct {
	Slot Slot
	Set  valueset.Set
	Age  int
}

type instruction struct {
	term           *term.Term
	a, b, c        Slot // the operands; c of a Select is where its elements start
	op             term.Op
	width, inWidth uint8 // of the result, and of the last operand
	movable        bool  // a repair may change some variable below
	changed        int32 // the last step of a repair that changed the value
	domain         int32 // one more than the index in Goals of what the path knows
}

type bucket struct {
	slot  Slot
	epoch uint32 // the bucket is empty unless this is the DAG's
}

// A DAG holds one query at a time, and keeps its memory for the next.
type DAG struct {
	// Know is asked about each term that is added, constants aside.
	Know  func(*term.Term) Known
	Vars  []Slot
	Goals []Goal
	Work  int64

	code     []instruction
	values   []uint64
	bounds   []term.Interval
	initial  []uint64 // by index in Vars
	elements []Slot
	hasFloat bool

	buckets []bucket
	epoch   uint32
	aliases map[*term.Term]Slot
	tables  map[*term.Table]Slot

	rewritten []*term.Term
	order     orderGraph
	loops     enumeration
	boxes     bisection
	random    uint64
}

// Reset empties the DAG.
func (t *DAG) Reset() {
	clear(t.code)
	t.code, t.values, t.bounds, t.elements = t.code[:0], t.values[:0], t.bounds[:0], t.elements[:0]
	t.Vars, t.initial, t.Goals = t.Vars[:0], t.initial[:0], t.Goals[:0]
	t.aliases, t.tables, t.hasFloat = nil, nil, false
	t.epoch++
	if t.epoch == 0 || t.buckets == nil {
		t.buckets, t.epoch = make([]bucket, 256), 1
	}
}

// Len returns the number of slots.
func (t *DAG) Len() int { return len(t.code) }

// HasFloat reports whether any operation works on floats.
func (t *DAG) HasFloat() bool { return t.hasFloat }

// LongestTable returns the most elements in a table of which not all are constants.
func (t *DAG) LongestTable() (longest int) {
	for table := range t.tables {
		longest = max(longest, table.Len())
	}
	return longest
}

// Term returns the term in a slot.
func (t *DAG) Term(s Slot) *term.Term { return t.code[s].term }

// Value returns the current value of a slot.
func (t *DAG) Value(s Slot) uint64 { return t.values[s] }

// Add lays out x and its parts, with a goal for each that the path constrains.
// The variables must have their initial values.
func (t *DAG) Add(x *term.Term) Slot {
	t.hasFloat = t.hasFloat || x.HasFloat()
	return t.add(x, 0)
}

// Require adds the goal that the query asks about.
func (t *DAG) Require(s Slot, set valueset.Set) { t.Goals = append(t.Goals, Goal{s, set, 1<<31 - 1}) }

// Find returns the slot of x, if it has one.
func (t *DAG) Find(x *term.Term) (Slot, bool) {
	mask := uint64(len(t.buckets) - 1)
	for i := x.Hash() & mask; t.buckets[i].epoch == t.epoch; i = (i + 1) & mask {
		s := t.buckets[i].slot
		if y := t.code[s].term; y == x || y.Hash() == x.Hash() && t.same(x, s) {
			return s, true
		}
	}
	return 0, false
}

func (t *DAG) same(x *term.Term, s Slot) bool {
	if x.Size() <= aliasSize {
		return term.Equal(x, t.code[s].term)
	}
	if alias, ok := t.aliases[x]; ok {
		return alias == s
	}
	if !term.Equal(x, t.code[s].term) {
		return false
	}
	if t.aliases == nil {
		t.aliases = map[*term.Term]Slot{}
	}
	t.aliases[x] = s
	return true
}

func (t *DAG) add(x *term.Term, depth int) Slot {
	if s, ok := t.Find(x); ok {
		return s
	}
	if depth > maxRecursion {
		term.Walk(x, func(part *term.Term) bool { _, ok := t.Find(part); return ok }, func(part *term.Term) { t.add(part, 0) })
		return Slot(len(t.code) - 1)
	}
	in := instruction{term: x, op: x.Op(), width: x.Width()}
	if n := x.NumArgs(); n > 0 {
		in.a, in.inWidth = t.add(x.Arg(0), depth+1), x.Arg(n-1).Width()
		in.b, in.c = in.a, in.a
		if n > 1 {
			in.b = t.add(x.Arg(1), depth+1)
		}
		if n > 2 {
			in.c = t.add(x.Arg(2), depth+1)
		}
		if in.readsTerms() {
			in.c = t.addElements(x.Table(), depth+1)
		}
	}
	return t.push(in)
}

// readsTerms reports whether in selects among elements that have slots.
func (in *instruction) readsTerms() bool { return in.op == term.OpSelect && !in.term.Table().IsConst() }

func (t *DAG) addElements(table *term.Table, depth int) Slot {
	if start, ok := t.tables[table]; ok {
		return start
	}
	start := len(t.elements)
	t.elements = append(t.elements, make([]Slot, table.Len())...)
	for i := range table.Len() {
		element := t.add(table.At(i), depth)
		t.elements[start+i] = element
	}
	if t.tables == nil {
		t.tables = map[*term.Table]Slot{}
	}
	t.tables[table] = Slot(start)
	return Slot(start)
}

func (t *DAG) push(in instruction) Slot {
	t.Work += workAdd
	s, value, bounds := Slot(len(t.code)), in.term.Value(), in.term.Interval()
	if in.op != term.OpConst {
		known := t.Know(in.term)
		if in.op == term.OpVar {
			value = known.Value
			t.Vars, t.initial = append(t.Vars, s), append(t.initial, value)
		} else {
			value, bounds = t.compute(&in), t.intervalOf(&in)
		}
		if !known.Set.IsEmpty() {
			t.Goals = append(t.Goals, Goal{s, known.Set, known.Age})
			in.domain = int32(len(t.Goals))
			// The path's model lies in both, so they meet.
			bounds, _ = within(bounds, known.Set)
		}
	}
	t.code, t.values, t.bounds = append(t.code, in), append(t.values, value), append(t.bounds, bounds)
	if 2*len(t.code) > len(t.buckets) {
		t.buckets = make([]bucket, 4*len(t.buckets))
		for older := range s {
			t.index(older)
		}
	}
	t.index(s)
	return s
}

func (t *DAG) index(s Slot) {
	mask := uint64(len(t.buckets) - 1)
	i := t.code[s].term.Hash() & mask
	for t.buckets[i].epoch == t.epoch {
		i = (i + 1) & mask
	}
	t.buckets[i] = bucket{s, t.epoch}
}

// domain returns the values that the path allows a slot.
func (t *DAG) domain(s Slot) valueset.Set {
	if in := &t.code[s]; in.domain > 0 {
		return t.Goals[in.domain-1].Set
	}
	return valueset.All(t.code[s].width)
}
