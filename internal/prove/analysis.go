package prove

// This file drives the passes from one entry. It is Houdini (Flanagan and Leino, "Houdini, an
// Annotation Assistant for ESC/Java", FME 2001): each pass assumes the candidate invariants that
// are left, and drops those that it cannot show again, until one drops none.

import (
	"cmp"
	"context"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// analysis is one attempt at a claim, from one entry.
type analysis struct {
	*Prover
	effort
	ctx   context.Context
	claim *Claim
	nodes map[*icfg.Node]bool // of the claim
	root  *invocation
	// inferred is the invariant whose writes are the claim's nodes, if that is what it is for.
	inferred *invariant
	// withheld is the reason of a fact that must not be used.
	withheld string

	// These last from pass to pass.
	invocations map[callKey]*invocation
	objects     map[objectKey]*object
	loops       map[point]*loop
	dropped     []obligation    // of the candidates that have failed
	lostMembers map[access]bool // to writes that do not name them
	totalSteps  int
	failure     error

	// These belong to one pass.
	steps       int
	variables   uint64
	widenings   []widening
	learned     bool // a loop was found to change more than had been supposed
	obligations []obligation
	candidates  []candidate
	unshown     []obligation // the one that ended the attempt, if any did
	readings    []reading    // of the places that have no invariant among those assumed
	reasons     []reason     // of the facts that were used
	checked     checked
	userNode    *icfg.Node // the latest that was checked outside the models
	// These tell relevance.go where the variables come from.
	given        []*term.Term // to the root
	loads        []loaded
	unknownCells []unknownCell
	passedOver   []passedCall
	tableReads   []tableRead
	// arguments are the pointers that the root was given, and heldByCallers the registers of
	// the invocations that wait for the current one. Both serve claims about leaks.
	arguments, heldByCallers []value
}

// invocation is a function, as one chain of calls enters it.
type invocation struct {
	function *icfg.Function
	caller   *invocation
	depth    int
	// leads marks an invocation on the way to the claim, which has chain still to call.
	leads bool
	chain []link
	// blamed marks a callee whose faults are those of the claim's statement, and allocates
	// one in which no allocation may go unseen.
	blamed, allocates bool
}

// link is a call on the way to the claim.
type link struct {
	call   *icfg.Node
	callee *icfg.Function
}

// isClaimed reports whether the claim's nodes are those of this invocation.
func (in *invocation) isClaimed() bool { return in.leads && len(in.chain) == 0 }

type callKey struct {
	point
	function *icfg.Function
	leads    bool
}

// point is a node in an invocation.
type point struct {
	in   *invocation
	node *icfg.Node
}

// obligation says that bad cannot hold together with the guard.
type obligation struct {
	guard   semantics.Guard
	bad     *term.Term
	checked checked
}

// checked is the node that is about to run.
type checked struct {
	node     *icfg.Node
	operands []value
}

// candidate is an obligation that may fail, at the cost of the guess that its key names.
type candidate struct {
	wrong map[candidateKey]bool
	key   candidateKey
	obligation
}

func newAnalysis(ctx context.Context, p *Prover, claim *Claim, f *icfg.Function, chain []link, e effort) *analysis {
	nodes := make(map[*icfg.Node]bool, len(claim.Nodes))
	for _, n := range claim.Nodes {
		nodes[n] = true
	}
	return &analysis{
		Prover: p, effort: e, ctx: ctx, claim: claim, nodes: nodes, root: &invocation{function: f, leads: true, chain: chain},
		invocations: map[callKey]*invocation{}, objects: map[objectKey]*object{}, loops: map[point]*loop{}, lostMembers: map[access]bool{},
	}
}

// solve repeats passes until one has supposed nothing wrongly. Each repeat only forgets
// more, so an obligation that one pass cannot discharge ends the attempt.
func (a *analysis) solve() error {
	const mostPasses = 60
	for range mostPasses {
		a.pass()
		if err := cmp.Or(a.failure, a.ctx.Err()); err != nil {
			return err
		}
		if a.learned {
			continue
		}
		if i := slices.IndexFunc(a.obligations, a.mayHappen); i >= 0 {
			a.unshown = a.obligations[i : i+1]
			return &Obstacle{Entry: a.root.function, Node: a.unshown[0].checked.node}
		}
		for rest := a.candidates; len(rest) > 0; {
			count := 1
			for count < len(rest) && rest[count].guard == rest[0].guard {
				count++
			}
			a.dropViolated(rest[:count])
			rest = rest[count:]
		}
		if !a.learned || a.failure != nil {
			return a.failure
		}
	}
	return ErrNotShown
}

// candidateBudget is the most work for one query about candidates. To give up on one costs only precision.
const candidateBudget = 3_000_000

// dropViolated is for candidates that have one guard. One query serves them all, since each
// counterexample shows which it violates.
func (a *analysis) dropViolated(candidates []candidate) {
	defer a.solver.SetBudget(a.solver.Budget())
	a.solver.SetBudget(min(a.solver.Budget(), candidateBudget))
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return c.wrong[c.key] })
	if a.limitInference(); len(candidates) == 0 || a.failure != nil {
		return
	}
	// The solver does not count what it takes to read a query, which grows with the pass.
	const stepsPerEncoding = 4
	a.encoded += int64(a.steps / stepsPerEncoding)
	a.pause()
	guard := candidates[0].guard
	some := term.Bool(false)
	for _, c := range candidates {
		some = term.Or(some, c.bad)
	}
	found := a.solver.Assume(a.ctx, nil, term.And(guard.Term(), some))
	switch isViolated := func(c candidate) bool { return found.Path.Eval(c.bad) != 0 }; {
	case found.Status == solve.Unsat:
	case found.Status == solve.Sat && slices.ContainsFunc(candidates, isViolated):
		for _, c := range candidates {
			if isViolated(c) {
				a.drop(c)
			}
		}
		a.dropViolated(candidates)
	case len(candidates) == 1 || a.ctx.Err() != nil:
		a.drop(candidates[0])
	default:
		for i := range candidates {
			a.dropViolated(candidates[i : i+1])
		}
	}
}

// limitInference makes an inference fail once it has had its work.
func (a *analysis) limitInference() {
	if a.failure == nil && a.claim.Kind == inferring && a.proofWork() > a.inferenceEnd {
		a.failure = ErrNotShown
	}
}

func (a *analysis) drop(c candidate) {
	c.wrong[c.key], a.learned = true, true
	a.dropped = append(a.dropped, obligation{bad: c.bad})
}

func (a *analysis) mayHappen(o obligation) bool {
	a.pause()
	return a.ctx.Err() != nil || a.solver.Check(a.ctx, nil, append(o.guard.Conjuncts(), o.bad)...) != solve.Unsat
}

func (a *analysis) pass() {
	a.steps, a.learned, a.obligations, a.candidates, a.arguments = 0, false, nil, nil, nil
	a.unshown, a.readings, a.reasons, a.widenings = nil, nil, nil, nil
	a.given, a.loads, a.unknownCells, a.passedOver, a.tableReads = nil, nil, nil, nil, nil
	// What two passes have in common is then the same terms, which the solver knows.
	a.variables = 0
	f := a.root.function
	s := &state{analysis: a, in: a.root, registers: map[icfg.Reg]value{}, statuses: map[*object]status{}, passed: term.Bool(false)}
	for i, r := range f.Params {
		s.registers[r] = s.parameter(i)
	}
	if f.Varargs != icfg.NoReg {
		s.registers[f.Varargs] = a.unknown(a.width)
	}
	for _, returned := range a.run(s) {
		returned.checkNothingLostOnLeaving()
	}
}

// parameter returns what the root may have been given.
func (s *state) parameter(i int) value {
	f := s.root.function
	r := f.Regs[f.Params[i]]
	if r.ByValue {
		// The caller's copy ends with the call, as a local variable does.
		o := s.objectAt(objectKey{parameter: i + 1}, &icfg.Site{Storage: icfg.Stack}, s.word(r.Type.Elem.Size))
		o.owner, o.isArgument = s.root, true
		return s.create(o)
	}
	at := place{function: f, parameter: i + 1, width: r.Width}
	given := s.foreign(r.Width, r.Name)
	if s.isHandedGarbage(f, f.Params[i]) {
		given.undefined = term.Bool(true)
	}
	v := s.pointerIf(given, term.Bool(true), at, func(n *nullness) level { return n.parameters[f.Index][i] })
	s.readFrom(at, v)
	s.given = append(s.given, v.bits)
	if i == 0 && f.Name == "main" && len(s.callsOf(f)) == 1 && !f.Internal {
		s.Assume(term.Binary(term.OpSle, term.Const(r.Width, 0), v.bits)) // argc
	}
	if r.Type == nil || r.Type.Kind == icfg.Pointer {
		s.arguments = append(s.arguments, v)
	}
	return v
}

// run encodes the invocation that s has just entered, and returns the states that return from it.
func (a *analysis) run(s *state) (returns []*state) {
	in := s.in
	info, heads := a.infoOf(in.function), map[*icfg.Node]*head{}
	if info.setsJump {
		a.failure = unsupported(in.function.Entry(), "a call may return twice")
	}
	nodes := a.relevantNodes(in, info)
	if len(nodes) == 0 {
		return nil
	}
	encoding := semantics.Encode(semantics.Region[value, *state]{
		Nodes:  nodes,
		Arrive: func(n *icfg.Node, states []*state) (*state, bool) { return a.arrive(info, heads, n, states) },
		Check: func(s *state, n *icfg.Node, operands []value) semantics.Obligations {
			for _, o := range s.check(n, operands) {
				s.forbid(o.Cond)
			}
			return nil
		},
	}, s)
	for _, exit := range encoding.Exits {
		switch s := exit.Memory; {
		case a.claim.atOnce && exit.To != nil && len(a.checkNothingLostOnPassing(exit.To, []*state{s})) == 0:
		case exit.From.Kind == icfg.Return:
			returns = append(returns, s)
		case exit.To != nil && info.IsBackEdge(exit.From, exit.To) && !a.isUnrepeated(in, exit.To):
			s.closeLoop(heads[exit.To], exit.To)
		}
	}
	return returns
}

// relevantNodes leaves out, on the way to the claim, the nodes that cannot get there. Such an
// invocation does not return. A leak, though, shows only after its statement.
func (a *analysis) relevantNodes(in *invocation, info *functionInfo) []*icfg.Node {
	if !in.leads || a.claim.Kind == semantics.Leak {
		return info.Order
	}
	goals := a.claim.Nodes
	if len(in.chain) > 0 {
		goals = []*icfg.Node{in.chain[0].call}
	}
	leads := info.LeadingTo(goals)
	if len(a.claim.route) > 0 {
		leads = a.leadingOnRoute(in, goals)
	}
	return slices.DeleteFunc(slices.Clone(info.Order), func(n *icfg.Node) bool { return !leads[n.Index] })
}

func (a *analysis) arrive(info *functionInfo, heads map[*icfg.Node]*head, n *icfg.Node, states []*state) (*state, bool) {
	const stepsBetweenPolls = 64
	a.steps++
	a.totalSteps++
	a.encoded++
	if a.failure == nil && a.steps%stepsBetweenPolls == 0 {
		a.pause()
		a.failure = a.ctx.Err()
		a.limitInference()
	}
	if a.failure != nil {
		return nil, false
	}
	if a.claim.atOnce {
		if states = a.checkNothingLostOnPassing(n, states); len(states) == 0 {
			return nil, false
		}
	}
	if len(states) > 1 || info.IsHead(n) {
		for _, s := range states {
			s.dropDeadRegisters(info, n)
		}
	}
	s := semantics.Join[value](states)
	if info.IsHead(n) && !a.isUnrepeated(s.in, n) {
		heads[n] = s.enterLoop(n)
	}
	return s, true
}

func (a *analysis) fresh(width uint8) *term.Term {
	a.variables++
	return term.Var(width, a.variables)
}

func (a *analysis) word(n int64) *term.Term { return term.Const(a.width, uint64(n)) }
