package triage

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// leakFilter lets a run get to the search for leaks only if an object that the warning may
// mean is still live then.
type leakFilter struct {
	statement []*icfg.Node
	functions []*icfg.Function
	sites     []*icfg.Node
	// lostHere leaves out what is still held when the function has returned.
	lostHere bool
	doubt    *doubt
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
	slot := symbolic.NewSlot[leakNotes](x)
	for _, function := range f.functions {
		x.Watch(function.Entry(), func(s *symbolic.State) {
			notes, depth := slot.Get(s), s.Frame().Depth()
			notes.lost = &lostObjects{depth, unreachable(x, s, true), notes.lost.within(depth - 1)}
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
	if f.lostHere {
		f.watchReturns(x, slot)
	}
	holdsMeant := func(s *symbolic.State, objects []*memory.Object) bool {
		return slices.ContainsFunc(slot.Get(s).meant, func(o *memory.Object) bool { return slices.ContainsFunc(objects, o.Is) })
	}
	for _, n := range x.Engine().Program().Nodes {
		if n.Is(icfg.Exit) || n.Kind == icfg.Return && n.Func == x.Options().Entry {
			x.Watch(n, func(s *symbolic.State) {
				if (n.Is(icfg.Exit) || s.Frame().Caller() == nil) && !holdsMeant(s, f.live(s)) {
					x.End(s, symbolic.Pruned)
				}
			})
		}
	}
	// The engine looks for leaks only in runs that end normally.
	x.Hook(symbolic.Hooks{Ended: func(s *symbolic.State, how symbolic.Ending) {
		switch {
		case how == symbolic.Hopeless && len(f.live(s)) > 0:
			f.doubt.raise("a run that holds such an object never ends, and leaks are found only at the end")
		case (how == symbolic.Faulted || how == symbolic.Infeasible || s.Node().Is(icfg.Abort)) && holdsMeant(s, unreachable(x, s, false)):
			f.doubt.raise("a run loses such an object, but stops at " + s.UserNode().Pos.String() + " before leaks are looked for")
		}
	}})
	return nil
}

func (f leakFilter) watchReturns(x *symbolic.Search, slot *symbolic.Slot[leakNotes]) {
	dropHeld := func(s *symbolic.State) {
		if notes := slot.Get(s); len(notes.meant) > 0 {
			notes.meant = slices.DeleteFunc(unreachable(x, s, true), func(o *memory.Object) bool { return !slices.ContainsFunc(notes.meant, o.Is) })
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

// unreachable returns the heap objects that nothing leads to. A conditional pointer
// leads to all of its objects, or to none.
func unreachable(x *symbolic.Search, s *symbolic.State, toAll bool) []*memory.Object {
	var roots []memory.Value
	for f := s.Frame(); f != nil; f = f.Caller() {
		n := f.Node()
		live := x.Engine().Liveness(n.Func)
		for r, reg := range n.Func.Regs {
			if reg.Name != "" || live.IsLive(n, icfg.Reg(r)) {
				roots = append(roots, f.Register(icfg.Reg(r)))
			}
		}
	}
	return s.Heap().Leaked(roots, func(*term.Term) bool { return toAll })
}
