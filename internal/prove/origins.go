package prove

// This file finds from which of its parameters each register of a function may be derived. It is a
// flow-insensitive analysis of one function, with the results of its callees.

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// origin is where a pointer may point. The zero value is null.
type origin struct {
	parameters parameterSet
	// site, unless isElsewhere, is the one static object.
	site        *icfg.Site
	isElsewhere bool
	isNew       bool // an object that the invocation made
}

// isOnlyNew reports whether o leads to no object that is older than the invocation.
func (o origin) isOnlyNew() bool { return o.parameters == 0 && o.site == nil && !o.isElsewhere }

// soleSite returns the static object that o leads to, if it can lead to no other.
func (o origin) soleSite() *icfg.Site {
	if o.parameters != 0 || o.isNew {
		return nil
	}
	return o.site
}

// parameterSet has a bit for each of the first parameters. The others count as coming from elsewhere.
type parameterSet uint64

const mostParameters = 64

func (s parameterSet) has(i int) bool { return s>>i&1 != 0 }

var elsewhere = origin{isElsewhere: true}

func (o origin) or(p origin) origin {
	o.parameters, o.isNew = o.parameters|p.parameters, o.isNew || p.isNew
	o.isElsewhere = o.isElsewhere || p.isElsewhere || o.site != nil && p.site != nil && o.site != p.site
	switch {
	case o.isElsewhere:
		o.site = nil
	case o.site == nil:
		o.site = p.site
	}
	return o
}

// origins are those of one function.
type origins struct {
	registers []origin
	result    origin
}

func (all *origins) of(o icfg.Operand) origin {
	switch {
	case o.Kind == icfg.InRegister:
		return all.registers[o.Reg]
	case o.Kind == icfg.SiteAddress && !o.Site.Undefined:
		return origin{site: o.Site}
	case o.Kind == icfg.FuncAddress || o.Kind == icfg.Constant && o.Value == 0:
		return origin{}
	}
	return elsewhere
}

// originsOf is nil while it is finding those of f, as it may be for a recursive call.
func (p *Prover) originsOf(f *icfg.Function) *origins {
	if all, known := p.origins[f]; known {
		return all
	}
	p.origins[f] = nil
	all := &origins{registers: make([]origin, len(f.Regs))}
	for i, r := range f.Params {
		all.registers[r] = origin{parameters: 1 << i, isElsewhere: i >= mostParameters}
	}
	if f.Varargs != icfg.NoReg {
		all.registers[f.Varargs] = elsewhere
	}
	for changed := true; changed; {
		changed = false
		for _, n := range f.Nodes {
			if n.Kind == icfg.Return && len(n.Args) > 0 {
				all.result = all.result.or(all.of(n.Args[0]))
			}
			if written := destinationOf(n); written != icfg.NoReg {
				joined := all.registers[written].or(p.originAt(n, all))
				changed, all.registers[written] = changed || joined != all.registers[written], joined
			}
		}
	}
	p.origins[f] = all
	return all
}

// originAt returns that of what a node computes, or a call returns.
func (p *Prover) originAt(n *icfg.Node, all *origins) origin {
	switch {
	case n.Kind == icfg.Alloc || n.Kind == icfg.Undefine:
		return origin{isNew: n.Kind == icfg.Alloc}
	case n.Kind == icfg.Call:
		return p.originOfResult(n, all)
	case n.Kind == icfg.Assign && n.Op == term.OpIte:
		return all.of(n.Args[1]).or(all.of(n.Args[2]))
	case p.keepsObject(n):
		return all.of(n.Args[0])
	}
	return elsewhere
}

// keepsObject reports whether the result of n points into the object of its first operand.
func (p *Prover) keepsObject(n *icfg.Node) bool {
	if n.Kind != icfg.Assign || n.Op != term.OpAdd && n.Op != term.OpSub || n.Args[0].Width != p.width {
		return n.Kind == icfg.Move
	}
	return n.Args[1].Kind == icfg.Constant || n.Pointers == icfg.Advance && !p.infoOf(n.Func).movesByDistance[n]
}

func (p *Prover) originOfResult(call *icfg.Node, all *origins) origin {
	f := p.calleeOf(call)
	contract := semantics.ContractOf(f)
	switch {
	case f == nil || f.IsExternal() || call.Func.Regs[call.Succs[0].Dst].Width != p.width:
		return elsewhere
	case contract != nil && contract.Result.Same && semantics.OperandAt(f, contract.Result.Into[0]) < len(call.Args):
		return all.of(call.Args[semantics.OperandAt(f, contract.Result.Into[0])])
	case givesNewObject(contract):
		return origin{isNew: true}
	case f.Model || p.originsOf(f) == nil || p.infoOf(f).mayReturnNothing:
		return elsewhere
	}
	own := p.originsOf(f).result
	result := origin{site: own.site, isElsewhere: own.isElsewhere, isNew: own.isNew}
	for i := range f.Params {
		if own.parameters.has(i) && i+1 < len(call.Args) {
			result = result.or(all.of(call.Args[i+1]))
		}
	}
	return result
}

// givesNewObject reports whether the result of a function of the library is null, or an object that it made.
func givesNewObject(c *semantics.Contract) bool {
	return c != nil && (c.Acquires == semantics.Memory || c.Acquires == semantics.Handle) &&
		!c.Result.Bounded && !c.Result.Lent && len(c.Result.Into) == 0
}
