package triage

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// An analyser reports a leak where the last pointer is lost, and the engine at the call
// that allocated. So a warning may hold if a run leaks an object that was live, and not
// yet lost, when its function ran the warning's statement. It does hold if nothing points
// to the object once that function has returned.

// leakSites are the allocations that a warning may mean.
type leakSites struct {
	// A leak at one of likely confirms the warning, and one at any of possible keeps it
	// from being refuted.
	likely, possible []*icfg.Node
	// own are the calls in the warning's function that it names, or that lead to those.
	own []*icfg.Node
	// losses are the nodes of the statement of which a witness must pass one.
	losses []*icfg.Node
	// mayBeCallers says that the loss may be a caller's: gcc reports a result that is
	// dropped at the return that gave it.
	mayBeCallers bool
}

var allocationStep = lazily(`(?i)\ballocated\b|\ballocation\b`)

func (c *run) locateLeak(q *task, file *source) error {
	w := q.Warning
	// A closing brace stands for every way out of the function.
	atBrace := strings.HasPrefix(strings.TrimSpace(file.lines(w.Line, w.Line)), "}") && !slices.ContainsFunc(q.nodes, isWork)
	if atBrace {
		q.nodes = waysOut(file.functionsAround(w.Line), q.nodes)
	}
	if len(q.nodes) == 0 {
		return errNoCode
	}
	var inside, traced, named []*icfg.Node
	for _, f := range q.functions() {
		inside = append(inside, f.Nodes...)
		named = append(named, assignments(f, w.variable())...)
	}
	for _, step := range w.Trace {
		if m := c.sources.find(step.File); m.err == nil && allocationStep().MatchString(step.Message) && step.Message != w.Message {
			traced = append(traced, m.source.statementAt(step.Line)...)
		}
	}
	// A stream is no heap object, and an allocator with no body makes none.
	suspects := slices.Concat(traced, named)
	if len(suspects) == 0 {
		suspects = inside
	}
	if i := slices.IndexFunc(suspects, c.acquiresUnseen); i >= 0 {
		q.unchecked = "what " + suspects[i].Callee().Name + " gives is not checked for leaks"
	}
	meant := slices.DeleteFunc(traced, func(n *icfg.Node) bool { return len(c.allocationsUnder(n)) == 0 })
	if len(meant) == 0 {
		meant = slices.DeleteFunc(named, func(n *icfg.Node) bool { return len(c.allocationsUnder(n)) == 0 })
	}
	sites := &leakSites{likely: c.allocationsUnder(meant...), possible: c.allocationsUnder(slices.Concat(meant, inside)...)}
	if len(meant) == 0 {
		sites.likely, sites.possible = sites.possible, c.allocationsUnder(c.ir.Nodes...)
		if len(sites.likely) == 0 {
			sites.likely = sites.possible
		}
	} else if !slices.ContainsFunc(meant, func(n *icfg.Node) bool { return n.Func != q.nodes[0].Func }) && len(q.functions()) == 1 {
		sites.own = meant
	}
	sites.mayBeCallers = slices.ContainsFunc(q.nodes, func(n *icfg.Node) bool { return n.Kind == icfg.Return && len(n.Args) > 0 })
	if len(w.Trace) > 0 {
		m := c.sources.find(w.Trace[0].File)
		sites.mayBeCallers = m.err != nil || !slices.Contains(m.source.functionsAround(w.Trace[0].Line), q.nodes[0].Func)
	}
	if sites.own == nil && len(meant) > 0 && len(w.Trace) > 0 && !sites.mayBeCallers && len(q.functions()) == 1 {
		// The trace starts in the function, so one of its calls made the object.
		sites.own = c.callsMaking(inside, sites.likely)
	}
	if len(sites.possible) == 0 {
		return errors.New("the program allocates nothing that Lutra knows of; add the source of its allocator")
	}
	sites.losses = q.nodes
	if !atBrace {
		sites.losses = withoutGuards(q.nodes)
	}
	q.leak, q.checks = sites, q.nodes
	return nil
}

// callsMaking returns those of nodes under which one of some allocations lies.
func (c *run) callsMaking(nodes, allocations []*icfg.Node) (calls []*icfg.Node) {
	for _, n := range nodes {
		if slices.ContainsFunc(c.allocationsUnder(n), func(made *icfg.Node) bool { return slices.Contains(allocations, made) }) {
			calls = append(calls, n)
		}
	}
	return calls
}

// withoutGuards leaves out the nodes of a line that lead to a return on it. A run that
// only tests the condition of "if (failed) return;" shows no leak at that return.
func withoutGuards(nodes []*icfg.Node) []*icfg.Node {
	leads := map[*icfg.Node]bool{}
	isReturn := func(n *icfg.Node) bool { return n.Kind == icfg.Return && !n.Implicit }
	for _, n := range nodes {
		leads[n] = isReturn(n)
	}
	for grew := true; grew; {
		grew = false
		for _, n := range slices.Backward(nodes) {
			if !leads[n] && slices.ContainsFunc(n.Succs, func(next *icfg.Node) bool { return leads[next] }) {
				leads[n], grew = true, true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(nodes), func(n *icfg.Node) bool { return leads[n] && !isReturn(n) })
}

func (c *run) acquiresUnseen(n *icfg.Node) bool {
	f := n.Callee()
	if f == nil || n.Succs[0].Dst == icfg.NoReg && f.IsExternal() {
		return false
	}
	if f.IsExternal() {
		return n.Func.Regs[n.Succs[0].Dst].Width == c.width
	}
	return f.Model && (strings.Contains(f.Name, "open") || f.Name == "tmpfile")
}

func isWork(n *icfg.Node) bool { return !n.Implicit && n.Kind != icfg.Return && n.Kind != icfg.Nop }

// waysOut adds to the nodes of a brace the returns and calls of its functions.
func waysOut(functions []*icfg.Function, nodes []*icfg.Node) []*icfg.Node {
	for _, f := range functions {
		for _, n := range f.Nodes {
			if n.Kind == icfg.Return || n.Kind == icfg.Call || n.Kind == icfg.ReturnSite {
				nodes = append(nodes, n)
			}
		}
	}
	return nodes
}

// assignments returns the calls whose results a variable gets, unless it also gets
// another pointer.
func assignments(f *icfg.Function, name string) []*icfg.Node {
	isNamed := func(r icfg.Reg) bool { return r != icfg.NoReg && name != "" && f.Regs[r].Name == name }
	if slices.ContainsFunc(f.Params, isNamed) {
		return nil
	}
	var calls []*icfg.Node
	for _, n := range f.Nodes {
		switch {
		case n.Kind == icfg.Call && isNamed(n.Succs[0].Dst):
			calls = append(calls, n)
		case isNamed(n.Dst) && (n.Kind == icfg.Load || slices.ContainsFunc(n.Args, func(o icfg.Operand) bool { return o.Kind == icfg.InRegister && o.Reg != n.Dst })):
			return nil
		}
	}
	return calls
}

func allocates(n *icfg.Node) bool { return n.Kind == icfg.Alloc && n.Site.Storage == icfg.Heap }

// allocationsUnder returns the user's calls that the engine would blame for the objects
// that some nodes make, in order of ID.
func (c *run) allocationsUnder(nodes ...*icfg.Node) []*icfg.Node {
	found, seen := map[int32]*icfg.Node{}, map[*icfg.Function]bool{}
	for work := slices.Clone(nodes); len(work) > 0; work = work[1:] {
		n := work[0]
		if !n.Func.Model && allocates(n) {
			found[n.ID] = n
		}
		if n.Kind != icfg.Call {
			continue
		}
		for _, f := range c.graph.Callees(n) {
			if f.Model && !n.Func.Model && c.modelAllocates(f) {
				found[n.ID] = n
			}
			if !seen[f] {
				seen[f], work = true, append(work, f.Nodes...)
			}
		}
	}
	var list []*icfg.Node
	for _, id := range slices.Sorted(maps.Keys(found)) {
		list = append(list, found[id])
	}
	return list
}

func (c *run) modelAllocates(f *icfg.Function) bool {
	does, known := c.allocating[f]
	if !known {
		does = slices.ContainsFunc(c.graph.Reachable(f), func(g *icfg.Function) bool { return g.Model && slices.ContainsFunc(g.Nodes, allocates) })
		c.allocating[f] = does
	}
	return does
}
