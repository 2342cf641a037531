package prove

// This file summarises a function by the closure of its direct calls. The claims about
// uninitialised values use it, to tell whether a call may copy one.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// reach is what a function may do before it returns.
type reach struct {
	callees []*icfg.Function // of the program
	copies  bool             // memory, other than to a variable that it names
	// callsPointers and runsOther say that the callees are not all. The latter is for unseen code,
	// for callbacks from the library, and for what runs beside the program.
	callsPointers, runsOther bool
}

// ownReach leaves out what the callees of f do.
func (p *Prover) ownReach(f *icfg.Function) *reach {
	if r := p.ownReaches[f]; r != nil {
		return r
	}
	r, locals := &reach{}, localsOf(f)
	for _, n := range f.Nodes {
		callee := p.calleeOf(n)
		switch contract := semantics.ContractOf(callee); {
		case n.Kind != icfg.Call:
			r.copies = r.copies || copiesThroughPointer(n, locals)
			r.runsOther = r.runsOther || n.IsOpaque() || isMarkedRead(n) && p.mayBeInterrupted()
		case p.isLastOfRun(n):
		case n.Callee() == nil:
			r.callsPointers = true
		case callee == nil || callee.Model && p.runsOtherCode(contract):
			r.runsOther = true
		case callee.Model:
			r.copies = r.copies || contract.Does(semantics.Copy)
		case !slices.Contains(r.callees, callee):
			r.callees = append(r.callees, callee)
		}
	}
	p.ownReaches[f] = r
	return r
}

// copiesThroughPointer counts a store of a small aggregate too. locals are those of [localsOf].
func copiesThroughPointer(n *icfg.Node, locals []*icfg.Site) bool {
	copies := n.Kind == icfg.Copy || n.Kind == icfg.Store && n.Type != nil && !isScalar(n.Type)
	return copies && n.Args[0].Kind == icfg.InRegister && locals[n.Args[0].Reg] == nil
}

func isMarkedRead(n *icfg.Node) bool {
	return (n.Kind == icfg.Load || n.Kind == icfg.Copy) && (n.Volatile || n.Atomic)
}

// reachOf includes f among its own callees.
func (p *Prover) reachOf(f *icfg.Function) *reach {
	if r := p.reaches[f]; r != nil {
		return r
	}
	r, seen := &reach{callees: []*icfg.Function{f}}, map[*icfg.Function]bool{f: true}
	for i := 0; i < len(r.callees) && !r.runsOther; i++ {
		own := p.ownReach(r.callees[i])
		r.callsPointers, r.runsOther = r.callsPointers || own.callsPointers, own.runsOther
		r.copies = r.copies || own.copies
		for _, callee := range own.callees {
			if !seen[callee] {
				seen[callee], r.callees = true, append(r.callees, callee)
			}
		}
	}
	p.reaches[f] = r
	return r
}
