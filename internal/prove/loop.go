package prove

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// loop is what the passes so far have seen a loop change. It only grows.
type loop struct {
	moved    map[icfg.Reg]bool // has another value
	rebased  map[icfg.Reg]bool // and points to other objects
	cells    map[point]bool    // by source
	escapes  map[*object]bool
	frees    map[*object]bool
	passes   bool // the claim's statement
	wrong    map[candidateKey]bool
	compared map[icfg.Reg][]icfg.Operand
}

// candidate is something that may hold of a register at every turn of a loop. It is assumed
// at the head, and must follow on entry and at each back edge.
type candidate struct {
	loop *loop
	key  candidateKey
	obligation
}

type candidateKey struct {
	register icfg.Reg
	number   int
}

// head is a loop in one pass.
type head struct {
	*loop
	state    *state
	supposed []supposition
}

type supposition struct {
	key   candidateKey
	holds func(value) *term.Term
}

// enterLoop widens s to stand for the start of any turn.
func (a *analysis) enterLoop(act *activation, n *icfg.Node, s *state) {
	l := a.loops[point{act.invocation, n}]
	if l == nil {
		l = &loop{
			moved: map[icfg.Reg]bool{}, rebased: map[icfg.Reg]bool{}, cells: map[point]bool{}, escapes: map[*object]bool{},
			frees: map[*object]bool{}, wrong: map[candidateKey]bool{}, compared: comparisons(act.function),
		}
		a.loops[point{act.invocation, n}] = l
	}
	for _, o := range a.objectsOf(s) {
		if l.escapes[o] {
			s.escapeObject(o)
		}
		if l.frees[o] {
			s.killIf(o, a.fresh(1))
		}
	}
	s.cells = slices.DeleteFunc(s.cells, func(c cell) bool { return l.cells[c.source] })
	if l.passes {
		s.passed = term.Bool(true)
	}
	h, entry := &head{loop: l}, s.clone()
	for _, r := range slices.Sorted(maps.Keys(s.registers)) {
		if l.moved[r] {
			s.registers[r] = a.widen(h, entry, s, r)
		}
	}
	a.demandSupposed(h, entry)
	for _, g := range h.supposed {
		s.assume(g.holds(s.registers[g.key.register]))
	}
	s.loops = append(s.loops, l)
	h.state, act.heads[n] = s.clone(), h
}

// widen returns the value that a register has at the start of any turn.
func (a *analysis) widen(h *head, entry, s *state, r icfg.Reg) value {
	first := entry.registers[r]
	v := a.garbage(first.bits.Width())
	if h.rebased[r] {
		s.escape(first)
	} else {
		v.unknownProvenance, v.referents = first.unknownProvenance, slices.Clone(first.referents)
		for i, from := range v.referents {
			v.referents[i].offset = term.Binary(term.OpSub, v.bits, from.object.address)
		}
	}
	count := 0
	suppose := func(holds func(value) *term.Term) bool {
		count++
		key := candidateKey{r, count}
		if !h.wrong[key] {
			h.supposed = append(h.supposed, supposition{key, holds})
		}
		return !h.wrong[key]
	}
	initialised := func(w value) *term.Term { return term.Or(first.undefined, term.Not(w.undefined)) }
	if a.claim.Kind == symbolic.Uninitialised && suppose(initialised) {
		v.undefined = first.undefined
	}
	if a.claim.Kind == symbolic.NullDereference && v.bits.Width() == a.width && suppose(func(w value) *term.Term { return term.Not(w.isNull()) }) {
		v.null = term.Bool(false)
	}
	if !a.triesBounds {
		return v
	}
	limits := []*term.Term{first.bits}
	for _, o := range h.compared[r] {
		if _, known := entry.registers[o.Reg]; o.Kind != icfg.InRegister || known && !h.moved[o.Reg] {
			limits = append(limits, a.operand(entry, o).bits)
		} else {
			limits = append(limits, nil) // keeps the numbers of the others
		}
	}
	for _, limit := range limits {
		if limit == nil {
			count += 4
			continue
		}
		for _, op := range [...]term.Op{term.OpSle, term.OpUle} {
			suppose(func(w value) *term.Term { return term.Binary(op, w.bits, limit) })
			suppose(func(w value) *term.Term { return term.Binary(op, limit, w.bits) })
		}
	}
	return v
}

// comparisons lists the first few things with which branches compare each register.
func comparisons(f *icfg.Function) map[icfg.Reg][]icfg.Operand {
	const most = 2
	compared := map[icfg.Reg][]icfg.Operand{}
	for _, n := range f.Nodes {
		for i, o := range n.Args {
			if n.Kind != icfg.Branch || o.Kind != icfg.InRegister {
				continue
			}
			if list := compared[o.Reg]; len(list) < most && !slices.Contains(list, n.Args[1-i]) {
				compared[o.Reg] = append(list, n.Args[1-i])
			}
		}
	}
	return compared
}

func (a *analysis) demandSupposed(h *head, s *state) {
	for _, g := range h.supposed {
		bad := term.Bool(true)
		if v, ok := s.registers[g.key.register]; ok {
			bad = term.Not(g.holds(v))
		}
		if !isFalse(bad) {
			a.candidates = append(a.candidates, candidate{h.loop, g.key, obligation{s.facts, bad}})
		}
	}
}

// closeLoop checks that the state at the head n stands for s too.
func (a *analysis) closeLoop(act *activation, n *icfg.Node, s *state) {
	h := act.heads[n]
	if h == nil || !slices.Contains(s.loops, h.loop) {
		a.failure = unsupported(n, "a loop is entered in the middle")
		return
	}
	for r, v := range h.state.registers {
		w, known := s.registers[r]
		if !known || !w.equal(v) {
			note(a, h.moved, r)
		}
		if !known || !w.hasReferentsOf(v) {
			note(a, h.rebased, r)
		}
		if h.rebased[r] {
			s.escape(w)
		}
	}
	for _, c := range h.state.cells {
		if !s.knows(c) {
			note(a, h.cells, c.source)
		}
	}
	for o, before := range h.state.objects {
		if s.objects[o].escaped && !before.escaped {
			note(a, h.escapes, o)
		}
		if !term.Equal(s.status(o).dead, before.dead) {
			note(a, h.frees, o)
		}
	}
	if !h.passes && !term.Equal(s.passed, h.state.passed) {
		h.passes, a.learned = true, true
	}
	a.demandSupposed(h, s)
	a.checkNothingLost(s, h.state)
}

func note[K comparable](a *analysis, set map[K]bool, key K) {
	if !set[key] {
		set[key], a.learned = true, true
	}
}
