package triage

// This file finds code that a real run may have, and that a search does not explore.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// unexplored says what such code may do in a run from entry. It is empty if there is none.
func (p *facts) unexplored(entry *icfg.Function) string {
	var nodes []*icfg.Node
	for _, f := range p.graph.Reachable(entry) {
		if !f.Model {
			nodes = append(nodes, f.Nodes...)
		}
	}
	if name := p.replaceableIn(nodes); name != "" {
		return "code that is not given replaces the weak definition of " + name
	}
	if i := slices.IndexFunc(nodes, mayAllocateInLibrary); i >= 0 && p.hooksLibrary {
		return nodes[i].Callee().Name + " calls the program's own allocator, which its model does not"
	}
	if site := p.handedOverIn(nodes); site != nil {
		return "a handler or a thread writes " + site.Name + " before a volatile or atomic read"
	}
	return ""
}

// replaceableIn names a weak function or constant that some nodes use, if the program is not closed.
func (p *facts) replaceableIn(nodes []*icfg.Node) string {
	if p.graph.Unseen().IsClosed() {
		return ""
	}
	for _, n := range nodes {
		for _, o := range n.Args {
			switch {
			case o.Kind == icfg.FuncAddress && o.Func.Weak && !o.Func.Model && !o.Func.IsExternal():
				return o.Func.Name
			case o.Kind == icfg.SiteAddress && o.Site.Weak && o.Site.ReadOnly:
				return o.Site.Name
			}
		}
	}
	return ""
}

func mayAllocateInLibrary(n *icfg.Node) bool {
	c := semantics.ContractOf(n.Callee())
	return c != nil && (c.Has(semantics.UsesStream) || c.Acquires != semantics.NoResource)
}

// handedOverIn returns a plain variable that some nodes use and a handler may write, if they also
// read a volatile or atomic object by which it may say so. A search lets only the latter change.
func (p *facts) handedOverIn(nodes []*icfg.Node) *icfg.Site {
	unseen := p.graph.Unseen()
	mayLearn := func(n *icfg.Node) bool {
		return n.Kind == icfg.Load && (n.Volatile || n.Atomic) && n.Args[0].Kind == icfg.SiteAddress && unseen.MayChange(n.Args[0].Site)
	}
	if !slices.ContainsFunc(nodes, mayLearn) {
		return nil
	}
	for _, n := range nodes {
		for _, o := range n.Args {
			if s := o.Site; o.Kind == icfg.SiteAddress && !s.Volatile && !s.Atomic && !s.Undefined && !n.Volatile && !n.Atomic && unseen.MayChange(s) {
				return s
			}
		}
	}
	return nil
}
