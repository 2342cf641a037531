package prove

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// state stands for all the runs that get to a point.
type state struct {
	facts     *fact
	registers map[icfg.Reg]value // of the innermost invocation
	cells     []cell
	objects   map[*object]status // but for static ones
	// passed is the condition that the claim's statement has run.
	passed *term.Term
	// loops are those whose heads every one of the runs has gone through.
	loops []*loop
}

// fact is a path condition, newest first.
type fact struct {
	holds  *term.Term
	before *fact
	length int
}

func (f *fact) len() int {
	if f == nil {
		return 0
	}
	return f.length
}

type status struct {
	dead *term.Term // or not yet allocated
	// escaped says that a pointer to the object has been stored, or handed to code that
	// was not followed, or has lost its referent.
	escaped bool
}

func (s *state) clone() *state {
	return &state{s.facts, maps.Clone(s.registers), slices.Clone(s.cells), maps.Clone(s.objects), s.passed, slices.Clone(s.loops)}
}

func (s *state) assume(condition *term.Term) {
	if !isFalse(term.Not(condition)) {
		s.facts = &fact{condition, s.facts, s.facts.len() + 1}
	}
}

func (s *state) status(o *object) status {
	if known, ok := s.objects[o]; ok {
		return known
	}
	return status{dead: term.Bool(o.site.Storage != icfg.Static)}
}

func (s *state) escape(v value) {
	for _, from := range v.referents {
		s.escapeObject(from.object)
	}
}

func (s *state) escapeObject(o *object) {
	if known, ok := s.objects[o]; ok {
		s.objects[o] = status{known.dead, true}
	}
}

func (s *state) killIf(o *object, condition *term.Term) {
	if known, ok := s.objects[o]; ok {
		s.objects[o] = status{term.Or(known.dead, condition), known.escaped}
	}
}

// join merges the states of paths that exclude each other. It takes them over.
func (a *analysis) join(states []*state) *state {
	for len(states) > 1 {
		// Those that parted last go first, so that their conditions cancel.
		best, deepest := 0, -1
		for i := range min(len(states)-1, 64) {
			if depth := sharedFacts(states[i].facts, states[i+1].facts).len(); depth >= deepest {
				best, deepest = i, depth
			}
		}
		states = slices.Replace(states, best, best+2, a.joinTwo(states[best], states[best+1]))
	}
	return states[0]
}

func sharedFacts(p, q *fact) *fact {
	for p != q {
		if p.len() < q.len() {
			p, q = q, p
		}
		p = p.before
	}
	return p
}

func factsSince(f, start *fact) *term.Term {
	all := term.Bool(true)
	for ; f != start; f = f.before {
		all = term.And(f.holds, all)
	}
	return all
}

func (a *analysis) joinTwo(s, t *state) *state {
	shared := sharedFacts(s.facts, t.facts)
	inS := factsSince(s.facts, shared)
	joined := &state{facts: shared, registers: map[icfg.Reg]value{}, objects: map[*object]status{}, passed: term.Ite(inS, s.passed, t.passed)}
	joined.assume(term.Or(inS, factsSince(t.facts, shared)))
	// A register that only one has written is not read before it is written again.
	for r, v := range s.registers {
		if w, ok := t.registers[r]; ok {
			joined.registers[r] = choose(inS, v, w)
		}
	}
	for _, side := range [...]*state{s, t} {
		for o := range side.objects {
			p, q := s.status(o), t.status(o)
			joined.objects[o] = status{term.Ite(inS, p.dead, q.dead), p.escaped || q.escaped}
		}
	}
	joined.cells = a.joinCells(inS, s, t)
	joined.loops = slices.DeleteFunc(s.loops, func(l *loop) bool { return !slices.Contains(t.loops, l) })
	return joined
}
