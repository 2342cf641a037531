package triage

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/leaks"
	"github.com/lutra/lutra/internal/semantics"
)

// facts are what the tasks of a run need to know of the whole program. Each is found once.
type facts struct {
	ir *icfg.Program
	// graph holds for a run from any function.
	graph *icfg.Graph
	width uint8 // of a pointer
	// userNodes counts those that are not the models'.
	userNodes int

	// failures say whether an allocation or a library call fails.
	failures       []*icfg.Node
	readsArguments bool
	hooksLibrary   bool
	// stops are where a run ends with no search for leaks, and exits where it ends with one.
	stops, exits []*icfg.Node
	allocations  func() []*icfg.Node
	descriptors  func() *leaks.Descriptors
	returnsLocal func() bool
	innerArrays  func() *innerArrays
	inHandlers   func() map[*icfg.Function]bool

	modelAllocates map[*icfg.Function]bool
	// The rest hold, by function, its allocations, its calls, and whether it or a callee allocates.
	allocatedIn, callsIn map[*icfg.Function][]*icfg.Node
	allocatesBelow       map[*icfg.Function]bool
}

func newFacts(graph *icfg.Graph) *facts {
	ir := graph.Program()
	p := &facts{
		ir: ir, graph: graph, width: uint8(8 * ir.PointerSize), readsArguments: readsArguments(ir), hooksLibrary: semantics.HooksLibrary(ir),
		failures:       nodesWhere(ir.Nodes, decidesFailure),
		stops:          nodesWhere(ir.Nodes, func(n *icfg.Node) bool { return semantics.EffectOf(n).Fault != "" }),
		exits:          nodesWhere(ir.Nodes, func(n *icfg.Node) bool { return semantics.FindsLeaks(n, nil) }),
		innerArrays:    sync.OnceValue(func() *innerArrays { return findInnerArrays(ir) }),
		modelAllocates: map[*icfg.Function]bool{}, allocatesBelow: map[*icfg.Function]bool{},
		allocatedIn: map[*icfg.Function][]*icfg.Node{}, callsIn: map[*icfg.Function][]*icfg.Node{},
	}
	for _, f := range ir.UserFunctions() {
		p.userNodes += len(f.Nodes)
	}
	p.allocations = sync.OnceValue(func() []*icfg.Node { return nodesWhere(ir.Nodes, p.allocates) })
	p.descriptors = sync.OnceValue(func() *leaks.Descriptors { return leaks.NewDescriptors(ir) })
	p.returnsLocal = sync.OnceValue(func() bool { return slices.ContainsFunc(ir.Nodes, returnsOwnVariable) })
	p.inHandlers = sync.OnceValue(func() map[*icfg.Function]bool { return runInHandlers(graph) })
	return p
}

// runInHandlers returns the functions that may run in a signal handler or a thread which the
// program sets up.
func runInHandlers(graph *icfg.Graph) map[*icfg.Function]bool {
	found := map[*icfg.Function]bool{}
	if !graph.Unseen().InstallsHandlers() {
		return found
	}
	for _, handler := range graph.Program().UserFunctions() {
		if handler.AddressTaken && !found[handler] {
			for _, f := range graph.Reachable(handler) {
				found[f] = true
			}
		}
	}
	return found
}

// decidesFailure reports whether n says if an allocation or a library call fails.
func decidesFailure(n *icfg.Node) bool {
	return (n.Is(icfg.AllocFails) || n.Is(icfg.CallFails)) && n.Dst != icfg.NoReg
}

// readsArguments reports whether the user's code may depend on the program's arguments.
// Many a main declares them and never looks.
func readsArguments(program *icfg.Program) bool {
	if program.Start == nil {
		return true
	}
	for _, n := range program.Start.Nodes {
		if f := n.Callee(); f != nil && !f.Model && f != program.FuzzTarget {
			live := icfg.Liveness(f)
			if f.Varargs != icfg.NoReg || slices.ContainsFunc(f.Params, func(r icfg.Reg) bool { return live.IsLive(f.Entry(), r) }) {
				return true
			}
		}
	}
	// A model may have them too, for the program's name.
	for _, n := range program.Nodes {
		for _, o := range n.Args {
			if o.Kind == icfg.SiteAddress && o.Site.Name == "__lutra_arguments" && n.Kind != icfg.Store {
				return true
			}
		}
	}
	return false
}

// runsProgram reports whether n is a call that may run code other than the library's own.
func (p *facts) runsProgram(n *icfg.Node) bool {
	if n.Kind != icfg.Call {
		return false
	}
	contract := semantics.ContractOf(n.Callee())
	if contract == nil {
		return n.Callee() == nil || !n.Callee().Model
	}
	return contract.RunsProgram() || p.hooksLibrary
}

// functionsBelow yields the functions of the program that the calls among some nodes may run,
// at any depth.
func (p *facts) functionsBelow(nodes []*icfg.Node) iter.Seq[*icfg.Function] {
	return func(yield func(*icfg.Function) bool) {
		for f := range p.calledFrom(nodes, func(n *icfg.Node) bool { return n.Func.Model || p.runsProgram(n) }) {
			if !f.Model && !yield(f) {
				return
			}
		}
	}
}

// below returns the nodes of functionsBelow.
func (p *facts) below(nodes []*icfg.Node) (found []*icfg.Node) {
	for f := range p.functionsBelow(nodes) {
		found = append(found, f.Nodes...)
	}
	return found
}

// calledFrom yields the functions that the calls among some nodes may enter, directly or not,
// nearest first. It passes over the calls that it does not follow.
func (p *facts) calledFrom(nodes []*icfg.Node, follows func(*icfg.Node) bool) iter.Seq[*icfg.Function] {
	return func(yield func(*icfg.Function) bool) {
		seen := map[*icfg.Function]bool{}
		for work := nodesWhere(nodes, isCall); len(work) > 0; work = work[1:] {
			if !follows(work[0]) {
				continue
			}
			for _, f := range p.graph.Callees(work[0]) {
				if seen[f] {
					continue
				}
				seen[f], work = true, append(work, cached(p.callsIn, f, isCall)...)
				if !yield(f) {
					return
				}
			}
		}
	}
}

// cached returns the nodes of f that pass a test, whose results are kept in found.
func cached(found map[*icfg.Function][]*icfg.Node, f *icfg.Function, passes func(*icfg.Node) bool) []*icfg.Node {
	nodes, known := found[f]
	if !known {
		nodes = nodesWhere(f.Nodes, passes)
		found[f] = nodes
	}
	return nodes
}

func isCall(n *icfg.Node) bool { return n.Kind == icfg.Call }

func everyCall(*icfg.Node) bool { return true }

func makesHeapObject(n *icfg.Node) bool { return n.Kind == icfg.Alloc && n.Site.Storage == icfg.Heap }

// allocates reports whether the engine may blame n, a node of the user's, for a leak.
func (p *facts) allocates(n *icfg.Node) bool {
	if n.Func.Model {
		return false
	}
	return makesHeapObject(n) || isCall(n) && slices.ContainsFunc(p.graph.Callees(n), p.isAllocatingModel)
}

func (p *facts) isAllocatingModel(f *icfg.Function) bool {
	does, known := p.modelAllocates[f]
	if !known && f.Model {
		called := append(slices.Collect(p.calledFrom(f.Nodes, func(n *icfg.Node) bool { return n.Func.Model })), f)
		does = slices.ContainsFunc(called, func(g *icfg.Function) bool { return g.Model && slices.ContainsFunc(g.Nodes, makesHeapObject) })
		p.modelAllocates[f] = does
	}
	return does
}

// allocationsUnder returns the allocations among some nodes and below their calls, by ID.
func (p *facts) allocationsUnder(nodes ...*icfg.Node) []*icfg.Node {
	found := nodesWhere(nodes, p.allocates)
	for f := range p.calledFrom(nodes, everyCall) {
		found = append(found, cached(p.allocatedIn, f, p.allocates)...)
	}
	return distinctNodes(found)
}

// leadsToAllocation reports whether there are allocationsUnder n.
func (p *facts) leadsToAllocation(n *icfg.Node) bool {
	return p.allocates(n) || isCall(n) && slices.ContainsFunc(p.graph.Callees(n), func(f *icfg.Function) bool {
		does, known := p.allocatesBelow[f]
		if !known {
			does = len(p.allocationsUnder(f.Nodes...)) > 0
			p.allocatesBelow[f] = does
		}
		return does
	})
}

func nodesWhere(nodes []*icfg.Node, passes func(*icfg.Node) bool) (found []*icfg.Node) {
	for _, n := range nodes {
		if passes(n) {
			found = append(found, n)
		}
	}
	return found
}

// distinctNodes sorts nodes by ID, in place, and drops repeats.
func distinctNodes(nodes []*icfg.Node) []*icfg.Node {
	slices.SortFunc(nodes, func(a, b *icfg.Node) int { return cmp.Compare(a.ID, b.ID) })
	return slices.Compact(nodes)
}

func functionsOf(nodes []*icfg.Node) (found []*icfg.Function) {
	for _, n := range nodes {
		if !slices.Contains(found, n.Func) {
			found = append(found, n.Func)
		}
	}
	return found
}
