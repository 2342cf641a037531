package prove

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// state stands for all the runs that get to a point. It is a [semantics.Mergeable].
type state struct {
	*analysis
	semantics.Guard
	in        *invocation
	registers map[icfg.Reg]value // of in
	cells     []*cell            // which states share, and so do not change
	statuses  map[*object]status
	// repeatable are the calls of the library that would give the same result again.
	repeatable []*pureCall
	visits     visits
	breaches   breaches
	// passed is the condition that the claim's statement has run.
	passed *term.Term
	// isInStatement says that some of the runs have not left it since.
	isInStatement bool
	// entered are the loops whose heads every one of the runs has gone through.
	entered []*loop
}

// resultRegister holds the result in a state that has returned.
const resultRegister = icfg.NoReg

// status is what changes about an object. One that has none is static, or not yet allocated.
type status struct {
	dead *term.Term
	// released is the condition that it was seen to end, and not merely may have.
	released *term.Term
	// escaped says that a pointer to the object has been stored, or handed to code that
	// was not followed, or has lost its referent.
	escaped bool
	// prefix counts the bytes at its start that are surely initialised.
	prefix *term.Term
	// holdsInput says that the library has been given the object to fill: see noteInput.
	holdsInput bool
}

func (s *state) Clone() *state {
	c := *s
	c.registers, c.cells, c.statuses, c.entered = maps.Clone(s.registers), slices.Clone(s.cells), maps.Clone(s.statuses), slices.Clone(s.entered)
	return &c
}

func (s *state) Merge(own *term.Term, other *state) {
	s.cells, s.breaches = s.mergeCells(own, other), s.breaches.merge(own, other.breaches)
	s.repeatable = slices.DeleteFunc(slices.Clone(s.repeatable), func(c *pureCall) bool { return !slices.Contains(other.repeatable, c) })
	// A register that only one has written is not read before it is written again.
	for r, v := range s.registers {
		if w, ok := other.registers[r]; ok {
			s.registers[r] = choose(own, v, w)
		} else {
			delete(s.registers, r)
		}
	}
	merged := map[*object]status{}
	for _, side := range [...]*state{s, other} {
		for o := range side.statuses {
			p, q := s.status(o), other.status(o)
			if _, isDone := merged[o]; isDone || p == q {
				merged[o] = cmp.Or(merged[o], p)
				continue
			}
			merged[o] = status{
				dead: term.Ite(own, p.dead, q.dead), released: term.Ite(own, p.released, q.released), escaped: p.escaped || q.escaped,
				prefix: term.Ite(own, p.prefix, q.prefix), holdsInput: p.holdsInput && q.holdsInput,
			}
		}
	}
	s.statuses, s.passed = merged, term.Ite(own, s.passed, other.passed)
	s.visits = s.visits.merge(own, other.visits)
	s.isInStatement = s.isInStatement || other.isInStatement
	s.entered = slices.DeleteFunc(s.entered, func(l *loop) bool { return !slices.Contains(other.entered, l) })
}

// dropDeadRegisters keeps variables for a claim about leaks, since they hold what they point to.
func (s *state) dropDeadRegisters(info *functionInfo, n *icfg.Node) {
	keepsNamed := s.claim.Kind == semantics.Leak
	maps.DeleteFunc(s.registers, func(r icfg.Reg, _ value) bool {
		return !info.liveness().IsLive(n, r) && (!keepsNamed || n.Func.Regs[r].Name == "")
	})
}

// forbid obliges the proof to show that a condition holds in no run of s.
func (s *state) forbid(bad *term.Term) {
	if bad = term.And(bad, s.isOnRoute()); !semantics.IsFalse(bad) {
		s.obligations = append(s.obligations, obligation{s.Guard, bad, s.checked})
	}
}

// forbidIf obliges the proof, if something is so, to show that s has no runs.
func (s *state) forbidIf(isSo bool) { s.forbid(term.Bool(isSo)) }

// propose keeps a candidate only if it holds in every run of s.
func (s *state) propose(wrong map[candidateKey]bool, key candidateKey, holds *term.Term) {
	if bad := term.Not(holds); !wrong[key] && !semantics.IsFalse(bad) {
		s.candidates = append(s.candidates, candidate{wrong, key, obligation{guard: s.Guard, bad: bad}})
	}
}

func (s *state) status(o *object) status {
	if known, ok := s.statuses[o]; ok {
		return known
	}
	return status{dead: term.Bool(o.site.Storage != icfg.Static), released: term.Bool(false), prefix: s.word(0)}
}

func (s *state) create(o *object) value {
	s.variables++
	o.born = s.now()
	s.statuses[o] = status{dead: term.Bool(false), released: term.Bool(false), prefix: s.word(0)}
	return o.start()
}

func (s *state) escape(v value) {
	for _, r := range v.referents {
		s.escapeObject(r.object)
	}
}

func (s *state) escapeObject(o *object) {
	known := s.status(o)
	known.escaped = true
	s.statuses[o] = known
}

// hasEscaped reports whether a pointer of unknown provenance may write to o.
func (s *state) hasEscaped(o *object) bool {
	site := o.site
	switch {
	case site.ReadOnly && !site.Undefined:
		return false
	case s.status(o).escaped:
		return true
	}
	return site.Storage == icfg.Static && s.isShared(site)
}

// mayPointInto reports whether a value may lead to o where it has no referent.
func (s *state) mayPointInto(v value, o *object) bool {
	return v.unlisted && v.since >= o.born && s.hasEscaped(o)
}

func (s *state) killIf(o *object, condition *term.Term) {
	if known, ok := s.statuses[o]; ok {
		known.dead, known.released = term.Or(known.dead, condition), term.Or(known.released, condition)
		s.statuses[o] = known
	}
}

// mayKill is for a free through a pointer of unknown provenance.
func (s *state) mayKill(o *object) {
	if known, ok := s.statuses[o]; ok {
		known.dead = term.Or(known.dead, s.fresh(1))
		s.statuses[o] = known
	}
}

// endScope ends the lives of the chosen stack objects.
func (s *state) endScope(ends func(*object) bool) {
	for _, o := range s.objectsIn(icfg.Stack) {
		if ends(o) {
			s.killIf(o, term.Bool(true))
			s.cells = slices.DeleteFunc(s.cells, func(c *cell) bool { return c.pointer.isOnlyInto(o) })
		}
	}
}

// localObjects lists those on the stack and the heap.
func (s *state) localObjects() []*object {
	return slices.Concat(s.objectsIn(icfg.Stack), s.objectsIn(icfg.Heap))
}

// objectsIn lists those that have a status, in a fixed order, so that a proof repeats.
func (s *state) objectsIn(storage icfg.Storage) []*object {
	var all []*object
	for o := range s.statuses {
		if o.site.Storage == storage {
			all = append(all, o)
		}
	}
	slices.SortFunc(all, func(o, p *object) int { return o.number - p.number })
	return all
}
