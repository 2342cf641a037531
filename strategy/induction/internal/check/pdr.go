package check

// This file is property-directed reachability over bits (Bradley, "SAT-Based Model Checking without
// Unrolling", VMCAI 2011), as in Eén, Mishchenko and Brayton, "Efficient Implementation of Property
// Directed Reachability", FMCAD 2011.
//
// Frame i holds all the states that a run may be in after 1 to i steps. The start is in no frame: a
// cube is blocked only if the first step does not lead into it, which a solver of its own decides.

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// mostBits is the most that the state at a location may have.
const mostBits = 4096

// literal gives a value to one bit of a variable.
type literal struct {
	// The condition before a step, after a step from a loop's head, and after the first step.
	now, next, first *term.Term
	// blamed counts the lemmas that have it. Those that are seldom needed are dropped first.
	blamed int
}

// cube is a set of states at one location.
type cube struct {
	location int
	literals []*literal
}

// obligation is a cube from which some steps lead to a violation.
type obligation struct {
	cube
	level  int
	inputs map[uint64]uint64 // of the step from it
	next   *obligation       // nil if that step is the violation
}

type pdr struct {
	*solver
	loop, start    *unrolling
	entry, lifting *bitblast.Backend
	bits           [][][2]*literal // by variable, bit and value
	lemmas         [][]cube        // by the last frame in which they are known to hold
	frames         []*term.Term    // their negations, likewise
	failed         bool            // some query had no answer
}

// PDR looks for an inductive invariant that is a conjunction of clauses over the bits of the state.
func (p *Problem) PDR() {
	if len(p.Locations) == 1 || p.hasFloat || p.hasProducts {
		return
	}
	r := &pdr{solver: p.newSolver(), loop: p.fromAnywhere(), start: p.fromStart(), entry: bitblast.New(), lifting: bitblast.New()}
	r.loop.extend()
	r.start.extend()
	if !r.makeLiterals() {
		return
	}
	r.lemmas, r.frames = make([][]cube, 2), []*term.Term{never, always}
	for open := p.open(); len(open) > 0 && p.MayProve() && !r.failed; open = p.stillOpen(open) {
		top, bad := len(r.frames)-1, violates(r.loop.steps, open)
		if answer := r.ask(r.exact, append(r.frame(top), bad)); answer.Status == solve.Sat {
			r.block(r.predecessor(answer.Model, bad, top, nil))
			continue
		}
		r.lemmas, r.frames = append(r.lemmas, nil), append(r.frames, always)
		if r.propagate() && !r.failed && p.awaitBase(open, 1) {
			p.prove(open, "PDR")
		}
	}
}

func (r *pdr) ask(backend *bitblast.Backend, constraints []*term.Term) solve.Answer {
	answer := r.run(backend, constraints, unlimited)
	r.failed = r.failed || answer.Status == solve.Unknown
	return answer
}

func (r *pdr) makeLiterals() bool {
	r.bits = make([][][2]*literal, len(r.Vars))
	count := 0
	for v := range r.Vars {
		if !r.matters(v) {
			continue
		}
		now := r.variable(0, v)
		next, first := cmp.Or(r.loop.state[v], now), cmp.Or(r.start.state[v], now)
		if count += int(now.Width()); count > mostBits*len(r.Locations) {
			return false
		}
		for bit := range now.Width() {
			set := &literal{now: term.Extract(now, bit, 1), next: term.Extract(next, bit, 1), first: term.Extract(first, bit, 1)}
			unset := &literal{now: term.Not(set.now), next: term.Not(set.next), first: term.Not(set.first)}
			r.bits[v] = append(r.bits[v], [2]*literal{unset, set})
		}
	}
	return true
}

// frame returns the constraints of a frame, those that change least first.
func (r *pdr) frame(level int) []*term.Term {
	all := []*term.Term{r.loop.steps[0].given}
	for _, f := range slices.Backward(r.frames[level:]) {
		all = append(all, f)
	}
	return all
}

func (r *pdr) isAt(location int) *term.Term { return r.loop.steps[0].before[r.Locations[location].At] }

// outside returns the condition that the state before a step is not in c.
func (r *pdr) outside(c cube) *term.Term {
	all := r.isAt(c.location)
	for _, l := range c.literals {
		all = term.And(all, l.now)
	}
	r.Spend(termWork * int64(len(c.literals)))
	return term.Not(all)
}

// leadsInto returns the constraints that a step from a loop's head leads into c.
func (r *pdr) leadsInto(c cube) []*term.Term {
	all := []*term.Term{r.loop.state[r.Locations[c.location].At]}
	for _, l := range c.literals {
		all = append(all, l.next)
	}
	return all
}

// isBlocked reports whether neither the first step nor one from the frame before level, outside c,
// leads into c. If so it returns a cube around c of which that is true too. If not, it returns a
// model, and whether that is of the first step.
func (r *pdr) isBlocked(c cube, level int) (wider cube, blocked bool, model map[uint64]uint64, isFirst bool) {
	needed := make([]bool, len(c.literals))
	refutes := func(backend *bitblast.Backend, constraints []*term.Term) bool {
		answer := r.ask(backend, constraints)
		for _, i := range answer.Core {
			if i -= len(constraints) - len(needed); i >= 0 {
				needed[i] = true
			}
		}
		model = answer.Model
		return answer.Status == solve.Unsat
	}
	first := []*term.Term{r.start.state[r.Locations[c.location].At]}
	for _, l := range c.literals {
		first = append(first, l.first)
	}
	if !refutes(r.entry, first) {
		return c, false, model, true
	}
	if level > 1 && !refutes(r.exact, slices.Concat(r.frame(level-1), []*term.Term{r.outside(c)}, r.leadsInto(c))) {
		return c, false, model, false
	}
	wider.location = c.location
	for i, l := range c.literals {
		if needed[i] {
			wider.literals = append(wider.literals, l)
		}
	}
	return wider, true, nil, false
}

// predecessor returns the state of a model, widened to those in which its inputs also bring about goal.
func (r *pdr) predecessor(values map[uint64]uint64, goal *term.Term, level int, next *obligation) *obligation {
	m := r.newModel(solve.Answer{Model: values}, false)
	o := &obligation{level: level, inputs: values, next: next}
	for o.location = 1; !m.holds(r.isAt(o.location)); {
		o.location++
	}
	constraints := []*term.Term{term.Not(goal), r.isAt(o.location)}
	var state []*literal
	for v, bits := range r.bits {
		role := r.Vars[v].Role
		if role == system.State && !slices.Contains(r.Locations[o.location].Vars, v) {
			continue
		}
		for bit, both := range bits {
			if l := both[values[r.id(0, v)]>>bit&1]; role == system.Free {
				constraints = append(constraints, l.now)
			} else {
				state = append(state, l)
			}
		}
	}
	slices.SortStableFunc(state, func(a, b *literal) int { return b.blamed - a.blamed })
	for _, l := range state {
		constraints = append(constraints, l.now)
	}
	answer := r.ask(r.lifting, constraints)
	if answer.Status != solve.Unsat {
		o.literals = state
	}
	for _, i := range answer.Core {
		if i -= len(constraints) - len(state); i >= 0 {
			o.literals = append(o.literals, state[i])
		}
	}
	return o
}

// block strengthens the frames until they exclude a cube, or else refutes a property.
func (r *pdr) block(root *obligation) {
	for pending := []*obligation{root}; len(pending) > 0 && !r.failed && r.MayProve(); {
		// The newest of those at the lowest level is last.
		slices.SortStableFunc(pending, func(a, b *obligation) int { return b.level - a.level })
		o := pending[len(pending)-1]
		level, isKnown := r.subsumed(o)
		if !isKnown {
			wider, blocked, model, isFirst := r.isBlocked(o.cube, o.level)
			switch {
			case r.failed:
				return
			case isFirst:
				r.failed = !r.refute(r.trace(model, o))
				return
			case !blocked:
				goal := always
				for _, c := range r.leadsInto(o.cube) {
					goal = term.And(goal, c)
				}
				pending = append(pending, r.predecessor(model, goal, o.level-1, o))
				continue
			}
			level = r.learn(r.generalise(wider, o.level), o.level)
		}
		if o.level = level + 1; o.level >= len(r.frames) {
			pending = pending[:len(pending)-1]
		}
	}
}

// subsumed returns the last frame in which a lemma excludes o already, if one does at its level.
func (r *pdr) subsumed(o *obligation) (level int, ok bool) {
	for level = len(r.lemmas) - 1; level >= o.level; level-- {
		r.Spend(int64(len(r.lemmas[level]) * len(o.literals)))
		if slices.ContainsFunc(r.lemmas[level], func(c cube) bool { return c.includes(o.cube) }) {
			return level, true
		}
	}
	return 0, false
}

func (c cube) includes(other cube) bool {
	return c.location == other.location && len(c.literals) <= len(other.literals) &&
		!slices.ContainsFunc(c.literals, func(l *literal) bool { return !slices.Contains(other.literals, l) })
}

// generalise drops the literals of a blocked cube that it can do without.
func (r *pdr) generalise(c cube, level int) cube {
	const mostFailures = 8 // in a row
	failures := 0
	for _, l := range slices.Backward(slices.Clone(c.literals)) {
		i := slices.Index(c.literals, l)
		if i < 0 || failures == mostFailures {
			continue
		}
		failures++
		if wider, blocked, _, _ := r.isBlocked(cube{c.location, slices.Delete(slices.Clone(c.literals), i, i+1)}, level); blocked {
			c, failures = wider, 0
		}
	}
	return c
}

// learn excludes a blocked cube from as many frames as it can, and returns the last.
func (r *pdr) learn(c cube, level int) int {
	for ; level < len(r.frames)-1; level++ {
		wider, blocked, _, _ := r.isBlocked(c, level+1)
		if !blocked {
			break
		}
		c = wider
	}
	for _, l := range c.literals {
		l.blamed++
	}
	r.add(c, level)
	return level
}

func (r *pdr) add(c cube, level int) {
	for i := range r.lemmas[:level+1] {
		r.Spend(int64(len(r.lemmas[i]) * len(c.literals)))
		r.lemmas[i] = slices.DeleteFunc(r.lemmas[i], c.includes)
	}
	r.lemmas[level], r.frames[level] = append(r.lemmas[level], c), term.And(r.frames[level], r.outside(c))
}

// propagate moves each lemma that it can to the next frame. It reports whether two frames are then
// the same, and so an inductive invariant.
func (r *pdr) propagate() bool {
	for level := 1; level < len(r.frames)-1; level++ {
		for _, c := range slices.Clone(r.lemmas[level]) {
			if wider, blocked, _, _ := r.isBlocked(c, level+1); blocked {
				r.add(wider, level+1)
			}
		}
		if len(r.lemmas[level]) == 0 {
			return true
		}
		r.frames[level] = always
		for _, c := range r.lemmas[level] {
			r.frames[level] = term.And(r.frames[level], r.outside(c))
		}
	}
	return false
}

func (r *pdr) trace(first map[uint64]uint64, o *obligation) system.Trace {
	steps := []map[uint64]uint64{first}
	for ; o != nil; o = o.next {
		steps = append(steps, o.inputs)
	}
	return system.Trace{Steps: len(steps), Value: func(step, v int) uint64 { return steps[step][r.id(0, v)] }}
}
