// Package rewrite has what passes over the IR share.
package rewrite

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// Clone copies all of p that refers to a node, a function or a site. A pass may then change those,
// and add registers.
func Clone(p *icfg.Program) *icfg.Program {
	q := *p
	q.Warnings = slices.Clip(p.Warnings)
	q.Functions, q.Sites, q.Nodes = copies(p.Functions), copies(p.Sites), copies(p.Nodes)
	site := func(s *icfg.Site) *icfg.Site {
		if s == nil {
			return nil
		}
		return q.Sites[s.Index]
	}
	function := func(f *icfg.Function) *icfg.Function {
		if f == nil {
			return nil
		}
		return q.Functions[f.Index]
	}
	operand := func(o icfg.Operand) icfg.Operand {
		o.Site, o.Func = site(o.Site), function(o.Func)
		return o
	}
	nodes := func(old []*icfg.Node) []*icfg.Node {
		return mapped(old, func(n *icfg.Node) *icfg.Node { return q.Nodes[n.ID] })
	}
	for _, n := range q.Nodes {
		n.Func, n.Site, n.Args, n.Succs = function(n.Func), site(n.Site), mapped(n.Args, operand), nodes(n.Succs)
	}
	for _, f := range q.Functions {
		f.Nodes, f.VarargsSite, f.Regs = nodes(f.Nodes), site(f.VarargsSite), slices.Clip(f.Regs)
	}
	for _, s := range q.Sites {
		s.Relocs = mapped(s.Relocs, func(r icfg.Reloc) icfg.Reloc {
			r.Value = operand(r.Value)
			return r
		})
	}
	q.Start, q.Inlined = function(p.Start), map[string][]*icfg.Node{}
	q.Constructors, q.Destructors = mapped(p.Constructors, function), mapped(p.Destructors, function)
	q.RegisterDestructors, q.FuzzTarget = function(p.RegisterDestructors), function(p.FuzzTarget)
	for name, calls := range p.Inlined {
		q.Inlined[name] = nodes(calls)
	}
	return &q
}

func copies[T any](old []*T) []*T {
	return mapped(old, func(value *T) *T { return new(*value) })
}

func mapped[T any](old []T, f func(T) T) []T {
	all := slices.Clone(old)
	for i := range all {
		all[i] = f(all[i])
	}
	return all
}
