package triage

import (
	"errors"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage/internal/classify"
)

// A static analyser reports a leak where the last pointer is lost. A sanitizer, like the
// engine, reports it at the call that allocated, or at a call above that. So a warning has
// up to two readings:
//
//   - The loss. It may hold if a run leaks an object that was live, and not yet lost, when its
//     function ran the statement. It does hold if nothing points to the object once that
//     function has returned.
//   - The allocation. It holds if a run leaks an object that the statement made.

// leakSites are the allocations that a warning may mean.
type leakSites struct {
	// A leak at one of likely confirms the warning, and one at any of possible keeps it
	// from being refuted.
	likely, possible []*icfg.Node
	// own, if it is set, are calls in the warning's function of which one surely made the object.
	own []*icfg.Node
	// losses are the nodes of the statement of which a witness of the loss must pass one. There
	// are none if that reading cannot be confirmed.
	losses []*icfg.Node
	// makers are the calls of the statement that allocate, if the warning may be placed at those.
	// confirmsMade says that the leak of what they make confirms it.
	makers       []*icfg.Node
	confirmsMade bool
	// unrelated are calls whose objects do not confirm it, since they never get to what it names.
	unrelated []*icfg.Node
	// lostLater says that the object may be lost after the function has returned. Besides the
	// allocation, that is so where gcc reports a result that is dropped at the return that gave it.
	lostLater bool
	// uncheckedInSearch are the further ways in which the warning may be true that the engine lets pass.
	uncheckedInSearch []uncheckedCase
	// isLostHere says that the trace makes the object and loses it at the statement, in one invocation.
	isLostHere bool
}

func (c *run) locateLeak(q *task) error {
	w := q.warning
	// A closing brace stands for every way out of the function.
	atBrace := !slices.ContainsFunc(q.nodes, func(n *icfg.Node) bool { return !n.Implicit && (n.Kind != icfg.Return || !endsFunction(n)) })
	if atBrace {
		q.nodes = waysOut(c.sources.functionsAround(Step{File: w.File, Line: w.Line}), q.nodes)
	}
	if len(q.nodes) == 0 {
		return errNoCode
	}
	if err := c.addOtherPlaces(q); err != nil {
		return err
	}
	if len(c.allocations()) == 0 {
		return errors.New("the program allocates nothing that Lutra knows of; add the source of its allocator")
	}
	sites := &leakSites{losses: q.nodes}
	if !atBrace {
		sites.losses = withoutGuards(q.nodes)
	}
	if q.reading.AtOrigin && !atBrace {
		sites.makers = nodesWhere(q.nodes, c.leadsToAllocation)
	}
	q.leak, q.checks, q.inCallees = sites, q.nodes, slices.ContainsFunc(sites.makers, c.runsProgram)
	startsHere := c.startsInFunction(q)
	returnsValue := slices.ContainsFunc(q.nodes, func(n *icfg.Node) bool { return n.Kind == icfg.Return && len(n.Args) > 0 })
	sites.lostLater = len(sites.makers) > 0 || len(w.Trace) > 0 && !startsHere || len(w.Trace) == 0 && returnsValue
	c.findLeakedObject(q, startsHere)
	return nil
}

// findLeakedObject fills in the allocations, from the trace or else from the variable's name.
func (c *run) findLeakedObject(q *task, startsHere bool) {
	sites, name := q.leak, q.reading.Subject.Text
	var inside, traced []*icfg.Node
	for _, f := range q.functions() {
		inside = append(inside, f.Nodes...)
	}
	for _, step := range q.warning.Trace {
		if classify.IsAllocationNote(step.Message) && step.Message != q.warning.Message {
			traced = append(traced, c.sources.statementAt(step)...)
		}
	}
	isAnonymous := name == "" && !slices.ContainsFunc(traced, c.leadsToAllocation)
	if isAnonymous && len(sites.makers) > 0 {
		name = soleReceiver(q.nodes)
	}
	var named []*icfg.Node
	for _, f := range q.functions() {
		named = append(named, assignments(f, name)...)
	}
	meant, isSure := nodesWhere(traced, c.leadsToAllocation), true
	if len(meant) == 0 {
		// A function of the program may hand over an object that it did not make. A static
		// analyser has seen that it does not.
		meant = nodesWhere(named, c.leadsToAllocation)
		isSure = len(meant) > 0 && len(meant) == len(named) && (q.reading.Exact || !slices.ContainsFunc(meant, c.runsProgram))
	}
	if len(meant) == 0 && q.reading.Exact && len(q.functions()) == 1 {
		meant = nodesWhere(storedCalls(q.nodes[0].Func, name), c.leadsToAllocation)
		isSure = len(meant) > 0 && len(meant) == len(storedCalls(q.nodes[0].Func, name))
		named = append(named, meant...)
	}
	// gcc also warns of a stream as it does of memory.
	if len(meant) > 0 && len(nodesWhere(meant, opensDescriptor)) == len(meant) {
		q.kind = symbolic.DescriptorLeak
	}
	sites.likely, sites.possible = c.allocationsUnder(meant...), c.allocations()
	switch {
	case isAnonymous && len(sites.makers) > 0:
		sites.likely, sites.losses = c.allocationsUnder(sites.makers...), nil
	case len(meant) == 0:
		sites.likely = c.allocationsUnder(inside...)
	}
	if len(sites.likely) == 0 {
		sites.likely = sites.possible
	}
	sites.confirmsMade = isAnonymous || slices.ContainsFunc(sites.makers, func(n *icfg.Node) bool { return slices.Contains(meant, n) })
	c.excludeUnrelated(q, inside, traced)
	if isSure {
		sites.possible = c.allocationsUnder(slices.Concat(meant, inside)...)
		if made := c.madeAlongTrace(q); made != madeEarlier {
			sites.own = c.ownCalls(q, meant, startsHere || made == madeWithin)
			returns := slices.ContainsFunc(q.nodes, func(n *icfg.Node) bool { return n.Kind == icfg.Return })
			sites.isLostHere = q.reading.Exact && len(traced) > 0 && (startsHere || made == madeWithin && !returns)
		}
	}
	suspects := slices.Concat(traced, named)
	if len(suspects) == 0 {
		suspects = inside
	}
	if q.reading.AtOrigin {
		suspects = slices.Concat(suspects, q.nodes, c.below(q.nodes))
	}
	c.addUncheckedLeaks(q, suspects)
}

// making says when a trace makes its object, as seen from the invocation that runs the warning's statement.
type making int

const (
	madeSometime making = iota // the trace does not tell
	madeWithin                 // by that invocation, or by a call of its
	madeEarlier                // perhaps before that began, so a proof about one invocation does not cover it
)

func (c *run) madeAlongTrace(q *task) making {
	trace, f := q.warning.Trace, q.nodes[0].Func
	made := slices.IndexFunc(trace, func(step Step) bool { return classify.IsAllocationNote(step.Message) })
	isOutside := func(step Step) bool { return !slices.Contains(c.sources.functionsAround(step), f) }
	enters := func(step Step) bool { return step.startsWith(entryWords) && !isOutside(step) }
	// Not every analyser shows an entry. A call at the statement itself has not begun.
	calls := func(step Step) bool {
		return slices.ContainsFunc(c.sources.statementAt(step), func(n *icfg.Node) bool { return n.Callee() == f && !slices.Contains(q.nodes, n) })
	}
	switch {
	case made < 0:
		return madeSometime
	case slices.ContainsFunc(trace[made:], enters), slices.ContainsFunc(trace[made+1:], calls):
		return madeEarlier
	case slices.ContainsFunc(trace[:made], enters), !slices.ContainsFunc(trace[made:], isOutside):
		return madeWithin
	}
	return madeSometime
}

// excludeUnrelated keeps the leak of another object than the named one from confirming the
// warning. inside are the nodes of its function, and traced those where its trace allocates.
func (c *run) excludeUnrelated(q *task, inside, traced []*icfg.Node) {
	name := q.reading.Subject.Text
	if name == "" {
		return
	}
	calls := nodesWhere(inside, func(n *icfg.Node) bool {
		contract := semantics.ContractOf(n.Callee())
		return isCall(n) && c.leadsToAllocation(n) && (contract == nil || contract.At(n).Acquires != semantics.NoResource)
	})
	unrelated := nodesWhere(calls, func(n *icfg.Node) bool { return !slices.Contains(traced, n) && !mayGive(n, name) })
	// A name that no call gives its value to is in doubt, unless the trace tells or there is no choice.
	if len(unrelated) < len(calls) || len(traced) == 0 && len(calls) > 1 {
		q.leak.unrelated = unrelated
	}
}

// mayGive reports whether a call's result may be assigned to what has a name, or the call is
// given the address of that.
func mayGive(call *icfg.Node, name string) bool {
	f, result := call.Func, call.Succs[0].Dst
	if slices.ContainsFunc(call.Sources, func(e *icfg.Expr) bool { return spells(e, name) && e.Text != name }) {
		return true
	}
	isDerived := derivedFrom(f.Nodes, result)
	return result != icfg.NoReg && slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool {
		if n.Kind == icfg.Store {
			return isDerived(n.Args[1]) && spells(n.Expr, name)
		}
		return n.Dst != icfg.NoReg && f.Regs[n.Dst].Name == name && isDerived(icfg.Operand{Kind: icfg.InRegister, Reg: n.Dst})
	})
}

// ownCalls returns the calls in the warning's function that make what some others do, or nil.
// isWithin says that the trace makes the object while that function is under way.
func (c *run) ownCalls(q *task, meant []*icfg.Node, isWithin bool) []*icfg.Node {
	f := q.nodes[0].Func
	switch {
	case len(q.functions()) > 1:
		return nil
	case !slices.ContainsFunc(meant, func(n *icfg.Node) bool { return n.Func != f }):
		return distinctNodes(slices.Concat(meant, q.leak.makers))
	case !isWithin:
		return nil
	}
	return nodesWhere(f.Nodes, func(n *icfg.Node) bool {
		return slices.Contains(q.leak.makers, n) ||
			slices.ContainsFunc(c.allocationsUnder(n), func(made *icfg.Node) bool { return slices.Contains(q.leak.likely, made) })
	})
}

func (c *run) addUncheckedLeaks(q *task, suspects []*icfg.Node) {
	var cases, inSearch caseList
	isUnchecked := func(to *caseList, passes func(*icfg.Node) bool) {
		if i := slices.IndexFunc(suspects, passes); i >= 0 {
			to.add(true, "what "+suspects[i].Callee().Name+" gives is not checked for leaks", q.nodes)
		}
	}
	isUnchecked(&cases, c.acquiresUnchecked)
	cases.add(q.reading.Unchecked || len(q.reading.OtherKinds) > 0, "the warning's words also describe another defect than a leak", q.nodes)
	if q.kind == symbolic.Leak {
		isUnchecked(&inSearch, opensDescriptor)
	} else {
		suspects = slices.Concat(suspects, c.below(suspects))
		cases.add(!slices.ContainsFunc(suspects, opensDescriptor), "nothing here opens a stream or a descriptor, so the warning may mean another resource", q.nodes)
		// The engine takes a descriptor for held wherever it finds an equal number.
		isUnchecked(&inSearch, func(n *icfg.Node) bool { return acquires(n) == semantics.Descriptor })
	}
	q.unchecked, q.leak.uncheckedInSearch = cases, inSearch
}

func acquires(n *icfg.Node) semantics.Resource {
	if contract := semantics.ContractOf(n.Callee()); contract != nil {
		return contract.Acquires
	}
	return semantics.NoResource
}

// opensDescriptor reports whether n is a call of the library that may open a stream or a descriptor.
func opensDescriptor(n *icfg.Node) bool {
	return acquires(n) == semantics.Descriptor || acquires(n) == semantics.Handle && !strings.HasSuffix(n.Callee().Name, "locale")
}

// acquiresUnchecked reports whether n may give a resource whose leak is no fault, such as a
// mapping, or what an allocator with no body makes.
func (p *facts) acquiresUnchecked(n *icfg.Node) bool {
	if f := n.Callee(); f != nil && f.IsExternal() {
		result := n.Succs[0].Dst
		return result != icfg.NoReg && n.Func.Regs[result].Width == p.width
	}
	return acquires(n) != semantics.NoResource && acquires(n) != semantics.Memory && !opensDescriptor(n)
}

// soleReceiver returns the name of the variable that gets the result of a statement which
// only allocates, as "p = malloc(n)" does. Such a statement can lose nothing but what p held.
func soleReceiver(nodes []*icfg.Node) (name string) {
	for _, n := range nodes {
		contract := semantics.ContractOf(n.Callee())
		switch {
		case isCall(n) && (contract == nil || contract.Does(semantics.Write|semantics.Free|semantics.Call)),
			n.Kind == icfg.Store, n.Kind == icfg.Copy, n.Kind == icfg.Fill, n.Kind == icfg.Return, n.Kind == icfg.Free:
			return ""
		case n.Dst == icfg.NoReg || n.Func.Regs[n.Dst].Name == "":
		case name != "" && name != n.Func.Regs[n.Dst].Name:
			return ""
		default:
			name = n.Func.Regs[n.Dst].Name
		}
	}
	return name
}

// endsFunction reports whether a Return is the one that a closing brace stands for.
func endsFunction(n *icfg.Node) bool {
	return len(n.Args) == 0 && !slices.ContainsFunc(n.Func.Nodes, func(other *icfg.Node) bool { return other.Pos.Line > n.Pos.Line })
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
	return nodesWhere(nodes, func(n *icfg.Node) bool { return !leads[n] || isReturn(n) })
}

// waysOut adds to the nodes of a brace the returns and calls of its functions.
func waysOut(functions []*icfg.Function, nodes []*icfg.Node) []*icfg.Node {
	for _, f := range functions {
		nodes = append(nodes, nodesWhere(f.Nodes, func(n *icfg.Node) bool { return n.Kind == icfg.Return || isCall(n) || n.Kind == icfg.ReturnSite })...)
	}
	return distinctNodes(nodes)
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
		case isCall(n) && isNamed(n.Succs[0].Dst):
			calls = append(calls, n)
		case isNamed(n.Dst) && (n.Kind == icfg.Load || slices.ContainsFunc(n.Args, func(o icfg.Operand) bool { return o.Kind == icfg.InRegister && o.Reg != n.Dst })):
			return nil
		}
	}
	return calls
}

// storedCalls is assignments for a variable that lies in memory, since its address is taken. It
// returns nil if the variable is given to a call before its scope ends, which may store another pointer.
func storedCalls(f *icfg.Function, name string) (calls []*icfg.Node) {
	variables := nodesWhere(f.Nodes, func(n *icfg.Node) bool { return n.Kind == icfg.Alloc && name != "" && n.Site.Name == name })
	if len(variables) != 1 {
		return nil
	}
	isAddress := func(o icfg.Operand) bool { return o.Kind == icfg.InRegister && o.Reg == variables[0].Dst }
	for _, n := range f.Nodes {
		switch {
		case !slices.ContainsFunc(n.Args, isAddress), n.Kind == icfg.Load, n.Kind == icfg.Free, n.Implicit:
		case isCall(n) && n.Expr == nil: // its cleanup function
		case n.Kind != icfg.Store || isAddress(n.Args[1]):
			return nil
		case n.Args[1].Kind == icfg.InRegister:
			givers := nodesWhere(f.Nodes, func(call *icfg.Node) bool { return isCall(call) && call.Succs[0].Dst == n.Args[1].Reg })
			if len(givers) == 0 {
				return nil
			}
			calls = append(calls, givers...)
		}
	}
	return calls
}
