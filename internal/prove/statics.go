package prove

// This file knows the static variables that only the program can write, and only by name.

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
)

// statics lists, for each static site, the nodes that name it other than to load from it.
type statics map[*icfg.Site][]*icfg.Node

// writersOf returns the nodes that may write a variable, if no others can.
func (p *Prover) writersOf(site *icfg.Site) (writers []*icfg.Node, isPrivate bool) {
	if site.Storage != icfg.Static || site.Model || site.Undefined || site.Name == "" ||
		p.unseen.Escapes(site) || p.unseen.MayName(site) && !p.unseen.IsClosed() {
		return nil, false
	}
	if p.statics == nil {
		p.statics = statics{}
		for _, n := range p.graph.Program().Nodes {
			for _, o := range n.Args {
				if o.Kind == icfg.SiteAddress && n.Kind != icfg.Load {
					p.statics[o.Site] = append(p.statics[o.Site], n)
				}
			}
		}
	}
	return p.statics[site], true
}

// placeOf returns the scalar that a Load or a Store names in a static variable, or the zero place.
func placeOf(n *icfg.Node) place {
	if n.Kind != icfg.Load && n.Kind != icfg.Store || n.Args[0].Kind != icfg.SiteAddress {
		return place{}
	}
	at := place{site: n.Args[0].Site, offset: int64(n.Args[0].Value) + n.Offset, width: n.Args[len(n.Args)-1].Width}
	if n.Kind == icfg.Load {
		at.width = n.Func.Regs[n.Dst].Width
	}
	return at
}

// storesTo returns all that writes a scalar of a static variable, if each is a store of just that.
func (p *Prover) storesTo(at place) (stores []*icfg.Node, areAll bool) {
	if at.site == nil || at.site.Volatile || at.offset < 0 || at.end() > at.site.Size {
		return nil, false
	}
	writers, isPrivate := p.writersOf(at.site)
	for _, n := range writers {
		switch written := placeOf(n); {
		case written.site != at.site:
			return nil, false
		case written == at:
			stores = append(stores, n)
		case written.offset < at.end() && at.offset < written.end():
			return nil, false
		}
	}
	return stores, isPrivate
}

// isLeftAloneByHandlers reports whether a closed program writes a scalar of a static variable only in
// code that no handler runs.
func (p *Prover) isLeftAloneByHandlers(at place) bool {
	if !p.installsHandlers || !p.unseen.IsClosed() || p.startsThreads {
		return false
	}
	stores, areAll := p.storesTo(at)
	return areAll && !at.site.Atomic && !slices.ContainsFunc(stores, func(n *icfg.Node) bool { return p.runsAsynchronously(n.Func) })
}

// runsAsynchronously reports whether f may run below a function that the library may call.
func (p *Prover) runsAsynchronously(f *icfg.Function) bool {
	if p.asynchronous == nil {
		p.asynchronous = map[*icfg.Function]bool{}
		work := slices.DeleteFunc(slices.Clone(p.graph.Program().UserFunctions()), func(g *icfg.Function) bool { return !g.AddressTaken || !p.isEntered(g) })
		for ; len(work) > 0; work = work[1:] {
			if g := work[0]; !g.Model && !p.asynchronous[g] {
				p.asynchronous[g] = true
				for _, n := range g.Nodes {
					if n.Kind == icfg.Call {
						targets, _ := p.targetsOf(n)
						work = append(work, targets...)
					}
				}
			}
		}
	}
	return p.asynchronous[f]
}

// callersOf returns some functions and all that may call them, at any depth. It is nil if unseen
// code, the library or a handler may be among those.
func (p *Prover) callersOf(functions []*icfg.Function) map[*icfg.Function]bool {
	found := map[*icfg.Function]bool{}
	for work := slices.Clone(functions); len(work) > 0; work = work[1:] {
		switch f := work[0]; {
		case found[f] || f == p.graph.Program().Start:
		case f.Model || p.isEntered(f) || slices.Contains(p.handlers(), f):
			return nil
		default:
			found[f] = true
			for _, call := range p.graph.Callers(f) {
				work = append(work, call.Func)
			}
		}
	}
	return found
}

// leavesAlone reports whether a call surely does not write a variable, by the call graph alone.
// That holds even if it runs unseen code, so long as that can get to none of the writers.
func (a *analysis) leavesAlone(call *icfg.Node, site *icfg.Site) bool {
	above, known := a.aboveWriters[site]
	if !known {
		if writers, isPrivate := a.writersOf(site); isPrivate {
			above = a.callersOf(functionsOf(writers))
		}
		a.aboveWriters[site] = above
	}
	if call == nil || above == nil {
		return false
	}
	targets, _ := a.targetsOf(call)
	// The writers run in the first thread. So must the root, or they may run beside it.
	return !slices.ContainsFunc(targets, func(f *icfg.Function) bool { return above[f] }) && a.isInFirstThread()
}

func (a *analysis) isInFirstThread() bool {
	f := a.root.function
	if _, known := a.inFirstThread[f]; !known {
		a.inFirstThread[f] = a.callersOf([]*icfg.Function{f}) != nil
	}
	return a.inFirstThread[f]
}

// mayWriteByName reports whether a call, or unseen code if that is nil, may write part of a variable that has not escaped.
func (a *analysis) mayWriteByName(call *icfg.Node, read write) bool {
	s := a.summaryOf(call)
	if !s.runsUnseen {
		return a.anyHits(&s.named, read)
	}
	may := true
	if a.leavesAlone(call, read.site) {
		writers, _ := a.writersOf(read.site)
		a.relyOn(onlyWriters(read.site, functionsOf(writers)), nil, func() { may = false })
	}
	return may
}

func onlyWriters(site *icfg.Site, writers []*icfg.Function) string {
	if len(writers) == 1 {
		return fmt.Sprintf("only %s writes %s", writers[0].Name, site.Name)
	}
	return "no call in between can write " + site.Name
}

// functionsOf returns the functions of some nodes, in the order in which they first appear.
func functionsOf(nodes []*icfg.Node) []*icfg.Function {
	var functions []*icfg.Function
	seen := map[*icfg.Function]bool{}
	for _, n := range nodes {
		if !seen[n.Func] {
			seen[n.Func], functions = true, append(functions, n.Func)
		}
	}
	return functions
}
