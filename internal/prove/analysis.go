package prove

import (
	"cmp"
	"context"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// analysis is one attempt at a claim, from one entry.
type analysis struct {
	*Prover
	ctx   context.Context
	claim *Claim
	root  *invocation
	width uint8 // of a pointer

	// These last from pass to pass.
	invocations map[callKey]*invocation
	objects     map[objectKey]*object
	loops       map[point]*loop
	variables   uint64
	triesBounds bool
	failure     error

	// These belong to one pass.
	steps       int
	learned     bool // a loop was found to change more than had been supposed
	obligations []obligation
	candidates  []candidate
	// heldByCallers are the registers of the invocations that wait for this one.
	heldByCallers []value
}

// invocation is a function, as one chain of calls enters it.
type invocation struct {
	function *icfg.Function
	caller   *invocation
	depth    int
	// leads marks an invocation on the way to the claim, which has chain still to call.
	// Only the nodes that may get there are visited, so it does not return.
	leads bool
	chain []*icfg.Node
	// blamed marks a model whose faults are those of the claim's statement, and
	// allocates a call in which no allocation may go unseen.
	blamed, allocates bool
}

type callKey struct {
	point
	leads bool
}

// point is a node in an invocation.
type point struct {
	in   *invocation
	node *icfg.Node
}

// obligation says that bad cannot hold together with the facts.
type obligation struct {
	facts *fact
	bad   *term.Term
}

func newAnalysis(ctx context.Context, p *Prover, claim *Claim, f *icfg.Function, chain []*icfg.Node) *analysis {
	return &analysis{
		Prover: p, ctx: ctx, claim: claim, width: uint8(8 * p.graph.Program().PointerSize),
		root:        &invocation{function: f, leads: true, chain: chain},
		invocations: map[callKey]*invocation{}, objects: map[objectKey]*object{}, loops: map[point]*loop{},
	}
}

// solve repeats passes until one has supposed nothing wrongly. Each repeat only forgets
// more, so an obligation that one pass cannot rule out ends the attempt.
func (a *analysis) solve() error {
	const mostPasses = 60
	for range mostPasses {
		if a.pass(); a.failure != nil || a.ctx.Err() != nil {
			return cmp.Or(a.failure, a.ctx.Err())
		}
		if a.learned {
			continue
		}
		if slices.ContainsFunc(a.obligations, a.mayHappen) {
			return ErrNotShown
		}
		for _, g := range a.candidates {
			if !g.loop.wrong[g.key] && a.mayHappen(g.obligation) {
				g.loop.wrong[g.key], a.learned = true, true
			}
		}
		if !a.learned {
			return nil
		}
	}
	return ErrNotShown
}

func (a *analysis) mayHappen(o obligation) bool {
	if a.ctx.Err() != nil {
		return true
	}
	conditions := []*term.Term{o.bad}
	for f := o.facts; f != nil; f = f.before {
		conditions = append(conditions, f.holds)
	}
	slices.Reverse(conditions)
	return a.solver.Check(a.ctx, nil, conditions...) != solve.Unsat
}

func (a *analysis) pass() {
	a.steps, a.learned, a.obligations, a.candidates = 0, false, nil, nil
	f := a.root.function
	s := &state{registers: map[icfg.Reg]value{}, objects: map[*object]status{}, passed: term.Bool(false)}
	for _, r := range f.Params {
		s.registers[r] = a.foreign(f.Regs[r].Width, f.Regs[r].Name)
	}
	if f.Varargs != icfg.NoReg {
		s.registers[f.Varargs] = a.unknown(a.width)
	}
	a.run(a.root, s)
}

// activation is an invocation while a pass is in it.
type activation struct {
	*invocation
	info    *functionInfo
	waiting map[*icfg.Node][]*state
	heads   map[*icfg.Node]*head
	returns []*state // each with the result in resultRegister
}

const resultRegister = icfg.NoReg

// run visits the nodes of an invocation, and returns the states that leave it.
func (a *analysis) run(in *invocation, s *state) []*state {
	f := in.function
	act := &activation{invocation: in, info: a.infoOf(f), waiting: map[*icfg.Node][]*state{f.Entry(): {s}}, heads: map[*icfg.Node]*head{}}
	if act.info.setsJump {
		a.failure = unsupported(f.Entry(), "the function calls setjmp")
	}
	var matters []bool
	switch {
	case len(in.chain) > 0:
		matters = act.info.leadingTo(in.chain[:1])
	case in.leads && a.claim.Kind != symbolic.Leak:
		matters = act.info.leadingTo(a.claim.Nodes)
	}
	for _, n := range act.info.order {
		arrivals := act.waiting[n]
		if len(arrivals) == 0 || matters != nil && !matters[n.Index] {
			continue
		}
		if a.steps++; a.failure == nil && a.steps%64 == 0 {
			a.failure = a.ctx.Err()
		}
		if a.failure != nil {
			return nil
		}
		delete(act.waiting, n)
		if len(arrivals) > 1 || act.info.isHead[n.Index] {
			for _, s := range arrivals {
				a.dropDead(act, n, s)
			}
		}
		s := a.join(arrivals)
		if act.info.isHead[n.Index] {
			a.enterLoop(act, n, s)
		}
		a.step(act, n, s)
	}
	return act.returns
}

// dropDead keeps the variables of the outermost function for a claim about leaks, since
// they hold what they point to.
func (a *analysis) dropDead(act *activation, n *icfg.Node, s *state) {
	keepsNamed := a.claim.Kind == symbolic.Leak && act.invocation == a.root
	for r := range s.registers {
		if !act.info.live.IsLive(n, r) && (!keepsNamed || act.function.Regs[r].Name == "") {
			delete(s.registers, r)
		}
	}
}

// flow takes s along an edge.
func (a *analysis) flow(act *activation, from, to *icfg.Node, s *state) {
	if act.info.isBackEdge(from, to) {
		a.closeLoop(act, to, s)
	} else {
		act.waiting[to] = append(act.waiting[to], s)
	}
}

// flowIf takes a copy of s along an edge, for the runs in which a condition holds.
func (a *analysis) flowIf(act *activation, from, to *icfg.Node, s *state, condition *term.Term) {
	if !isFalse(condition) {
		s = s.clone()
		s.assume(condition)
		a.flow(act, from, to, s)
	}
}

func (a *analysis) forbid(s *state, bad *term.Term) {
	if !isFalse(bad) {
		a.obligations = append(a.obligations, obligation{s.facts, bad})
	}
}

func (a *analysis) fresh(width uint8) *term.Term {
	a.variables++
	return term.Var(width, a.variables)
}
