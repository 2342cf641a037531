package triage

import (
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
)

// maskingFaults finds the faults that may hide others. A fault ends its path, so what lies
// behind one has not been looked at, though in a sense it is unreachable.
type maskingFaults struct {
	mu               sync.Mutex
	faulted, covered map[*icfg.Node]bool
	// survived has the faults that a native run would go on from, and the calls that
	// were under way then, each with the fault's node.
	survived map[*icfg.Node]*icfg.Node
}

func newMaskingFaults() *maskingFaults {
	return &maskingFaults{faulted: map[*icfg.Node]bool{}, covered: map[*icfg.Node]bool{}, survived: map[*icfg.Node]*icfg.Node{}}
}

func (*maskingFaults) Traits() symbolic.Traits { return symbolic.Traits{Observes: true, Movable: true} }

func (b *maskingFaults) Attach(x *symbolic.Search) error {
	note := func(set map[*icfg.Node]bool, n *icfg.Node) {
		b.mu.Lock()
		defer b.mu.Unlock()
		set[n] = true
	}
	x.Hook(symbolic.Hooks{
		Covered: func(s *symbolic.State, n *icfg.Node) {
			if !s.IsWidened() {
				note(b.covered, n)
			}
		},
		Ended: func(s *symbolic.State, how symbolic.Ending) {
			if how != symbolic.Faulted || s.IsAuxiliary() {
				return
			}
			note(b.faulted, s.UserNode())
			if !semantics.Cause(x.Fault().Cause).Traps() || isUnused(x, s.Node()) {
				b.mu.Lock()
				defer b.mu.Unlock()
				for n := range s.Stack {
					b.survived[n] = s.UserNode()
				}
			}
		},
	})
	return nil
}

// isUnused reports whether n only gives a value that nothing reads. A compiler drops such an
// operation, and its trap with it.
func isUnused(x *symbolic.Search, n *icfg.Node) bool {
	return (n.Kind == icfg.Assign || n.Kind == icfg.Load && !n.Volatile) && !x.Engine().Liveness(n.Func).IsLive(n.Succs[0], n.Dst)
}

// survivable returns a fault from which a native run could go on to nodes: a use after free,
// say, that hides a second free.
func (b *maskingFaults) survivable(graph *icfg.Graph, nodes []*icfg.Node) (fault *icfg.Node) {
	if len(b.survived) == 0 {
		return nil
	}
	toNodes := graph.Distances(nodes)
	for n, at := range b.survived {
		// A long jump may land in any frame of the stack, before the call that is under way there.
		mayJump := graph.MayLongJump(n.Func) && toNodes.ReachesBeforeReturn(n.Func.Entry())
		if (mayJump || slices.ContainsFunc(n.Succs, toNodes.ReachesBeforeReturn)) && (fault == nil || at.ID < fault.ID) {
			fault = at
		}
	}
	return fault
}

// before returns a fault if there is no way from entry to any of nodes but through one.
func (b *maskingFaults) before(graph *icfg.Graph, entry *icfg.Function, nodes []*icfg.Node) *icfg.Node {
	if len(b.faulted) == 0 || slices.ContainsFunc(nodes, func(n *icfg.Node) bool { return b.covered[n] }) {
		return nil
	}
	toNodes := graph.Distances(nodes)
	var masking *icfg.Node
	seen, returns := map[*icfg.Node]bool{}, map[*icfg.Function]bool{}
	waiting := map[*icfg.Function][]*icfg.Node{}
	for work := []*icfg.Node{entry.Entry()}; len(work) > 0; work = work[1:] {
		n := work[0]
		if seen[n] {
			continue
		}
		seen[n] = true
		switch {
		case slices.Contains(nodes, n):
			return nil
		case b.faulted[n] && len(n.Succs) == 1 && !b.covered[n.Succs[0]]:
			if masking == nil || toNodes.ReachesBeforeReturn(n) {
				masking = n
			}
		case n.Kind == icfg.Call:
			for _, f := range graph.Callees(n) {
				work = append(work, f.Entry())
				if returns[f] {
					work = append(work, n.Succs[0])
				}
				waiting[f] = append(waiting[f], n.Succs[0])
			}
		case n.Kind == icfg.Return:
			returns[n.Func], work = true, append(work, waiting[n.Func]...)
		default:
			work = append(work, n.Succs...)
		}
	}
	return masking
}
