package prove

import (
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/cfg"
	"github.com/lutra/lutra/internal/semantics"
)

// functionInfo is what the analysis needs of a function's graph.
type functionInfo struct {
	*cfg.Graph
	// returning has no edge from a call that never returns.
	returning *cfg.Graph
	liveness  func() *icfg.Live

	setsJump, hasOpaque bool
	// movesByDistance has the pointer arithmetic whose offset may be the distance from one object to another.
	movesByDistance  map[*icfg.Node]bool
	mayReturnNothing bool
	// isIrreducible says that a loop has several entries.
	isIrreducible bool
	makesCalls    bool
	resultWidth   uint8 // zero if it returns no value

	writers, readers [][]*icfg.Node // by register; nil until they are needed
}

// readersOf returns the nodes that have a register among their operands.
func (info *functionInfo) readersOf(r icfg.Reg) []*icfg.Node {
	if info.readers == nil {
		info.readers = make([][]*icfg.Node, len(info.Function.Regs))
		for _, n := range info.Order {
			for i, o := range n.Args {
				if o.Kind == icfg.InRegister && slices.Index(n.Args, o) == i {
					info.readers[o.Reg] = append(info.readers[o.Reg], n)
				}
			}
		}
	}
	return info.readers[r]
}

// writersOf returns the nodes that write a register. A call stands for its return site.
func (info *functionInfo) writersOf(r icfg.Reg) []*icfg.Node {
	if info.writers == nil {
		info.writers = make([][]*icfg.Node, len(info.Function.Regs))
		for _, n := range info.Order {
			if written := destinationOf(n); written != icfg.NoReg {
				info.writers[written] = append(info.writers[written], n)
			}
		}
	}
	return info.writers[r]
}

// destinationOf returns the register that n writes. A call stands for its return site.
func destinationOf(n *icfg.Node) icfg.Reg {
	switch n.Kind {
	case icfg.Call:
		return n.Succs[0].Dst
	case icfg.ReturnSite:
		return icfg.NoReg
	}
	return n.Dst
}

func findMovesByDistance(nodes []*icfg.Node) map[*icfg.Node]bool {
	distances, moves := map[icfg.Reg]bool{}, map[*icfg.Node]bool{}
	isDistance := func(o icfg.Operand) bool { return o.Kind == icfg.InRegister && distances[o.Reg] }
	for known := -1; known < len(distances); {
		known = len(distances)
		for _, n := range nodes {
			switch {
			case n.Pointers == icfg.Advance:
				if isDistance(n.Args[1]) {
					moves[n] = true
				}
			case n.Pointers == icfg.Distance, (n.Kind == icfg.Move || n.Kind == icfg.Assign) && slices.ContainsFunc(n.Args, isDistance):
				distances[n.Dst] = true
			}
		}
	}
	return moves
}

func isIrreducible(g *cfg.Graph) bool {
	if !slices.ContainsFunc(g.Order, g.IsHead) {
		return false
	}
	dominators := g.Dominators()
	return slices.ContainsFunc(g.Order, func(n *icfg.Node) bool {
		return slices.ContainsFunc(n.Succs, func(next *icfg.Node) bool { return g.IsBackEdge(n, next) && !dominators.Dominates(next, n) })
	})
}

func (p *Prover) infoOf(f *icfg.Function) *functionInfo {
	if info := p.infos[f]; info != nil {
		return info
	}
	info := &functionInfo{Graph: cfg.Of(f), liveness: sync.OnceValue(func() *icfg.Live { return icfg.Liveness(f) })}
	info.returning = cfg.New(f, f.Nodes[:1], func(n *icfg.Node) []*icfg.Node {
		if p.neverReturns(n) {
			return nil
		}
		return n.Succs
	})
	for _, n := range info.Order {
		info.setsJump = info.setsJump || n.Is(icfg.SetJump) || semantics.ReturnsTwice(n.Callee())
		info.hasOpaque = info.hasOpaque || n.IsOpaque() && !n.Assembly && !n.Undefined
		info.makesCalls = info.makesCalls || n.Kind == icfg.Call && !p.neverReturns(n)
		if n.Kind == icfg.Return && len(n.Args) > 0 {
			info.resultWidth = n.Args[0].Width
		} else if n.Kind == icfg.Return && !f.IsExternal() && info.returning.Has(n) {
			info.mayReturnNothing = true
		}
	}
	info.movesByDistance, info.isIrreducible = findMovesByDistance(info.Order), isIrreducible(info.Graph)
	p.infos[f] = info
	return info
}

// neverReturns reports whether n is a call that does not come back.
func (p *Prover) neverReturns(n *icfg.Node) bool {
	callee := p.calleeOf(n)
	contract := semantics.ContractOf(callee)
	return contract != nil && contract.Has(semantics.NeverReturns) || callee != nil && !p.graph.CanReturn(callee) && !p.mayCallReplaced(callee)
}

// isLastOfRun reports whether no code outside a call sees what it writes. Another thread may, while
// the call goes on for ever or once it has ended its own thread.
func (p *Prover) isLastOfRun(call *icfg.Node) bool {
	return p.neverReturns(call) && !p.mayJump(call) && (!p.startsThreads || call.Callee().Model)
}

// mayCallReplaced reports whether f may call, at any depth, a weak function that gives way to one
// that is unseen. The graph takes the weak one to run.
func (p *Prover) mayCallReplaced(f *icfg.Function) bool {
	if p.aboveWeak == nil {
		p.aboveWeak = map[*icfg.Function]bool{}
		work := slices.DeleteFunc(slices.Clone(p.graph.Program().UserFunctions()), func(g *icfg.Function) bool { return !p.mayBeReplaced(g.Weak) })
		for ; len(work) > 0; work = work[1:] {
			for _, call := range p.graph.Callers(work[0]) {
				if call.Kind == icfg.Call && !call.Func.Model && !p.aboveWeak[call.Func] {
					p.aboveWeak[call.Func], work = true, append(work, call.Func)
				}
			}
		}
	}
	return p.aboveWeak[f]
}
