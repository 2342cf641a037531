package canon

// This file is a cone-of-influence reduction: a flow-insensitive backward slice from
// every branch, address and possible fault.

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
)

// relevance tells which registers and variables can bear on the way that a run
// takes, or on a fault. A counter that is only ever incremented cannot. It ignores
// the order of nodes, and follows no pointer: whatever is stored through one counts.
type relevance struct {
	// Items are numbered: the sites first, then each function's result and registers.
	first    []int32 // by Function.Index
	relevant []bool
	// direct marks the static sites that only loads and stores name, within bounds.
	direct []bool
	used   []bool // by site: code that can run, or some initial value, names it

	sources [][]int32 // by item, the items that its value is computed from
	work    []int32
}

func newRelevance(x *symbolic.Search) *relevance {
	program, options := x.Engine().Program(), x.Options()
	r := &relevance{first: make([]int32, len(program.Functions))}
	functions := x.Engine().Graph().Reachable(x.Entry())
	items := int32(len(program.Sites))
	for i, f := range program.Functions {
		r.first[i] = items
		items += 1 + int32(len(f.Regs))
	}
	r.relevant, r.sources = make([]bool, items), make([][]int32, items)
	r.findDirect(program, functions)
	// Any pointer may keep an object from leaking, and Go code may look anywhere.
	if semantics.HasLeak(options.Detect) || len(options.Functions) > 0 {
		for i := range r.relevant {
			r.relevant[i] = true
		}
		return r
	}
	var optional []semantics.Kind
	for _, kind := range options.Detect {
		optional = append(optional, semantics.Kind(kind))
	}
	for _, f := range functions {
		if f.AddressTaken {
			r.need(r.result(f))
		}
		for _, n := range f.Nodes {
			r.connect(n, optional)
		}
		x.Charge(nodeCost * int64(len(f.Nodes)))
	}
	for i := 0; i < len(r.work); i++ {
		for _, source := range r.sources[r.work[i]] {
			r.need(source)
		}
	}
	r.sources, r.work = nil, nil
	return r
}

func (r *relevance) findDirect(program *icfg.Program, functions []*icfg.Function) {
	r.direct, r.used = make([]bool, len(program.Sites)), make([]bool, len(program.Sites))
	for i, site := range program.Sites {
		r.direct[i] = site.Storage == icfg.Static
	}
	note := func(o icfg.Operand, direct bool) {
		if o.Kind == icfg.SiteAddress {
			r.used[o.Site.Index] = true
			r.direct[o.Site.Index] = r.direct[o.Site.Index] && direct
		}
	}
	for _, site := range program.Sites {
		for _, reloc := range site.Relocs {
			note(reloc.Value, false)
		}
	}
	for _, f := range functions {
		for _, n := range f.Nodes {
			for i, o := range n.Args {
				note(o, i == 0 && (n.Kind == icfg.Load || n.Kind == icfg.Store))
			}
		}
	}
}

func (r *relevance) result(f *icfg.Function) int32 { return r.first[f.Index] }

func (r *relevance) register(f *icfg.Function, reg icfg.Reg) int32 {
	return r.first[f.Index] + 1 + int32(reg)
}

func (r *relevance) hasRegister(f *icfg.Function, reg icfg.Reg) bool {
	return r.relevant[r.register(f, reg)]
}

func (r *relevance) hasSite(site *icfg.Site) bool {
	return !r.direct[site.Index] || r.relevant[site.Index]
}

func (r *relevance) need(item int32) {
	if !r.relevant[item] {
		r.relevant[item] = true
		r.work = append(r.work, item)
	}
}

// connect notes where the operands of n flow. Those that do more than flow are needed.
func (r *relevance) connect(n *icfg.Node, optional []semantics.Kind) {
	f, callee := n.Func, n.Callee()
	flow := func(to int32, from ...icfg.Operand) {
		for _, o := range from {
			if o.Kind == icfg.InRegister {
				r.sources[to] = append(r.sources[to], r.register(f, o.Reg))
			}
		}
	}
	direct := len(n.Args) > 0 && n.Args[0].Kind == icfg.SiteAddress && r.direct[n.Args[0].Site.Index]
	switch {
	case (n.Kind == icfg.Move || n.Kind == icfg.Assign) && !mayFault(n, optional):
		flow(r.register(f, n.Dst), n.Args...)
	case n.Kind == icfg.Load && direct:
		to := r.register(f, n.Dst)
		r.sources[to] = append(r.sources[to], int32(n.Args[0].Site.Index))
	case n.Kind == icfg.Store && direct:
		flow(int32(n.Args[0].Site.Index), n.Args[1])
	case n.Kind == icfg.Return:
		flow(r.result(f), n.Args...)
	case callee != nil && len(callee.Params) == len(n.Args)-1:
		for i, param := range callee.Params {
			flow(r.register(callee, param), n.Args[i+1])
		}
		if dst := n.Succs[0].Dst; dst != icfg.NoReg {
			r.sources[r.register(f, dst)] = append(r.sources[r.register(f, dst)], r.result(callee))
		}
	default:
		if callee != nil {
			r.need(r.result(callee))
		}
		for _, o := range n.Args {
			if o.Kind == icfg.InRegister {
				r.need(r.register(f, o.Reg))
			}
		}
	}
}

// mayFault reports whether n has, on some operands, a fault that ends a run or is looked for.
func mayFault(n *icfg.Node, optional []semantics.Kind) bool {
	return semantics.MayFault(n) || len(optional) > 0 && semantics.MayFault(n, optional...)
}
