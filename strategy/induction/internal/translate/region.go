package translate

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// region is all that may happen in one step from a location. Its conditions take for granted
// that the run is at that location.
type region struct {
	*translator
	from        *location
	firstValues map[int]*value
	// inherited has the rigid terms with which the step begins.
	inherited map[*term.Term]bool

	// histories are those of the untracked objects, and consulted counts the updates that one read has looked at.
	histories map[*object]history
	consulted int

	// The node that is being translated.
	context *context
	node    *icfg.Node

	edges  []*edge
	events []occurrence
	reads  []read
	// wild is the condition that an access faults at a pointer that is not null, or that the object of a
	// number is asked for. If the program has computed that from some address, it may well lie in another object.
	wild     *term.Term
	omission string
	// foundCut says that a loop was unrolled in vain, so that another pass does better.
	foundCut bool
	probing
}

// edge holds the runs that go on to a loop's head.
type edge struct {
	context *context
	head    *icfg.Node
	states  []*machine
	// Once the region is done:
	state *machine
	to    *location
}

type occurrence struct {
	event system.Event
	when  *term.Term
}

type read struct {
	when  *term.Term
	parts []*term.Term
}

// role returns that of the variables which the step chooses.
func (r *region) role() system.Role {
	if r.from.head == nil {
		return system.Rigid
	}
	return system.Free
}

func (r *region) unknown(width uint8) *term.Term { return r.newVar(width, r.role(), false) }

func (t *translator) translateRegion(l *location) *region {
	r := &region{translator: t, from: l, firstValues: map[int]*value{}, inherited: map[*term.Term]bool{}, histories: map[*object]history{}, wild: never}
	m := r.stateAt(l)
	if l.head == nil {
		r.run(t.root, t.root.function.Entry(), m, false)
	} else {
		m = r.run(l.context, l.head, m, true)
		for c := l.context; m != nil && c.caller != nil; c = c.caller {
			m = r.run(c.caller, c.call.Succs[0], m, false)
		}
	}
	for _, e := range r.edges {
		e.state = semantics.Join[*value](e.states)
	}
	return r
}

// invocation is one pass over the nodes of a function.
type invocation struct {
	*region
	c        *context
	waiting  map[int][]*machine // by place
	returned []*machine
	// resumed is the head at which the step begins, until it has run.
	resumed *icfg.Node
	// farthest is the greatest place that a constant condition has kept a run from, in this turn
	// of the innermost loop, and nearest the least.
	nearest, farthest int
}

// run follows m from a node to the end of its function. It returns the runs that get there, or nil.
func (r *region) run(c *context, first *icfg.Node, m *machine, resumes bool) *machine {
	v := &invocation{region: r, c: c, waiting: map[int][]*machine{c.code.place[first.Index]: {m}}}
	if resumes {
		v.resumed = first
	}
	v.sweep(0, len(c.code.order))
	if len(v.returned) == 0 {
		return nil
	}
	return semantics.Join[*value](v.returned)
}

func (v *invocation) sweep(first, end int) {
	for at := first; at < end && len(v.waiting) > 0 && !v.isTooLarge(); {
		if loopEnd := v.c.code.end[at]; loopEnd > 0 {
			v.loop(at, loopEnd)
			at = loopEnd
		} else {
			v.visit(at)
			at++
		}
	}
}

// loop unrolls a loop for as long as a constant condition is what keeps the runs in it, and
// otherwise makes its head a location.
func (v *invocation) loop(at, end int) {
	head, start, waited := v.c.code.order[at], v.steps, v.countWaiting()
	nearest, farthest := v.nearest, v.farthest
	for turn := 1; !v.isTooLarge(); turn++ {
		if v.c.cuts[head] && head != v.resumed {
			v.stopAt(at)
		} else if head == v.resumed {
			v.resumed = nil
		}
		v.nearest, v.farthest = at, at
		fromHead := len(v.waiting[at]) > 0
		v.visit(at)
		v.sweep(at+1, end)
		nearest, farthest = min(nearest, v.nearest), max(farthest, v.farthest)
		if len(v.waiting[at]) == 0 {
			if !head.Func.Model {
				v.result.MostTurns = max(v.result.MostTurns, turn)
			}
			break
		}
		isCounted := v.nearest < at || v.farthest >= end
		isLong := v.steps-start > MostUnrolled || v.countWaiting()-waited > mostExits || turn == v.Turns && !head.Func.Model
		if fromHead && !v.c.cuts[head] && (!isCounted || isLong) {
			v.c.cuts[head], v.foundCut = true, true
		}
	}
	v.nearest, v.farthest = nearest, farthest
}

func (v *invocation) countWaiting() (states int) {
	for _, some := range v.waiting {
		states += len(some)
	}
	return states
}

// stopAt ends the step for the runs at the head of a loop.
func (v *invocation) stopAt(at int) {
	states, head := v.waiting[at], v.c.code.order[at]
	delete(v.waiting, at)
	v.isPartial = v.isPartial || len(states) > 0
	if v.context, v.node = v.c, head; len(states) == 0 || !v.Matters(v.stack) {
		return
	}
	i := slices.IndexFunc(v.edges, func(e *edge) bool { return e.context == v.c && e.head == head })
	if i < 0 {
		i, v.edges = len(v.edges), append(v.edges, &edge{context: v.c, head: head})
	}
	v.edges[i].states = append(v.edges[i].states, states...)
}

// visit runs the node at a place, if any run has come to it.
func (v *invocation) visit(at int) {
	states, n := v.waiting[at], v.c.code.order[at]
	if len(states) == 0 {
		return
	}
	delete(v.waiting, at)
	v.context, v.node = v.c, n
	v.count(1)
	m := semantics.Join[*value](states)
	if e := (system.Event{Node: n}); v.Wants(e) {
		m.happens(e, always)
	}
	operands := semantics.Operands[*value](m, n)
	if n.Kind == icfg.Switch {
		operands[0] = number(m.expose(operands[0]))
	}
	m.check(n, operands)
	switch {
	case m.hasEnded():
	case n.Kind == icfg.Return:
		m.leave(operands)
		v.returned = append(v.returned, m)
	case n.Kind == icfg.Intrinsic && m.shortcut(n, operands):
		v.pass(m, n, n.Succs[0])
	default:
		v.branch(m, n, semantics.Step[*value](m, n, operands))
	}
}

func (v *invocation) branch(m *machine, n *icfg.Node, transfer semantics.Transfer) {
	if transfer.Stops() {
		return
	}
	if v.isProbe && n.Kind == icfg.Branch {
		v.tests = append(v.tests, transfer.Condition(0))
	}
	isSettled := false // an earlier successor has taken every run
	for i, next := range n.Succs {
		condition, taken := transfer.Condition(i), m
		if isSettled || semantics.IsFalse(condition) {
			place := v.c.code.place[next.Index]
			v.nearest, v.farthest = min(v.nearest, place), max(v.farthest, place)
			continue
		}
		if isSettled = isAlways(condition); i < len(n.Succs)-1 && !isSettled {
			taken = m.Clone()
		}
		taken.Assume(condition)
		v.pass(taken, n, next)
	}
}

func (v *invocation) pass(m *machine, from, to *icfg.Node) {
	if !v.c.code.isOrdered(from, to) {
		m.omit("a jump into a loop")
	}
	if at := v.c.code.place[to.Index]; !m.hasEnded() {
		v.waiting[at] = append(v.waiting[at], m)
	}
}
