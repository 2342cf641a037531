package symbolic

// A step of a thread begins at an access to memory that another may reach, at a call of the library, where a
// callback returns to the library, at each Await, at an atomic section, and at the head of a loop. It
// lasts until the next begins. So a call of the library is one step but for its waits. Steps depend on
// neither what is symbolic nor what the search has learned, and so a schedule can count them.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
	"github.com/lutra/lutra/symbolic/internal/history"
)

// role is what a node is to the threads.
type role uint8

const (
	private         role = iota
	shares               // it may access what others can, within a step
	beginsStep           // it may access such memory too
	beginsIteration      // likewise, at the head of a loop
	endsCallback         // it begins a step if the callee began one
)

// The cost of things, in plain instructions.
const stepCost, watchingCost, switchingCost = 10, 60, 40

func (m *machine) setThreadTraps(f *icfg.Function, code bytecode.Code) {
	roles := m.threading.roles[f.Entry().ID:][:len(f.Nodes)]
	m.threading.assignRoles(f, roles)
	for i, r := range roles {
		// A concrete run that looks for no race only counts steps.
		code[i].SetTrap(bytecode.TrapThread, r != private && (r != shares || m.threading.watches()))
	}
}

func (g *threading) watches() bool { return g.search != nil || g.detectsRace }

// assignRoles fills in the roles of the nodes of f, by Index.
func (g *threading) assignRoles(f *icfg.Function, roles []role) {
	isUsers, referent, loops := !isLibrary(f), icfg.Referents(f), icfg.Loops(f)
	freesShared := slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool {
		return n.Kind == icfg.Alloc && n.Site.Storage == icfg.Stack && g.mayShare(n.Site)
	})
	for i, n := range f.Nodes {
		accesses := g.accessesShared(n, referent) || n.Kind == icfg.Free && n.Site != nil && g.mayShare(n.Site) || n.Kind == icfg.Return && freesShared
		callee := n.Callee()
		switch {
		case n.Is(icfg.Await), n.Is(icfg.AtomicSection) && n.Args[0].Value != 0:
			roles[i] = beginsStep
		case isUsers && loops.IsHead(n):
			roles[i] = beginsIteration
		case isUsers && !n.Indivisible && !isGhost(n, referent) && (accesses || n.Atomic || n.Kind == icfg.Call && (callee == nil || isLibrary(callee))):
			roles[i] = beginsStep
		case accesses && !semantics.IsSynchronised(n) && !n.Is(icfg.EndThread), n.Kind == icfg.External:
			roles[i] = shares
		case !isUsers && n.Kind == icfg.Call && (callee == nil || !isLibrary(callee)):
			roles[n.Succs[0].Index] = endsCallback
		}
	}
}

// isGhost reports whether a checker has added n for its own state. That begins no step, so a
// schedule is the same with the checker and without.
func isGhost(n *icfg.Node, referent func(icfg.Operand) *icfg.Site) bool {
	return slices.ContainsFunc(n.Args, func(o icfg.Operand) bool { return referent(o) != nil && referent(o).Ghost })
}

// sharesMemory reports whether a call of f may access memory that another thread can.
func (e *Engine) sharesMemory(f *icfg.Function) bool {
	g := threading{unseen: e.Graph().Unseen()}
	return slices.ContainsFunc(e.Graph().Reachable(f), func(f *icfg.Function) bool {
		referent := icfg.Referents(f)
		return slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool { return g.accessesShared(n, referent) })
	})
}

func (g *threading) accessesShared(n *icfg.Node, referent func(icfg.Operand) *icfg.Site) bool {
	return slices.ContainsFunc(semantics.EffectOf(n).Accesses, func(a semantics.Access) bool {
		return a.Mode != semantics.Calls && g.mayShare(referent(n.Args[a.Pointer]))
	})
}

// isPrivate reports whether only the invocation that makes an object of a site can get at it.
func (g *threading) isPrivate(site *icfg.Site) bool {
	return site.Storage == icfg.Stack && !g.unseen.Escapes(site)
}

// mayShare reports whether threads may conflict over an object of a site, which is nil if it is not known.
func (g *threading) mayShare(site *icfg.Site) bool {
	switch {
	case site == nil:
		return true
	case site.Storage == icfg.Stack:
		return !site.Model && !g.isPrivate(site) && site.Name != "..."
	}
	return !site.ReadOnly
}

// passThreadTrap reports whether the running thread may execute n, which it has come to.
func (m *machine) passThreadTrap(s *State, n *icfg.Node) bool {
	ts := s.threads
	if r := m.threading.roles[n.ID]; r == shares || r == endsCallback && ts.all[ts.running].userDepth <= s.top.depth {
		return m.watchAccesses(s, n)
	}
	t := ts.current()
	t.next = m.stepAt(s, n)
	enabled := m.isEnabled(s, t)
	switch {
	case s.atomicDepth > 0 && !enabled:
		return m.giveUp(s, Unsupported, "waiting in an atomic section is not modelled")
	case s.atomicDepth > 0:
		t.awaited = semantics.Ready
		return m.watchAccesses(s, n)
	case enabled && m.mayGoOn(s, t):
		return m.beginStep(s, "", false)
	}
	if t.next.word != (memory.Value{}) && !m.watchAttempt(s, n) || !enabled && !m.findCycle(s) {
		return false
	}
	s.stop()
	return false
}

func (m *machine) stepAt(s *State, n *icfg.Node) step {
	next := step{point: history.Point{User: s.UserNode(), At: n}, sync: semantics.SyncAt(n), isIteration: m.threading.roles[n.ID] == beginsIteration}
	if n.Is(icfg.Await) {
		next.word = m.operand(s.top, n.Args[semantics.AwaitWord])
		next.low, next.high = int32(m.operand(s.top, n.Args[semantics.AwaitLow]).Bits()), int32(m.operand(s.top, n.Args[semantics.AwaitHigh]).Bits())
	}
	return next
}

// mayGoOn reports whether the running thread takes its next step with no choice among the threads.
func (m *machine) mayGoOn(s *State, t *thread) bool {
	if c := s.threads.concrete; c != nil {
		return c.mayGoOn(t)
	}
	if t.isDue() || s.threads.searching.round.isContended(t.next.point) {
		return false
	}
	t.left--
	return true
}

// beginStep reports whether s may go on with the first node of the running thread's step.
func (m *machine) beginStep(s *State, wake Wake, scheduled bool) bool {
	ts, t := s.threads, s.threads.current()
	m.effort += stepCost
	ts.turn.steps++
	if t.next.sync.Has(semantics.Counted) {
		ts.turn.syncs++
	}
	t.point, t.scheduled, t.awaited = t.next.point, scheduled, wake.result()
	if scheduled {
		ts.history.BeginScheduledStep(ts.running)
	}
	if t.isNew {
		t.isNew = false
		return true
	}
	if n := s.top.at; !isLibrary(n.Func) {
		t.userDepth = s.top.depth
	} else if n.Kind == icfg.ReturnSite {
		t.userDepth = 0
	}
	return m.watchAccesses(s, s.top.at)
}

// chooseThread is called in place of the next node, once the running thread has stopped.
func (m *machine) chooseThread(s *State) {
	m.effort += switchingCost + int64(len(s.threads.all))
	if c := s.threads.concrete; c != nil {
		c.choose(m, s)
	} else {
		m.threading.search.choose(s)
	}
}

// threadSupervisor halts the running thread, where the machine would end the state.
type threadSupervisor struct {
	supervisor
	m *machine
}

// onlyHalts reports whether other threads go on if the running one comes to an end of the run.
func (s *State) onlyHalts() bool {
	ts := s.threads
	switch {
	case ts == nil || s.status != queued || s.atomicDepth > 0:
		return false
	case ts.concrete != nil:
		return len(ts.concrete.turns) > 0
	}
	others := slices.ContainsFunc(ts.all, func(t *thread) bool { return t.status == active && t != ts.all[ts.running] })
	return others && ts.all[ts.running].status == active
}

// halt has s seem ended to the code of its node. [State.goOnIfHalted] undoes that.
func (s *State) halt() {
	s.threads.current().status, s.threads.halting, s.status = halted, true, ended
}

func (s *State) goOnIfHalted() {
	if s.threads.halting {
		s.threads.halting, s.status = false, queued
		s.stop()
	}
}

func (p threadSupervisor) end(s *State, how Ending) {
	if s.onlyHalts() {
		s.halt()
	} else {
		p.supervisor.end(s, how)
	}
}

func (p threadSupervisor) giveUp(s *State, why Reason, detail string) {
	if !s.onlyHalts() || why == Interrupted {
		p.supervisor.giveUp(s, why, detail)
		return
	}
	if p.cutShort(s, why, detail); s.status != ended {
		s.halt()
	}
}

// report leaves out a fault that a concrete run does not come to, since its thread halts before it.
func (p threadSupervisor) report(s *State, path *solve.Path, fault *Fault, stack icfg.CallStack) bool {
	isAtEnd := !fault.Kind.IsOptional() || fault.Kind == Abort || fault.Kind == Leak
	return isAtEnd && s.onlyHalts() && s.threads.concrete != nil || p.supervisor.report(s, path, fault, stack)
}

// assumeInThread is the primitive Assume. On the inputs that it rules out, other threads may still run first.
func (m *machine) assumeInThread(s *State, cond *term.Term) bool {
	if s.onlyHalts() && s.threads.concrete == nil {
		holds, ok := m.decide(s, cond)
		if !ok || holds {
			return ok
		}
	}
	return m.assume(s, cond)
}
