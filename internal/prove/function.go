package prove

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/cfg"
	"github.com/lutra/lutra/internal/semantics"
)

// functionInfo is what the analysis needs of a function's graph.
type functionInfo struct {
	*cfg.Graph
	// returning has no edge from a call that never returns.
	returning *cfg.Graph
	live      *icfg.Live

	setsJump, hasOpaque bool
	// subtractsPointers says that an offset may be the distance from one object to another.
	subtractsPointers bool
	mayReturnNothing  bool
	resultWidth       uint8 // zero if it returns no value
}

func (p *Prover) infoOf(f *icfg.Function) *functionInfo {
	if info := p.infos[f]; info != nil {
		return info
	}
	info := &functionInfo{Graph: cfg.Of(f), live: icfg.Liveness(f)}
	info.returning = cfg.New(f, f.Nodes[:1], func(n *icfg.Node) []*icfg.Node {
		if p.neverReturns(n) {
			return nil
		}
		return n.Succs
	})
	for _, n := range info.Order {
		info.setsJump = info.setsJump || n.Is(icfg.SetJump) || semantics.ReturnsTwice(n.Callee())
		info.hasOpaque = info.hasOpaque || n.IsOpaque() && !n.Assembly
		info.subtractsPointers = info.subtractsPointers || n.Pointers == icfg.Distance
		if n.Kind == icfg.Return && len(n.Args) > 0 {
			info.resultWidth = n.Args[0].Width
		} else if n.Kind == icfg.Return && !f.IsExternal() && info.returning.Has(n) {
			info.mayReturnNothing = true
		}
	}
	p.infos[f] = info
	return info
}

// neverReturns reports whether n is a call that does not come back.
func (p *Prover) neverReturns(n *icfg.Node) bool {
	callee := p.calleeOf(n)
	contract := semantics.ContractOf(callee)
	return contract != nil && contract.Has(semantics.NeverReturns) || callee != nil && !p.graph.CanReturn(callee) && !p.mayCallReplaced(callee)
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
