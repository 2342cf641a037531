package prove

// This file cuts loops. At a head, a state forgets what the loop is known to change, and assumes
// the candidate invariants that are left. Each back edge checks that its state is an instance of
// the head's. If it is not, the loop is known to change more, and the pass is repeated. So what
// a loop modifies is itself inferred, as a least fixed point.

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
	escapes  map[*object]bool
	frees    map[*object]bool
	passes   bool // the claim's statement
	wrong    map[candidateKey]bool
	compared map[icfg.Reg][]icfg.Operand
}

// candidate is something that may hold of a register in every iteration. It is assumed at
// the head, and must follow on entry and at each back edge.
type candidate struct {
	loop *loop
	key  candidateKey
	obligation
}

type candidateKey struct {
	register icfg.Reg
	number   int // among those of the register
}

// predicate is a candidate invariant, as a function of its register.
type predicate func(value) *term.Term

// head is a loop in one pass.
type head struct {
	*loop
	state   *state
	assumed []assumption
}

type assumption struct {
	key   candidateKey
	holds predicate
}

// enterLoop widens s to stand for the start of any iteration.
func (s *state) enterLoop(n *icfg.Node) *head {
	l := s.loops[point{s.in, n}]
	if l == nil {
		l = &loop{
			moved: map[icfg.Reg]bool{}, unlisted: map[icfg.Reg]bool{}, rebased: map[icfg.Reg]bool{}, cells: map[point]bool{},
			escapes: map[*object]bool{}, frees: map[*object]bool{}, wrong: map[candidateKey]bool{}, compared: comparisons(n.Func),
		}
		s.loops[point{s.in, n}] = l
	}
	for o := range l.escapes {
		s.escapeObject(o)
	}
	for _, o := range slices.Concat(s.objectsIn(icfg.Stack), s.objectsIn(icfg.Heap)) {
		if l.frees[o] {
			s.killIf(o, s.fresh(1))
		}
	}
	s.cells = slices.DeleteFunc(s.cells, func(c cell) bool { return l.cells[c.source] })
	if l.passes {
		s.passed = term.Bool(true)
	}
	h, entry := &head{loop: l}, s.Clone()
	for _, r := range slices.Sorted(maps.Keys(s.registers)) {
		if !l.moved[r] {
			continue
		}
		s.registers[r] = s.widen(l, r)
		for i, holds := range entry.predicates(l, r) {
			if key := (candidateKey{r, i}); holds != nil && !l.wrong[key] {
				h.assumed = append(h.assumed, assumption{key, holds})
			}
		}
	}
	entry.demandAssumed(h)
	for _, a := range h.assumed {
		s.Assume(a.holds(s.registers[a.key.register]))
	}
	s.entered = append(s.entered, l)
	h.state = s.Clone()
	return h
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
	}
	// The candidates that are assumed constrain these.
	if s.claim.Kind == semantics.Uninitialised {
		v.undefined = s.fresh(1)
	}
	if s.claim.Kind == semantics.NullDereference && v.unlisted && v.bits.Width() == s.width {
		v.inObject = s.fresh(1)
	}
	return v
}

// predicates returns the candidates for a register, given the state that enters the loop. Each
// has the same index in every pass, and is nil where it does not apply.
func (s *state) predicates(l *loop, r icfg.Reg) []predicate {
	first := s.registers[r]
	var all []predicate
	switch {
	case s.claim.Kind == semantics.Uninitialised:
		all = append(all, func(v value) *term.Term { return term.Or(first.undefined, term.Not(v.undefined)) })
	case s.claim.Kind == semantics.NullDereference && first.bits.Width() == s.width:
		all = append(all, value.isValid, func(v value) *term.Term { return term.Or(v.isValid(), isZero(v.bits)) })
	}
	if !s.triesBounds {
		return all
	}
	all = append(all, boundsBy(first.bits)...)
	for _, o := range l.compared[r] {
		if _, known := s.registers[o.Reg]; o.Kind != icfg.InRegister || known && !l.moved[o.Reg] {
			all = append(all, boundsBy(s.valueOf(o).bits)...)
		} else {
			all = append(all, make([]predicate, len(boundsBy(nil)))...)
		}
	}
	return all
}

// boundsBy returns the candidates that a register stays on one side of a limit.
func boundsBy(limit *term.Term) []predicate {
	var bounds []predicate
	for _, op := range [...]term.Op{term.OpSle, term.OpUle} {
		bounds = append(bounds,
			func(v value) *term.Term { return term.Binary(op, v.bits, limit) },
			func(v value) *term.Term { return term.Binary(op, limit, v.bits) })
	}
	return bounds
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

func (s *state) demandAssumed(h *head) {
	for _, a := range h.assumed {
		bad := term.Bool(true)
		if v, ok := s.registers[a.key.register]; ok {
			bad = term.Not(a.holds(v))
		}
		if !isFalse(bad) {
			s.candidates = append(s.candidates, candidate{h.loop, a.key, obligation{s.Guard, bad}})
		}
	}
}

// closeLoop checks that the state at the head n stands for s, at a back edge, too.
func (s *state) closeLoop(h *head, n *icfg.Node) {
	if h == nil || !slices.Contains(s.entered, h.loop) {
		s.failure = unsupported(n, "a loop is entered in the middle")
		return
	}
	s.checkNothingLostInLoop(h.state, n)
	for r, v := range h.state.registers {
		w, known := s.registers[r]
		noteIf(s, !known || !w.equal(v), h.moved, r)
		noteIf(s, w.unlisted && !v.unlisted, h.unlisted, r)
		noteIf(s, !known || !w.hasReferentsOf(v), h.rebased, r)
		if h.rebased[r] {
			s.escape(w)
		}
	}
	for _, c := range h.state.cells {
		noteIf(s, !s.knows(c), h.cells, c.source)
	}
	for o, now := range s.statuses {
		// The next iteration knows nothing of an object that this one made.
		if before, known := h.state.statuses[o]; known || o.site.Storage == icfg.Static {
			noteIf(s, now.escaped && !before.escaped, h.escapes, o)
			noteIf(s, known && !term.Equal(now.dead, before.dead), h.frees, o)
		}
	}
	if !h.passes && !term.Equal(s.passed, h.state.passed) {
		h.passes, s.learned = true, true
	}
	s.demandAssumed(h)
}

// noteIf adds a change, if it happens, to a set of the loop's.
func noteIf[K comparable](s *state, happens bool, set map[K]bool, key K) {
	if happens && !set[key] {
		set[key], s.learned = true, true
	}
}
