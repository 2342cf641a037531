package prove

// This file tells, for [Claim.Copied], where the program may hand on a value that is uninitialised.
// It is a flow-insensitive backward slice over registers, calls and private static variables.
// Whatever is loaded from other memory counts as such a value, unless unseen code points to it.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// register is one of a function's.
type register struct {
	function *icfg.Function
	reg      icfg.Reg
}

// mayHoldGarbage reports whether the program may give a register an uninitialised value.
func (p *Prover) mayHoldGarbage(wanted register) bool {
	seen := map[register]bool{wanted: true}
	for work := []register{wanted}; len(work) > 0; work = work[1:] {
		holds, known := p.holdsGarbage[work[0]]
		var sources []register
		if !known {
			sources, holds = p.sourcesOf(work[0])
		}
		if holds {
			p.holdsGarbage[wanted] = true
			return true
		}
		for _, from := range sources {
			if !seen[from] {
				seen[from], work = true, append(work, from)
			}
		}
	}
	for r := range seen {
		p.holdsGarbage[r] = false
	}
	return false
}

// sourcesOf returns the registers from which r is computed, or that it may get garbage from elsewhere.
func (p *Prover) sourcesOf(r register) (sources []register, getsGarbage bool) {
	f := r.function
	add := func(n *icfg.Node, operands []icfg.Operand) {
		for _, o := range operands {
			if o.Kind == icfg.InRegister {
				sources = append(sources, register{n.Func, o.Reg})
			}
		}
	}
	if i := slices.Index(f.Params, r.reg); i >= 0 {
		getsGarbage = f.AddressTaken
		for _, call := range p.graph.Callers(f) {
			if call.Func.Model || call.Func.IsExternal() || call.Callee() != f {
				continue // unseen code, or a call through a pointer
			}
			if i+1 >= len(call.Args) {
				return nil, true
			}
			add(call, call.Args[i+1:i+2])
		}
	}
	for _, n := range f.Nodes {
		switch callee := n.Callee(); {
		case n.Kind == icfg.Call && len(n.Succs) > 0 && n.Succs[0].Dst == r.reg:
			if callee == nil || !callee.Model && p.infoOf(callee).mayReturnNothing {
				return nil, true
			}
			if callee.Model || callee.IsExternal() {
				add(n, n.Args)
				continue
			}
			for _, end := range callee.Nodes {
				if end.Kind == icfg.Return {
					add(end, end.Args)
				}
			}
		case n.Dst != r.reg || n.Kind == icfg.ReturnSite || n.Kind == icfg.Alloc:
		case n.Kind == icfg.Move || n.Kind == icfg.Assign:
			add(n, n.Args)
		case n.Kind == icfg.Undefine:
			getsGarbage = getsGarbage || p.infoOf(f).liveness().IsLive(n.Succs[0], n.Dst)
		case n.Kind == icfg.Load && p.isGivenByUnseen(f, n.Args[0]) && p.keepsGivenClean():
		default:
			stores, areAll := p.storesTo(placeOf(n))
			getsGarbage = getsGarbage || !areAll
			for _, store := range stores {
				add(store, store.Args[1:])
			}
		}
	}
	return sources, getsGarbage
}

// isGivenByUnseen reports whether an operand is a parameter, as it came, that only unseen code passes.
func (p *Prover) isGivenByUnseen(f *icfg.Function, o icfg.Operand) bool {
	return o.Kind == icfg.InRegister && slices.Contains(f.Params, o.Reg) && !f.AddressTaken && !f.Model &&
		!slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool { return n.Dst == o.Reg }) &&
		!slices.ContainsFunc(p.graph.Callers(f), func(call *icfg.Node) bool { return call.Callee() == f && !call.Func.Model && !call.Func.IsExternal() })
}

// keepsGivenClean reports whether the program stores no garbage in what unseen code gives it. That
// is shown by induction on the length of a run: it is supposed while the stores are looked at.
func (p *Prover) keepsGivenClean() bool {
	if p.isGivenClean == nil {
		isClean := true
		p.isGivenClean = &isClean
		if p.mayStoreGarbage(nil) {
			isClean = false
			clear(p.holdsGarbage)
			clear(p.storesGarbage)
		}
	}
	return *p.isGivenClean
}

// mayStoreGarbage reports whether a call of f, or of unknown code if that is nil, may put an
// uninitialised value in an object of a caller's.
func (p *Prover) mayStoreGarbage(f *icfg.Function) bool {
	if f != nil && f.Model {
		return true // it is asked of those that copy, or that call back
	}
	stores, known := p.storesGarbage[f]
	if known {
		return stores
	}
	functions := p.graph.Program().UserFunctions()
	if f != nil && !f.IsExternal() && !p.reachOf(f).runsOther && !p.reachOf(f).callsPointers {
		functions = p.reachOf(f).callees
	}
	stores = slices.ContainsFunc(functions, func(g *icfg.Function) bool {
		locals := localsOf(g)
		return p.ownReach(g).copies || slices.ContainsFunc(g.Nodes, func(n *icfg.Node) bool {
			if n.Kind != icfg.Store && n.Kind != icfg.Fill || n.Args[0].Kind != icfg.InRegister || locals[n.Args[0].Reg] != nil {
				return false
			}
			return n.Args[1].Kind == icfg.InRegister && p.mayHoldGarbage(register{g, n.Args[1].Reg})
		})
	})
	p.storesGarbage[f] = stores
	return stores
}

// isHandedGarbage reports whether the claim must allow for garbage that the program puts in a register.
func (a *analysis) isHandedGarbage(f *icfg.Function, r icfg.Reg) bool {
	return a.claim.Copied && a.mayHoldGarbage(register{f, r})
}
