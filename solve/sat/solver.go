package sat

import "context"

// Status is the outcome of a query.
type Status uint8

// The outcomes.
const (
	Unknown Status = iota // the budget ran out, or the context ended
	Sat
	Unsat
)

func (s Status) String() string { return [...]string{"unknown", "sat", "unsat"}[s] }

// The prices of the steps that are counted, in units of roughly 10 ns.
const (
	workLookup   = 2
	workNewNode  = 8
	workConnect  = 3
	workDecision = 3
	workConflict = 30
	workPerPoll  = 1 << 14 // between two looks at the context
)

// state is the assignment of a node, beyond its value.
type state struct {
	reason reason
	level  int32 // 0 for what holds under any assumptions
	phase  value // the last value of the positive literal
	target value // its value in the assignment that a stable search steers towards
	fixed  value // the value that the circuit alone forces, if one was learnt
	mark   mark
}

// level is where a decision or an assumption begins.
type level struct {
	trail int
	input int // the inputs before this one were assigned earlier
}

// Solver is a circuit and what has been learnt about it. It is not safe for
// concurrent use.
type Solver struct {
	rules *rules
	slots []slot

	gates   []gate   // by node
	states  []state  // by node
	scores  []score  // by node
	values  []value  // by literal
	watchOf []uint32 // by literal: an index into clauses.watches, or 0

	// Assumption i is made at level i+1, so len(frames) is the root level, above
	// which decisions are made and below which a search never jumps back.
	frames []frame
	cone   []node // the connected nodes, operands first
	inputs []Lit  // the inputs among them

	trail      []Lit
	levels     []level // those above 0
	propagated int     // how much of the trail has been propagated
	conflict   []Lit   // the false literals of the last conflict
	core       []int
	paused     bool // the last search stopped between two decisions

	clauses  clauses
	order    order
	analysis analysis
	restarts restarts
	stack    []node

	work, limit, nextPoll int64
	// chainWork is how far conflicts with no decision between them may go past a limit.
	chainWork int64
}

// New returns a solver with an empty circuit.
func New() *Solver {
	s := &Solver{rules: gateRules(), slots: make([]slot, 512), clauses: newClauses(), order: order{increment: 1}, chainWork: 1 << 20}
	s.addNode(gate{})
	s.values[False], s.values[True] = isFalse, isTrue
	s.work = 0
	return s
}

// Work returns the work done so far, building gates included. One unit takes
// roughly 10 ns.
func (s *Solver) Work() int64 { return s.work }

// ConeSize returns the number of inputs and gates that the last query connected.
func (s *Solver) ConeSize() int { return len(s.cone) }

// Solve reports whether all the assumptions can be true at once. It answers
// Unknown soon after it has done budget units of work, or ctx has ended. If it is then
// asked the same again, it goes on from where it was.
func (s *Solver) Solve(ctx context.Context, assumptions []Lit, budget int64) Status {
	s.limit = s.work + min(budget, 1<<62)
	s.nextPoll = s.work
	s.core = s.core[:0]
	shared := 0
	for shared < min(len(assumptions), len(s.frames)) && s.frames[shared].assumption == assumptions[shared] {
		shared++
	}
	if s.paused && shared == len(assumptions) && shared == len(s.frames) {
		return s.search(ctx)
	}
	s.paused = false
	s.restarts.begin()
	s.order.clear(s.scores)
	s.retract(shared)
	for _, a := range assumptions[shared:] {
		if s.exhausted(ctx) {
			return Unknown
		}
		if !s.assume(a) {
			s.retract(len(s.frames) - 1)
			return Unsat
		}
	}
	return s.search(ctx)
}

// Value returns the value of l after Solve has answered Sat. It is meaningful
// for the query's cone and for inputs; an input outside the cone, which may
// take either value, is false.
func (s *Solver) Value(l Lit) bool {
	if s.values[l] == outside {
		return l.sign() != 0
	}
	return s.values[l] == isTrue
}

// Inputs returns the inputs in the cone after Solve has answered Sat. The slice
// belongs to the solver, and is valid until the next query.
func (s *Solver) Inputs() []Lit { return s.inputs }

// Core returns, after Solve has answered Unsat, the ascending indices of
// assumptions that cannot all be true. It need not be minimal. The slice
// belongs to the solver, and is valid until the next query.
func (s *Solver) Core() []int { return s.core }

func (s *Solver) exhausted(ctx context.Context) bool {
	if s.work >= s.nextPoll {
		s.nextPoll = s.work + workPerPoll
		if ctx.Err() != nil {
			return true
		}
	}
	return s.work >= s.limit
}

func (s *Solver) search(ctx context.Context) Status {
	root := len(s.frames)
	s.paused = false
	for polled := s.work; ; {
		if !s.propagate() {
			if len(s.levels) == root {
				s.findCore()
				s.retract(root - 1)
				return Unsat
			}
			s.learn()
			// A learnt clause may lead straight to the next conflict, for minutes on end.
			// Leaving in the middle of that costs the last assumption.
			if s.work-polled > s.chainWork && s.exhausted(ctx) {
				s.retract(root - 1)
				return Unknown
			}
			continue
		}
		polled = s.work
		// Nothing is left to propagate here, so the next query may build on the
		// assumptions whichever way this one ends.
		switch {
		case len(s.trail) == len(s.cone):
			return Sat
		case s.exhausted(ctx):
			s.paused = true
			return Unknown
		case s.clauses.isFull():
			s.backtrack(root)
			s.reduce()
		case s.restarts.restartDue():
			s.restart()
		}
		s.work += workDecision
		s.openLevel()
		s.assign(s.nextDecision(), reason{})
	}
}

func (s *Solver) openLevel() {
	if len(s.order.heap) == 0 {
		s.skipAssignedInputs()
	}
	s.levels = append(s.levels, level{len(s.trail), s.order.nextInput})
}

func (s *Solver) assign(l Lit, why reason) {
	s.values[l], s.values[l.Not()] = isTrue, isFalse
	st := &s.states[l.node()]
	st.reason, st.level = why, int32(len(s.levels))
	s.trail = append(s.trail, l)
}

// backtrack undoes every level above the given one.
func (s *Solver) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	start := s.levels[level].trail
	s.order.nextInput = s.levels[level].input
	for _, l := range s.trail[start:] {
		s.values[l], s.values[l.Not()] = unset, unset
		s.states[l.node()].phase = isTrue + value(l.sign())
	}
	s.order.restore(s.scores, s.trail[start:])
	s.work += int64(len(s.trail)-start) / 2
	s.trail, s.levels, s.propagated = s.trail[:start], s.levels[:level], start
}
