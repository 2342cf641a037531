package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// Concolic execution, as in DART (Godefroid, Klarlund and Sen, 2005). The inputs are symbolic,
// and the path's model is the sample, so that the run takes the sample's way at each decision
// and never forks. What would make queries costly is given its concrete value, often with no
// constraint. That may make an answer wrong, which is harmless: every answer is run.

// The limits of a followed run.
const (
	// passingBudget is for the queries that the machine itself asks.
	passingBudget = 100_000
	// A term of the user's with more distinct operations is replaced by its value. Counting them
	// takes time, so only one in so many suspects is measured.
	largestFollowedTerm, measuredPeriod = 1000, 32
	// An offset stays symbolic for a read among so many elements, if it has so few operations.
	followedElements, largestFollowedOffset = 256, 48
	// decisionCost is the work of a decision beside that of its query.
	decisionCost = 60
)

func (p *sampler) Follow(sample *samples.Sample, start, end int, work int64, visit func(samples.Decision)) (ended bool) {
	if p.follower == nil {
		p.follower = newFollower(p)
	}
	f, x := p.follower, p.x
	f.visit, f.deadline, f.repaired = visit, x.Work()+work, false
	f.bindings.reset(sample)
	f.window = [2]int{start, end}
	x.Solver().SetBudget(passingBudget)
	s := f.begin(sample)
	for s.status == queued && !f.isQuantumOver() {
		f.advance(s, quantum)
	}
	ended = s.status != queued
	f.end(s, Retired)
	x.machine.instructions, x.machine.effort = x.machine.instructions+f.instructions, x.machine.effort+f.effort
	f.instructions, f.effort = 0, 0
	return ended
}

// follower is a machine that follows samples.
type follower struct {
	machine
	sampler  *sampler
	bindings bindings
	visit    func(samples.Decision)
	window   [2]int // of Sample.Stdin
	deadline int64  // in Search.Work
	// repaired says that the model has left the sample, to satisfy an assumption.
	repaired bool
	suspects int // terms that may be too large
}

func newFollower(p *sampler) *follower {
	options := p.x.Options()
	f := &follower{sampler: p}
	f.init(p.x.Engine(), &options.Semantics)
	f.inputs, f.loopBound, f.sampling = &options.Inputs, options.LoopBound, true
	f.supervisor, f.brancher, f.follower = followerControl{f}, followerControl{f}, f
	f.bindings.feed.inputs = f.inputs
	f.bindings.hasUnknowns = options.Entry != nil || options.MallocMayFail || options.CallsMayFail || options.HavocExternals || len(options.Functions) > 0
	return f
}

func (f *follower) begin(sample *samples.Sample) *State {
	r, s := f.sampler.runner, &State{}
	if r.canResume(sample) {
		f.restore(s, r.snapshot)
	} else {
		r.reset(sample)
		if s = r.begin(r.driver, f.inputs); s.status == ended {
			return s
		}
		// The values that the prologue has read stay concrete.
		f.bindings.feed.valuesRead, f.bound, s.traced = r.feed.valuesRead, nil, false
	}
	for _, c := range sample.Choices {
		s.path = s.path.Preferring(c.Variable, c.Value)
	}
	return s
}

func (f *follower) isQuantumOver() bool {
	x := f.sampler.x
	return x.Work()+f.work() > f.deadline || x.scheduler.run.stopped.Load()
}

func (f *follower) end(s *State, _ Ending) {
	if s.status == ended {
		return
	}
	if f.repaired {
		f.tell(samples.Decision{Place: placeOf(s), Other: 1, Byte: -1, Untaken: true, Solve: func(int64) *samples.Sample { return f.bindings.sampleFor(s.path, nil) }})
	}
	f.recycle(s)
}

func (f *follower) tell(d samples.Decision) {
	x := f.sampler.x
	before := x.Work()
	f.visit(d)
	f.deadline += x.Work() - before
	f.effort += decisionCost
	x.Solver().SetBudget(passingBudget)
}

func placeOf(s *State) uint64 {
	const calls = 2 // of the user's
	place, left := uint64(s.top.at.ID), calls
	for f := s.top.caller; f != nil && left > 0; f = f.caller {
		if !isLibrary(f.at.Func) {
			place, left = memory.Derive(place, uint64(f.at.ID), 0), left-1
		}
	}
	return place
}

// offer tells of a way that s would take, at a decision on a term, if other held.
func (f *follower) offer(s *State, d samples.Decision, on *term.Term, other func() *term.Term) {
	x := f.sampler.x
	d.Place, d.Byte = placeOf(s), f.bindings.stdinOffset(on.SoleVar())
	d.Solve = func(budget int64) *samples.Sample {
		cond := other()
		x.Solver().SetBudget(budget)
		side := x.Solver().Assume(x.Context(), s.path, cond)
		switch {
		case side.Status == solve.Sat:
			x.Charge(int64(len(f.bindings.all)) * slowCost / 4)
			return f.bindings.sampleFor(side.Path, nil)
		case d.Untaken && side.Status == solve.Unsat && s.top.at.Kind == icfg.Branch:
			return f.solveAlone(s, cond)
		}
		return nil
	}
	f.tell(d)
}

// solveAlone leaves out the path, which may be narrower than the branch needs. This is the
// optimistic solving of QSYM (Yun et al., 2018).
func (f *follower) solveAlone(s *State, cond *term.Term) *samples.Sample {
	x, vars := f.sampler.x, term.Vars(cond)
	var alone *solve.Path
	for _, v := range vars {
		alone = alone.Preferring(v, s.path.Eval(v))
	}
	if side := x.Solver().Assume(x.Context(), alone, cond); side.Status == solve.Sat {
		return f.bindings.sampleFor(side.Path, vars)
	}
	return nil
}

// isUntaken reports whether no sample has gone from the node of s to next, and something that is
// looked for may lie that way.
func (f *follower) isUntaken(s *State, next *icfg.Node) bool {
	n, x := s.top.at, f.sampler.x
	if f.sampler.isTaken(n, next, 0) {
		return false
	}
	s.top.at = next
	hopeless := x.IsHopeless(s)
	s.top.at = n
	return !hopeless
}

// constrain adds to the path of s what holds in its model.
func (f *follower) constrain(s *State, cond *term.Term) {
	x := f.sampler.x
	if side := x.Solver().Assume(x.Context(), s.path, cond); side.Status == solve.Sat {
		s.path = side.Path
	}
}

// valueOf returns the value of t in the sample, and charges for that and for a look at its bounds.
func (f *follower) valueOf(s *State, t *term.Term) uint64 {
	const lookedUp, lookUpCost, evaluated = 128, 4, 4096
	f.effort += int64(lookUpCost*min(t.Size(), lookedUp) + min(t.Size(), evaluated))
	return s.path.Eval(t)
}

// isOpen is false if it is cheap to see that the path decides cond.
func isOpen(path *solve.Path, cond *term.Term) bool {
	_, fixed := path.Fixed(cond)
	return !fixed
}

// decide follows the model at a condition.
func (f *follower) decide(s *State, cond *term.Term) (holds bool) {
	n, d := s.top.at, samples.Decision{Taken: 0, Other: 1}
	if holds = f.valueOf(s, cond) != 0; !holds {
		cond, d.Taken, d.Other = term.Not(cond), 1, 0
	}
	if isOpen(s.path, cond) {
		d.Untaken = n.Kind == icfg.Branch && f.isUntaken(s, n.Succs[d.Other])
		f.offer(s, d, cond, func() *term.Term { return term.Not(cond) })
		f.constrain(s, cond)
	}
	return holds
}

// switchOn follows the model at a Switch, and returns the successor that it takes.
func (f *follower) switchOn(s *State, n *icfg.Node, on *term.Term, arms []arm) *icfg.Node {
	taken := successorFor(n, f.valueOf(s, on))
	d := samples.Decision{Taken: int(f.sampler.corpus.edges.between(n, taken))}
	for i, next := range n.Succs {
		if next != taken && (i == 0 || arms[i].cond != nil) {
			d.Other, d.Untaken = int(f.sampler.corpus.edges.between(n, next)), f.isUntaken(s, next)
			f.offer(s, d, on, func() *term.Term { return conditionFor(n, arms, next) })
		}
	}
	f.constrain(s, conditionFor(n, arms, taken))
	return taken
}

// violates offers the other side of an obligation that the sample meets, and reports whether
// the sample does not.
func (f *follower) violates(s *State, o semantics.Obligation) bool {
	if violated := f.valueOf(s, o.Cond) != 0; violated || !isOpen(s.path, o.Cond) {
		return violated
	}
	if f.sampler.x.Wants(FaultKind(o.Kind), s.UserNode()) {
		const faulty = -1
		f.offer(s, samples.Decision{Other: faulty, Untaken: true}, o.Cond, func() *term.Term { return o.Cond })
	}
	if !FaultKind(o.Kind).IsOptional() {
		f.constrain(s, term.Not(o.Cond))
	}
	return false
}

// pins reports whether an access among count elements should take its offset from the model.
// A simple offset is then constrained to that, and a hash is not.
func (f *follower) pins(s *State, offset *term.Term, count uint64, kind AccessKind) bool {
	value, small := f.valueOf(s, offset), offset.Size() <= largestFollowedOffset
	if small && (count <= fewElements || kind == Reads && count <= followedElements) {
		return false
	}
	if small && offset.SoleVar() != nil {
		f.decide(s, term.Eq(offset, term.Const(offset.Width(), value)))
	}
	return true
}

// limited replaces a number by its value if its term has grown too large.
func (f *follower) limited(s *State, v memory.Value, width uint8) memory.Value {
	if v.IsPlain() || !v.IsNumber() || s.top.at.Func.Model || v.Term(width).Size() <= largestFollowedTerm {
		return v
	}
	if f.suspects++; f.suspects%measuredPeriod != 0 {
		return v
	}
	t, parts := v.Term(width), map[*term.Term]bool{}
	term.Walk(t, func(part *term.Term) bool { return parts[part] }, func(part *term.Term) { parts[part] = true })
	if f.effort += slowCost * int64(len(parts)); len(parts) <= largestFollowedTerm {
		return v
	}
	return memory.Number(s.path.Eval(t))
}
