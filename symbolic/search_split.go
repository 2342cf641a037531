package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// These are the methods by which package merge takes a state past many nodes at once.

// OnBranching has hook told whenever a state is about to execute a Branch or a Switch on a symbolic
// number, unless it is auxiliary, traced or intercepted. The hook may take the node over by Split,
// and reports whether it has.
func (x friendSearch) OnBranching(hook func(s *State) bool) {
	x.machine.hooks.branching = append(x.machine.hooks.branching, hook)
}

// isUnobserved reports whether no hook is told of the single nodes that s runs.
func (s *State) isUnobserved() bool { return !s.traced && !s.intercepted }

// MayPass reports whether s may be taken past n by an extension that applies its effect and rules
// out the faults that end a run. That is not so at an open target or a watched node, nor where the
// engine checks for more, makes up a value or notes a new premise.
func (x friendSearch) MayPass(s *State, n *icfg.Node) bool {
	in := x.machine.instruction(n)
	traps := in.Traps &^ bytecode.TrapUncovered
	if traps == bytecode.TrapTarget && !x.verdicts.isTarget(n) {
		traps = 0
	}
	switch in.Unfused().Fast {
	case bytecode.OpSlow, bytecode.OpChecked, bytecode.OpLoadUnstable:
		return false
	case bytecode.OpPremise:
		return traps == 0 && s.premises.Has(semantics.PremiseAt(n))
	}
	return traps == 0
}

// MakesName reports whether n makes an invocation, an object or an unknown value. Each is named by
// how often n has run in its frame.
func (x friendSearch) MakesName(n *icfg.Node) bool {
	code := x.machine.engine.code
	return code.Layout(n.Func).MakesName(code, n)
}

// SharesName reports whether the runs of n count towards the names of what other nodes make, as
// they do in a function that has many such nodes in loops. Otherwise they name only what n makes.
func (x friendSearch) SharesName(n *icfg.Node) bool {
	layout := x.machine.engine.code.Layout(n.Func)
	return layout.SharesCounters && layout.Counters[n.Index] != bytecode.None
}

// Peek reads size bytes through p in the memory of s. It fails unless, whatever the path condition,
// that is no fault and needs no fork or approximation.
func (x friendSearch) Peek(s *State, p memory.Value, size uint64) (v memory.Value, ok bool) {
	m := &x.machine
	m.bind(s)
	if v, ok := m.mmu.Load(p, 0, size); ok {
		return v, true
	}
	o := p.Object()
	if o == nil {
		return v, false
	}
	offset := p.Term(m.pointerWidth())
	low, high := term.Range(offset)
	if !m.mmu.CanRead(o.Start().WithBits(high), size) || s.heap.IsUnknown(o) {
		return v, false
	}
	at := memory.Span{Low: low, Count: 1}
	if low != high {
		at = strided(offset, low, high, term.Range, m.eval(s, offset))
	}
	if at.Count > readWindow {
		return v, false
	}
	v = m.readElement(s, o, at, size)
	return v, m.mmu.TakeExposure() == nil
}

// Cover says that s passes nodes on the inputs for which cond holds. If the solver soon finds
// such an input, they count as covered.
func (x friendSearch) Cover(s *State, cond *term.Term, nodes ...*icfg.Node) {
	const mostWork = 100_000
	c, whole := &x.scheduler, s.path
	budget := c.solver.Budget()
	c.solver.SetBudget(min(budget, mostWork))
	side := c.narrowed(whole, cond)
	c.solver.SetBudget(budget)
	if side.Status != solve.Sat {
		return
	}
	s.path = side.Path
	for _, n := range nodes {
		if in := x.machine.instruction(n); in.Traps&bytecode.TrapUncovered != 0 {
			x.machine.cover(s, in)
		}
	}
	s.path = whole
}

// Split divides the inputs of s among conds, of which exactly one holds for each input. Each that
// can hold gets a state, and s is one of those. place is told of each with its index in conds, and
// moves it on. A state that a [Hooks.Forked] has begun to trace or intercept stays at the node, and
// executes it.
//
// steps is the most nodes that place passes. If the solver cannot decide a condition, Split does
// nothing and reports false.
func (x friendSearch) Split(s *State, conds []*term.Term, steps int, place func(s *State, i int)) bool {
	c, n, whole := &x.scheduler, s.top.at, s.path
	var buffer [8]part
	parts, ok := c.feasibleParts(buffer[:0], whole, conds)
	if !ok {
		return false
	}
	s.steps, c.hasForked = s.steps+int64(steps), true
	last := parts[len(parts)-1]
	for i, p := range parts[:len(parts)-1] {
		kept := whole
		if i == len(parts)-2 {
			kept = last.path
		}
		other := c.fork(s, kept, p.path)
		if other.IsLive() && other.top.at == n && other.isUnobserved() {
			place(other, p.index)
		}
		c.resume(other, s)
		if !x.machine.stays(s, n) {
			return true
		}
	}
	if s.isUnobserved() {
		place(s, last.index)
	}
	x.machine.bind(s)
	return true
}

// part is a path with one of the conditions of a split.
type part struct {
	index int
	path  *solve.Path
}

// feasibleParts appends at least one part, unless a query has no answer.
func (c *scheduler) feasibleParts(parts []part, whole *solve.Path, conds []*term.Term) (_ []part, ok bool) {
	for i, cond := range conds {
		if i == len(conds)-1 && len(parts) == 0 {
			return append(parts, part{i, whole}), true
		}
		switch side := c.narrowed(whole, cond); side.Status {
		case solve.Sat:
			parts = append(parts, part{i, side.Path})
		case solve.Unknown:
			return nil, false
		}
	}
	c.asked++
	return parts, true
}

// Leave ends the innermost invocation of s, which is not the outermost, and moves s to the
// ReturnSite of its caller. It leaves the result unset. It is for the place function of Split.
func (x friendSearch) Leave(s *State) {
	x.machine.bind(s)
	s.moveTo(x.machine.popFrame(s).at.Succs[0])
}
