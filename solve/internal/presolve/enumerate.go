package presolve

// This file is backtracking search over the values of the variables, which tests each
// goal as soon as its variables have values.

import (
	"cmp"
	"context"
	"slices"
)

const (
	// MaxEstimate is what an estimate of work gives when it is no less.
	MaxEstimate = 1 << 31

	maxLevels = 32
	maxMemo   = 1 << 16 // words, for one variable
)

// level is one of the nested loops of an enumeration, with the slots and the
// goals that have no variable of a deeper one.
type level struct {
	variable   Slot
	values     uint64 // how many it has, up to MaxEstimate
	own, mixed []Slot // operations on this variable alone, and with outer ones
	goals      []Goal
	// Each round of the outer loops would compute own again. So those that
	// others need, the outputs, are kept in memo, a row for each value.
	outputs []Slot
	memo    []uint64
}

// enumeration is the state of Enumerate.
type enumeration struct {
	*DAG
	levels      []level
	depth       []int8 // by slot: one more than its level
	needed      []bool // by slot: it is a goal, or an operand of a mixed slot
	ctx         context.Context
	limit, poll int64
	stopped     bool
}

// PlanEnumeration prepares for Enumerate, and estimates its work: for the first
// few of Vars, which are those of the question, and for all.
func (t *DAG) PlanEnumeration(first int) (some, all int64) {
	if len(t.Vars) > maxLevels {
		return MaxEstimate, MaxEstimate
	}
	e := &t.loops
	e.DAG = t
	e.levels = slices.Grow(e.levels[:0], len(t.Vars))[:len(t.Vars)]
	for i, v := range t.Vars {
		l := &e.levels[i]
		*l = level{v, t.domain(v).Count(MaxEstimate), l.own[:0], l.mixed[:0], l.goals[:0], l.outputs[:0], l.memo[:0]}
	}
	slices.SortStableFunc(e.levels[:first], func(a, b level) int { return cmp.Compare(a.values, b.values) })
	e.placeSlots()
	rounds, work := uint64(1), uint64(0)
	for i := range e.levels {
		l := &e.levels[i]
		rounds = min(rounds*l.values, MaxEstimate)
		ownRounds := rounds
		if l.remembers() {
			ownRounds = l.values
		}
		work = min(work+rounds*uint64(l.work())+ownRounds*uint64(len(l.own))/slotsPerWork, MaxEstimate)
		if i < first {
			some = int64(work)
		}
	}
	return some, int64(work)
}

func (l *level) remembers() bool { return l.values*uint64(1+len(l.outputs)) <= maxMemo }

func (l *level) work() int64 {
	return 1 + int64(len(l.mixed)+len(l.goals)+len(l.outputs)/2)/slotsPerWork
}

func (e *enumeration) placeSlots() {
	e.Work += int64(len(e.code))
	e.depth = append(e.depth[:0], make([]int8, len(e.code))...)
	e.needed = append(e.needed[:0], make([]bool, len(e.code))...)
	for i, l := range e.levels {
		e.depth[l.variable] = int8(i + 1)
	}
	for s := range Slot(len(e.code)) {
		in := &e.code[s]
		if in.op.IsLeaf() {
			continue
		}
		operands := []Slot{in.a, in.b, in.c}
		if in.readsTerms() {
			operands = append(slices.Clip(e.elements[in.c:][:in.term.Table().Len()]), in.a)
		}
		mixed := in.term.SoleVar() == nil
		for _, o := range operands {
			e.depth[s], e.needed[o] = max(e.depth[s], e.depth[o]), e.needed[o] || mixed
		}
		if l := &e.levels[e.depth[s]-1]; mixed {
			l.mixed = append(l.mixed, s)
		} else {
			l.own = append(l.own, s)
		}
	}
	for _, g := range slices.Backward(e.Goals) {
		if l := &e.levels[e.depth[g.Slot]-1]; g.Slot != l.variable || g.Set != e.domain(g.Slot) {
			l.goals, e.needed[g.Slot] = append(l.goals, g), true
		}
	}
	for i := range e.levels {
		l := &e.levels[i]
		for _, s := range l.own {
			if e.needed[s] {
				l.outputs = append(l.outputs, s)
			}
		}
	}
}

// Enumerate tries every choice of values, and stops at one that meets every
// goal. It is not finished if it ran out of work, or ctx ended.
func (t *DAG) Enumerate(ctx context.Context, work int64) (found, finished bool) {
	e := &t.loops
	e.ctx, e.limit, e.poll, e.stopped = ctx, t.Work+work, t.Work+pollWork, false
	if e.loop(e.levels) {
		found = t.Try(func(i int) uint64 { return t.values[t.Vars[i]] })
		return found, found
	}
	return false, !e.stopped
}

func (e *enumeration) loop(levels []level) bool {
	if len(levels) == 0 {
		return true
	}
	l, row := &levels[0], 0
	for r := range e.domain(l.variable).Ranges() {
		for v := r.Lo; v-r.Lo <= r.Hi-r.Lo; v++ {
			if e.mustStop() {
				return false
			}
			e.assign(l, v, row)
			row += len(l.outputs)
			if e.meets(l.goals) && e.loop(levels[1:]) {
				return true
			}
		}
	}
	return false
}

func (e *enumeration) mustStop() bool {
	if e.Work > e.poll {
		e.poll, e.stopped = e.Work+pollWork, e.stopped || e.ctx.Err() != nil
	}
	e.stopped = e.stopped || e.Work > e.limit
	return e.stopped
}

func (e *enumeration) assign(l *level, v uint64, row int) {
	e.Work += l.work()
	e.values[l.variable] = v
	if row < len(l.memo) {
		for i, s := range l.outputs {
			e.values[s] = l.memo[row+i]
		}
	} else if len(l.outputs) > 0 {
		e.Work += int64(len(l.own)) / slotsPerWork
		e.recompute(l.own)
		for i := 0; i < len(l.outputs) && l.remembers(); i++ {
			l.memo = append(l.memo, e.values[l.outputs[i]])
		}
	}
	e.recompute(l.mixed)
}

func (t *DAG) recompute(slots []Slot) {
	for _, s := range slots {
		t.values[s] = t.compute(&t.code[s])
	}
}

func (t *DAG) meets(goals []Goal) bool {
	for i := range goals {
		if g := &goals[i]; !g.Set.Contains(t.values[g.Slot]) {
			return false
		}
	}
	return true
}

// Scatter tries the path's model with one or two of the first few of Vars
// changed at random. That meets a goal on a hash, which no inversion does.
func (t *DAG) Scatter(first int, work int64) bool {
	for limit := t.Work + work; t.Work < limit; {
		a, b := int(t.draw()%uint64(first)), int(t.draw()%uint64(2*first))
		if t.Try(func(i int) uint64 {
			if v := t.Vars[i]; i == a || i == b {
				return t.domain(v).Next(t.anyIn(t.bounds[v]))
			}
			return t.initial[i]
		}) {
			return true
		}
	}
	return false
}
