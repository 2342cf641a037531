package prove

// This file cuts loops. At a head, a state forgets what the loop is known to change. It assumes
// that either this is the first iteration, or the candidate invariants that are left hold. Each back
// edge checks that its state is an instance of the head's. If it is not, the loop is known to change
// more, and the pass is repeated. So what a loop modifies is itself inferred, as a least fixed point.

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// loop is what the passes so far have seen a loop change. It only grows.
type loop struct {
	moved    map[icfg.Reg]bool // has another value
	unlisted map[icfg.Reg]bool // and may have unknown provenance
	rebased  map[icfg.Reg]bool // and has other referents
	cells    map[point]bool    // by source
	replaced map[point]bool    // those of the cells whose new values are known
	fills    map[*object]bool  // has another initialised prefix
	escapes  map[*object]bool
	frees    map[*object]bool
	passes   bool           // the claim's statement
	retyped  map[point]bool // those of the cells that come to rest on their types
	head     *icfg.Node
	ranks    map[slotKey]int // see effort
	scrutiny scrutiny
	wrong    map[candidateKey]bool
	compared map[icfg.Reg][]icfg.Operand
}

// head is a loop in one pass.
type head struct {
	*loop
	state   *state
	slots   []slot
	ranges  map[slot]byteRange // of the slots that are cells
	filled  []*object
	assumed []guess
}

// mostReplaced is how many of the cells that a loop writes may have invariants. mostForgotten is how
// many of those that it merely may write keep their values in its first iteration.
const mostReplaced, mostForgotten = 6, 4

func (a *analysis) loopAt(at point) *loop {
	if a.loops[at] == nil {
		a.loops[at] = &loop{
			moved: map[icfg.Reg]bool{}, unlisted: map[icfg.Reg]bool{}, rebased: map[icfg.Reg]bool{},
			cells: map[point]bool{}, replaced: map[point]bool{}, fills: map[*object]bool{}, escapes: map[*object]bool{}, frees: map[*object]bool{},
			wrong: map[candidateKey]bool{}, compared: comparisons(at.node.Func), retyped: map[point]bool{},
			ranks: maps.Clone(a.ranks), head: at.node, scrutiny: a.scrutinies[at.node],
		}
	}
	return a.loops[at]
}

// enterLoop widens s to stand for the start of any iteration.
func (s *state) enterLoop(n *icfg.Node) *head {
	s.checkRelationsAtHead(n)
	h, entry := s.headOf(s.loopAt(point{s.in, n})), s.Clone()
	before := s.variables
	s.repeatable = nil
	s.visitLoop(n)
	s.widenMemory(h)
	for _, x := range h.slots {
		if x.source.node == nil {
			s.registers[x.register] = s.widen(h.loop, x.register)
		}
	}
	s.widenings = append(s.widenings, widening{h, s.iterationOf(h), before + 1, s.variables})
	if h.scrutiny != noInvariants {
		s.assumeCandidates(h, entry)
	}
	s.entered = append(s.entered, h.loop)
	h.state = s.Clone()
	return h
}

func (s *state) assumeCandidates(h *head, entry *state) {
	first, current, isFirst := entry.iterationOf(h), s.iterationOf(h), s.fresh(1)
	s.Assume(term.Or(term.Not(isFirst), s.isSame(h, current, first)))
	for _, g := range entry.guesses(h, first) {
		if h.wrong[g.key] {
			continue
		}
		// One that plainly holds at first needs no case split.
		isExempt := term.And(isFirst, term.Bool(!semantics.IsFalse(term.Not(g.holds(first)))))
		s.Assume(term.Or(isExempt, g.holds(current)))
		h.assumed = append(h.assumed, g)
	}
}

// headOf lists, in a fixed order, what a loop changes of s.
func (s *state) headOf(l *loop) *head {
	h := &head{loop: l, ranges: map[slot]byteRange{}}
	for _, r := range slices.Sorted(maps.Keys(s.registers)) {
		if l.moved[r] {
			h.slots = append(h.slots, slot{register: r})
		}
	}
	for _, c := range s.cells {
		x := slot{source: c.source, offset: c.offset}
		if _, isTaken := h.ranges[x]; l.replaced[c.source] && !c.fills && !isTaken && len(h.ranges) < mostReplaced {
			h.slots, h.ranges[x] = append(h.slots, x), c.byteRange
		}
	}
	most := len(h.ranges) + mostForgotten
	for _, c := range slices.Backward(s.cells) {
		x := slot{source: c.source, offset: c.offset}
		if _, isTaken := h.ranges[x]; l.scrutiny == allInvariants && l.cells[c.source] && !c.fills && !isTaken && len(h.ranges) < most {
			h.slots, h.ranges[x] = append(h.slots, x), c.byteRange
		}
	}
	h.filled = slices.DeleteFunc(s.localObjects(), func(o *object) bool { return !l.fills[o] })
	return h
}

func (s *state) widenMemory(h *head) {
	for o := range h.escapes {
		s.escapeObject(o)
	}
	for _, o := range s.localObjects() {
		if h.frees[o] {
			s.killIf(o, s.fresh(1))
		}
	}
	for _, o := range h.filled {
		s.setPrefix(o, s.fresh(s.width))
	}
	s.cells = slices.DeleteFunc(s.cells, func(c *cell) bool { return h.cells[c.source] })
	for i, c := range s.cells {
		if h.retyped[c.source] {
			s.cells[i] = c.outlasting(c.keptBy)
		}
	}
	for _, x := range h.slots {
		if at, isCell := h.ranges[x]; isCell {
			s.learn(cell{byteRange: at, value: s.loosen(s.unread(at)), source: x.source, restsOnType: true})
		}
	}
	if h.passes {
		s.passed = term.Bool(true)
	}
}

// widen returns the value that a register has at the start of any iteration.
func (s *state) widen(l *loop, r icfg.Reg) value {
	first := s.registers[r]
	v := s.garbage(first.bits.Width())
	if l.rebased[r] {
		s.escape(first)
	} else {
		v.unlisted, v.referents = first.unlisted || l.unlisted[r], slices.Clone(first.referents)
		for i, from := range v.referents {
			v.referents[i].offset = term.Binary(term.OpSub, v.bits, from.object.address)
		}
		if from, isSole := v.soleReferent(); isSole {
			v.referents[0].offset, v.bits = v.bits, term.Binary(term.OpAdd, from.object.address, v.bits)
			v.anchor = v.bits
		}
	}
	return s.loosen(v)
}

// loosen leaves it to the assumptions at a head whether an unknown value is fit for use.
func (s *state) loosen(v value) value {
	if s.claim.Kind == semantics.Uninitialised {
		v.undefined = term.And(v.undefined, s.fresh(1))
	}
	if s.tracksValidity(v) {
		v.inObject = s.fresh(1)
	}
	return v
}

func (s *state) tracksValidity(v value) bool {
	return s.claim.Kind == semantics.NullDereference && v.unlisted && v.bits.Width() == s.width
}

func (s *state) iterationOf(h *head) iteration {
	it := iteration{map[slot]value{}, map[*object]*term.Term{}}
	for _, x := range h.slots {
		v, known := s.registers[x.register]
		at, isCell := h.ranges[x]
		if isCell {
			v, known = s.recall(at)
		}
		switch {
		case known:
		case isCell:
			v = s.garbage(uint8(8 * at.size))
		default:
			v = s.garbage(s.in.function.Regs[x.register].Width)
		}
		it.values[x] = v
	}
	for _, o := range h.filled {
		it.prefixes[o] = s.status(o).prefix
	}
	return it
}

// isSame returns the condition that the widened values are those with which the loop is entered.
func (s *state) isSame(h *head, widened, first iteration) *term.Term {
	same := term.Bool(true)
	for _, x := range h.slots {
		v, w := widened.values[x], first.values[x]
		same = term.And(same, term.Eq(v.bits, w.bits))
		if s.claim.Kind == semantics.Uninitialised {
			same = term.And(same, term.Or(w.undefined, term.Not(v.undefined)))
		}
		if s.tracksValidity(v) {
			same = term.And(same, term.Or(term.Not(w.isValid()), v.inObject))
		}
	}
	for _, o := range h.filled {
		same = term.And(same, term.Eq(widened.prefixes[o], first.prefixes[o]))
	}
	return same
}

// closeLoop checks that the state at the head n stands for s, at a back edge, too.
func (s *state) closeLoop(h *head, n *icfg.Node) {
	if h == nil || !slices.Contains(s.entered, h.loop) {
		s.failure = unsupported(n, "a loop is entered in the middle")
		return
	}
	s.checkNothingLostInLoop(h.state, n)
	s.checkRelationsAtHead(n)
	for _, r := range slices.Sorted(maps.Keys(h.state.registers)) {
		v := h.state.registers[r]
		w, known := s.registers[r]
		if known && !h.moved[r] && h.scrutiny != noInvariants && s.isSurely(w, v) {
			continue
		}
		noteIf(s, !known || !w.equal(v), h.moved, r)
		noteIf(s, w.unlisted && !v.unlisted, h.unlisted, r)
		noteIf(s, !known || !w.hasReferentsOf(v) || !w.equal(v) && v.holdsResource(), h.rebased, r)
		if h.rebased[r] {
			s.escape(w)
		}
	}
	for _, c := range h.state.cells {
		if !s.knows(c) {
			noteIf(s, true, h.cells, c.source)
			noteIf(s, s.hasStored(c.byteRange), h.replaced, c.source)
		} else if now := twinIn(s.cells, c); now != nil && now.restsOnType {
			noteIf(s, !c.restsOnType, h.retyped, c.source)
			noteIf(s, now.access != c.access, h.cells, c.source)
		}
	}
	for o, now := range s.statuses {
		// The next iteration knows nothing of an object that this one made.
		if before, known := h.state.statuses[o]; known || o.site.Storage == icfg.Static {
			noteIf(s, now.escaped && !before.escaped, h.escapes, o)
			noteIf(s, known && !term.Equal(now.dead, before.dead), h.frees, o)
			noteIf(s, known && !term.Equal(now.prefix, before.prefix), h.fills, o)
		}
	}
	if !h.passes && !term.Equal(s.passed, h.state.passed) {
		h.passes, s.learned = true, true
	}
	next := s.iterationOf(h)
	for _, g := range h.assumed {
		s.propose(h.wrong, g.key, g.holds(next))
	}
}

// isSurely reports whether a pointer that was chosen among several is, in all the runs of s, another.
func (s *state) isSurely(chosen, v value) bool {
	if chosen.bits.Op() != term.OpIte || v.bits.Width() != s.width || chosen.equal(v) || chosen.unlisted != v.unlisted {
		return false
	}
	differs := term.Or(term.Not(term.Eq(chosen.bits, v.bits)), term.And(chosen.undefined, term.Not(v.undefined)))
	for _, r := range slices.Concat(chosen.referents, v.referents) {
		p, _ := chosen.referentIn(r.object)
		q, _ := v.referentIn(r.object)
		differs = term.Or(differs, term.Or(term.Not(term.Eq(p.when, q.when)), term.Bool(!p.within.equal(q.within))))
	}
	return !s.mayHappen(obligation{guard: s.Guard, bad: term.Or(differs, term.And(v.inObject, term.Not(chosen.inObject)))})
}

// hasStored reports whether a range is known to hold something other than unread memory.
func (s *state) hasStored(at byteRange) bool {
	return slices.ContainsFunc(s.cells, func(c *cell) bool { return !c.fills && c.is(at) && !semantics.IsFalse(term.Not(c.value.unread)) })
}

// noteIf adds a change, if it happens, to a set of the loop's.
func noteIf[K comparable](s *state, happens bool, set map[K]bool, key K) {
	if happens && !set[key] {
		set[key], s.learned = true, true
	}
}
