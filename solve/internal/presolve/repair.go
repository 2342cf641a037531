package presolve

// This file is propagation-based local search: Niemetz, Preiner and Biere, "Precise and
// Complete Propagation Based Local Search for Satisfiability Modulo Theories" (2016).

import (
	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/term"
)

const (
	moveFuel = 256 // the most slots that one step descends through
	workMove = 4
)

// move is one step of a repair.
type move struct {
	*DAG
	step  int32
	fuel  int
	first Slot // the lowest variable that has changed
}

// Repair searches for values that meet every goal. Each step takes a goal that
// is missed, works out from it downwards what each operand would have to be,
// and changes the variable that it arrives at. Only those of Vars whose index
// movable accepts are changed.
func (t *DAG) Repair(steps int, movable func(i int) bool) bool {
	t.random = valueset.Mix(t.code[len(t.code)-1].term.Hash(), uint64(steps))
	t.markMovable(movable)
	for step := range int32(steps) {
		g := t.violated()
		if g == nil {
			return true
		}
		m := move{t, step + 1, moveFuel, Slot(len(t.code))}
		m.toward(g.Slot, t.aim(g, step))
		if int(m.first) < len(t.code) {
			t.evaluate(m.first, m.step)
		}
	}
	return t.violated() == nil
}

func (t *DAG) markMovable(movable func(i int) bool) {
	for i, v := range t.Vars {
		t.code[v].movable = movable(i)
	}
	for s := range t.code {
		in := &t.code[s]
		in.changed = 0
		switch {
		case in.op.IsLeaf():
		case in.readsTerms():
			in.movable = true
		default:
			in.movable = t.code[in.a].movable || t.code[in.b].movable || t.code[in.c].movable
		}
	}
}

// aim picks a value that meets a goal: the nearest, or now and then any.
func (t *DAG) aim(g *Goal, step int32) uint64 {
	bounds, from := t.bounds[g.Slot], t.values[g.Slot]
	if step%4 == 3 {
		from = t.guess(g.Slot)
	}
	set := g.Set
	if domain := t.domain(g.Slot); domain != set && domain.Meets(set) {
		set = domain.Intersect(set)
	}
	if v := set.Nearest(bounds.Width, from); bounds.Contains(v) {
		return v
	}
	return set.Next(bounds.Lo)
}

func (t *DAG) draw() uint64 {
	t.random = valueset.Mix(t.random, 0x632be59bd9b4e019)
	return t.random >> 1
}

// guess returns a value for a slot, as likely near its own as far from it.
func (t *DAG) guess(s Slot) uint64 {
	bounds := t.bounds[s]
	distance := t.draw() & (2<<(t.draw()%uint64(bounds.Width)) - 1)
	if t.draw()&1 != 0 {
		distance = -distance
	}
	v := (t.values[s] + distance) & term.Mask(bounds.Width)
	if !bounds.Contains(v) {
		return t.anyIn(bounds)
	}
	return v
}

func (t *DAG) anyIn(i term.Interval) uint64 {
	v := t.draw()<<1 ^ t.draw()
	if n := span(i) + 1; n != 0 {
		v %= n
	}
	return (i.Lo + v) & term.Mask(i.Width)
}

// clamp returns the value of i that is nearest to v.
func clamp(i term.Interval, v uint64) uint64 {
	switch mask := term.Mask(i.Width); {
	case i.Contains(v):
		return v & mask
	case (i.Lo-v)&mask <= (v-i.Hi)&mask:
		return i.Lo
	}
	return i.Hi
}

// option is a value that an operand could be given.
type option struct {
	slot  Slot
	value uint64
	exact bool // it would give the wanted result
}

// toward changes variables below s so that its value may become want.
func (m *move) toward(s Slot, want uint64) {
	in := &m.code[s]
	m.fuel--
	if m.fuel < 0 || !in.movable || m.values[s] == want {
		return
	}
	m.Work += workMove
	switch {
	case in.op == term.OpVar:
		m.assign(s, want)
	case in.op == term.OpConcat:
		m.toward(in.a, want>>in.inWidth)
		m.toward(in.b, want&term.Mask(in.inWidth))
	case in.op == term.OpAnd && want == term.Mask(in.width), in.op == term.OpOr && want == 0:
		m.toward(in.a, want)
		m.toward(in.b, want)
	default:
		if best, ok := m.choose(m.options(in, want)); ok {
			m.toward(best.slot, best.value)
		}
	}
}

// assign gives a variable the value want, or the next that it may have on the
// way there.
func (m *move) assign(v Slot, want uint64) {
	if domain := m.domain(v); term.Signed(m.code[v].width, want-m.values[v]) > 0 {
		want = domain.Next(want)
	} else {
		want = domain.Previous(want)
	}
	m.values[v], m.code[v].changed, m.first = want, m.step, min(m.first, v)
}

// choose prefers an option that is exact, and then the operand that has rested
// longest, so that a change travels along a chain of constraints and not back.
func (m *move) choose(a, b option) (option, bool) {
	usable := func(o *option) bool {
		clamped := clamp(m.bounds[o.slot], o.value)
		o.exact = o.exact && clamped == o.value&term.Mask(m.code[o.slot].width)
		o.value = clamped
		return m.code[o.slot].movable && clamped != m.values[o.slot]
	}
	first, second := usable(&a), usable(&b)
	x, y := &m.code[a.slot], &m.code[b.slot]
	switch {
	case !first || !second:
	case m.step > 8 && m.draw()%4 == 0:
		first = m.draw()&1 == 0
	case a.exact != b.exact:
		first = a.exact
	case x.changed != y.changed:
		first = x.changed < y.changed
	case m.step == 1 && x.term.Size() != y.term.Size():
		first = x.term.Size() < y.term.Size()
	default:
		first = m.draw()&1 == 0
	}
	if first {
		return a, true
	}
	return b, second
}
