package triage

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/internal/leaks"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// leakFilter lets a run get to the search for leaks only if an object that the warning may
// mean is still live then.
type leakFilter struct {
	// statement is where the object may be lost, and makers are the calls that may make it.
	statement, makers []*icfg.Node
	functions         []*icfg.Function
	sites, exits      []*icfg.Node
	// unrelated are calls whose objects are never meant.
	unrelated []*icfg.Node
	// confirms leaves out an object that is not sure to be meant, and lost.
	confirms bool
	veto     *veto
	// descriptors is set if the objects are streams and descriptors.
	descriptors *leaks.Descriptors
}

func (c *run) newLeakFilter(a *query) leakFilter {
	q := a.task
	f := leakFilter{statement: q.nodes, makers: q.leak.makers, functions: q.functions(), sites: a.sites, exits: c.exits, confirms: a.confirms, veto: &a.veto}
	f.descriptors = c.descriptorsFor(q)
	if a.confirms {
		f.statement, f.unrelated = q.leak.losses, q.leak.unrelated
	}
	if a.confirms && !q.leak.confirmsMade {
		f.makers = nil
	}
	return f
}

// leakNotes are immutable, since forks share them.
type leakNotes struct {
	lost  *lostObjects
	meant []*memory.Object
}

// lostObjects were unreachable when an invocation began.
type lostObjects struct {
	depth   int
	objects []*memory.Object
	outer   *lostObjects
}

func (l *lostObjects) within(depth int) *lostObjects {
	for l != nil && l.depth > depth {
		l = l.outer
	}
	return l
}

func (leakFilter) Traits() symbolic.Traits { return symbolic.Traits{NeedsEveryPath: true} }

func (f leakFilter) Attach(x *symbolic.Search) error {
	if f.descriptors != nil && x.Options().Entry == nil {
		f.descriptors.Refine(x.Context())
	}
	slot := symbolic.NewSlot[leakNotes](x)
	for _, function := range f.functions {
		x.Watch(function.Entry(), func(s *symbolic.State) {
			notes, depth := slot.Get(s), s.Frame().Depth()
			notes.lost = &lostObjects{depth, unreachable(x.Engine(), s, f.descriptors, true), notes.lost.within(depth - 1)}
			slot.Set(s, notes)
		})
	}
	for _, n := range f.statement {
		x.Watch(n, func(s *symbolic.State) {
			notes := slot.Get(s)
			meant := slices.DeleteFunc(f.live(s), func(o *memory.Object) bool {
				lost := notes.lost.within(s.Frame().Depth())
				return lost != nil && slices.ContainsFunc(lost.objects, o.Is) && !slices.ContainsFunc(notes.meant, o.Is)
			})
			slot.Set(s, leakNotes{notes.lost, meant})
		})
	}
	if f.confirms {
		f.watchReturns(x, slot)
	}
	isMeant := func(s *symbolic.State) func(*memory.Object) bool {
		return func(o *memory.Object) bool {
			return (slices.ContainsFunc(slot.Get(s).meant, o.Is) || f.isMadeHere(o)) && !isMadeUnder(o, f.unrelated)
		}
	}
	ends := slices.Clone(f.exits)
	if entry := x.Options().Entry; entry != nil {
		ends = append(ends, nodesWhere(entry.Nodes, func(n *icfg.Node) bool { return semantics.FindsLeaks(n, entry) })...)
	}
	for _, n := range ends {
		x.Watch(n, func(s *symbolic.State) {
			if (n.Kind != icfg.Return || s.Frame().Caller() == nil) && !f.mayLeakMeant(x, s, isMeant(s)) {
				x.End(s, symbolic.Pruned)
			}
		})
	}
	// The engine looks for leaks only in runs that end normally.
	x.Hook(symbolic.Hooks{Ended: func(s *symbolic.State, how symbolic.Ending) {
		switch {
		case how == symbolic.Hopeless && len(f.live(s)) > 0:
			f.veto.set("a run that holds such an object never ends, and leaks are found only at the end")
		case (how == symbolic.Faulted || how == symbolic.Infeasible || s.Node().Is(icfg.Abort)) && slices.ContainsFunc(unreachable(x.Engine(), s, f.descriptors, false), isMeant(s)):
			f.veto.set("a run loses such an object, but stops at " + s.UserNode().Pos.String() + " before leaks are looked for")
		}
	}})
	return nil
}

// mayLeakMeant reports whether the search for leaks, which s is about to come to, may find an
// object that is meant. That names only the site of what it finds, so a filter that confirms
// must be sure.
func (f leakFilter) mayLeakMeant(x *symbolic.Search, s *symbolic.State, isMeant func(*memory.Object) bool) bool {
	live := f.live(s)
	if !f.confirms || !slices.ContainsFunc(live, isMeant) {
		return slices.ContainsFunc(live, isMeant)
	}
	lost := unreachable(x.Engine(), s, f.descriptors, true)
	isLostAndMeant := func(o *memory.Object) bool { return isMeant(o) && slices.ContainsFunc(lost, o.Is) }
	// At the entry's return its variables still count as roots. Whichever object the engine
	// then finds is meant, if all are.
	allMeant := !slices.ContainsFunc(live, func(o *memory.Object) bool { return !isMeant(o) })
	return slices.ContainsFunc(live, isLostAndMeant) || s.Node().Kind == icfg.Return && allMeant
}

// isMadeHere reports whether one of the makers was under way when o was allocated. An object
// keeps only the innermost calls, so a proof counts it if some may have been left out.
func (f leakFilter) isMadeHere(o *memory.Object) bool {
	return isMadeUnder(o, f.makers) || !f.confirms && len(f.makers) > 0 && len(o.Calls()) >= pointsto.ContextDepth
}

func isMadeUnder(o *memory.Object, calls []*icfg.Node) bool {
	return slices.ContainsFunc(o.Calls(), func(n *icfg.Node) bool { return slices.Contains(calls, n) })
}

func (f leakFilter) watchReturns(x *symbolic.Search, slot *symbolic.Slot[leakNotes]) {
	dropHeld := func(s *symbolic.State) {
		if notes := slot.Get(s); len(notes.meant) > 0 {
			notes.meant = slices.DeleteFunc(unreachable(x.Engine(), s, f.descriptors, true), func(o *memory.Object) bool { return !slices.ContainsFunc(notes.meant, o.Is) })
			slot.Set(s, notes)
		}
	}
	for _, function := range f.functions {
		for _, call := range x.Engine().Graph().Callers(function) {
			if call.Kind == icfg.Call {
				x.Watch(call.Succs[0], dropHeld)
			}
		}
	}
}

// live returns the objects of the filter's sites.
func (f leakFilter) live(s *symbolic.State) []*memory.Object {
	var objects []*memory.Object
	for o := range s.Heap().Objects() {
		if o.Storage() != icfg.Heap || o.IsMadeUp() || o.Site() == nil {
			continue
		}
		calls := o.Calls()
		i := slices.IndexFunc(calls, func(n *icfg.Node) bool { return !n.Func.Model })
		if !o.Site().Model || i >= 0 && slices.Contains(f.sites, calls[i]) {
			objects = append(objects, o)
		}
	}
	return objects
}

// descriptorsFor returns nil unless q is about a stream or a descriptor.
func (p *facts) descriptorsFor(q *task) *leaks.Descriptors {
	if q.kind != symbolic.DescriptorLeak {
		return nil
	}
	return p.descriptors()
}

// unreachable returns the heap objects that nothing leads to or, given descriptors, those that
// stand for the streams and descriptors that are lost. A conditional pointer leads to all of
// its objects, or to none.
func unreachable(e *symbolic.Engine, s *symbolic.State, descriptors *leaks.Descriptors, toAll bool) []*memory.Object {
	var roots []leaks.Root
	var values []memory.Value
	fromStart := false
	for f := range s.Frames {
		n := f.Node()
		fromStart = n.Func == e.Program().Start
		live := e.Liveness(n.Func)
		for r := range icfg.Reg(len(n.Func.Regs)) {
			if semantics.IsLeakRootRegister(n, r, live) {
				roots, values = append(roots, leaks.Root{Function: n.Func, Register: r, Value: f.Register(r)}), append(values, f.Register(r))
			}
		}
	}
	holds := func(condition *term.Term) bool {
		if condition.IsConst() {
			return condition.Value() != 0
		}
		return toAll
	}
	if descriptors != nil {
		return leaks.Search{Descriptors: descriptors, FromStart: fromStart, Space: e.Space(), Heap: s.Heap(), Roots: roots, Holds: holds}.Lost()
	}
	return s.Heap().Leaked(values, holds)
}
