package prove

// This file deals with calls. A small callee is inlined. Any other is replaced by its effects.

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Limits on the calls that are followed.
const (
	shallowDepth    = 1 // to which an inference follows all
	mostDepth       = 8
	leakDepth       = 5      // to which a claim about leaks follows all
	largestTrivial  = 16     // nodes of a function that is always followed, if it calls none
	largestHelper   = 40     // nodes of a function that cannot touch the objects of a confined claim
	largestFollowed = 600    // nodes
	mostTargets     = 4      // of a call through a pointer
	mostSteps       = 10_000 // in a pass, after which no more are
)

// calleeOf returns the function that a call surely runs, or nil.
func (p *Prover) calleeOf(n *icfg.Node) *icfg.Function {
	if f := n.Callee(); f != nil && !p.mayBeReplaced(f.Weak && !f.Model) {
		return f
	}
	return nil
}

// targetsAt returns the functions of which a call surely runs one, or none if they are not known.
func (s *state) targetsAt(n *icfg.Node, pointer value) []*icfg.Function {
	// If it is null instead, the run ends here.
	if isIndirect(n) && !pointer.unlisted && len(pointer.referents) == 1 {
		if r := pointer.referents[0]; r.object.isCode && semantics.IsFalse(r.offset) && !s.mayBeReplaced(r.object.function.Weak) {
			return []*icfg.Function{r.object.function}
		}
	}
	if targets, areAll := s.targetsOf(n); areAll && len(targets) <= mostTargets {
		return targets
	}
	return nil
}

// mayFollow reports whether a call is worth following, at some effort.
func (s *state) mayFollow(f *icfg.Function, args []value) bool {
	info := s.infoOf(f)
	if f.Varargs != icfg.NoReg || info.hasOpaque || info.setsJump || info.isIrreducible {
		return false
	}
	for in := s.in; in != nil; in = in.caller {
		if in.function == f {
			return false
		}
	}
	if contract := semantics.ContractOf(f); contract != nil {
		return contract.Exact
	}
	if f.Model {
		return s.in.function.Model && f.Internal
	}
	if s.claim.isConfined() && len(f.Nodes) > largestHelper && !s.mayTouch(args) {
		return false
	}
	return len(f.Nodes) <= largestFollowed && s.steps < mostSteps && s.in.depth < mostDepth
}

// call reports whether the call may return.
func (s *state) call(n *icfg.Node, args []value) bool {
	leads := len(s.in.chain) > 0 && s.in.chain[0].call == n
	switch {
	case leads && s.claim.Kind == semantics.Leak:
		return s.follow(n, s.in.chain[0].callee, args, true)
	case leads:
		// That invocation ends at the claim. The call still returns to a loop around it.
		s.Clone().follow(n, s.in.chain[0].callee, args, true)
	}
	if callee := s.calleeOf(n); s.neverReturns(n) && !callee.Model && !s.isClaimed(n) && s.claim.Kind != semantics.Leak {
		return s.stopAt(n)
	}
	returns := s.followOrPassOver(n, args)
	if returns {
		s.noteOutputs(n, args)
	}
	return returns
}

// stopAt ends the runs that make a call which never returns. Only to find whether a proof needs
// that does it report that they go on.
func (s *state) stopAt(n *icfg.Node) (returns bool) {
	returns = true
	s.relyOn(n.Callee().Name+" never returns", nil, func() { returns = false })
	if site := n.Succs[0]; returns && site.Dst != icfg.NoReg {
		s.Set(site, s.garbage(site.Func.Regs[site.Dst].Width))
	}
	return returns
}

func (s *state) followOrPassOver(n *icfg.Node, args []value) bool {
	targets := s.targetsAt(n, args[0])
	if len(targets) == 0 || slices.ContainsFunc(targets, func(f *icfg.Function) bool { return !s.mayFollow(f, args) }) {
		return s.passOver(n, args)
	}
	isCheap := func(f *icfg.Function) bool {
		return f.Model || len(f.Nodes) <= largestTrivial && !s.infoOf(f).makesCalls
	}
	if s.in.depth < s.depth || s.follows[n] || len(targets) == 1 && isCheap(targets[0]) {
		return s.followEach(n, targets, args)
	}
	isBlamed := s.isClaimed(n) && (s.claim.Below || isIndirect(n)) && (!s.claim.isConfined() || s.mayTouch(args)) || s.claim.Kind == semantics.Leak && s.allocatesForClaim(n)
	returns := s.passOver(n, args)
	passed := passedCall{node: n, args: args, isBlamed: isBlamed}
	if result := n.Succs[0].Dst; returns && result != icfg.NoReg {
		passed.result = s.registers[result].bits
	}
	s.passedOver = append(s.passedOver, passed)
	return returns
}

// followEach lets the runs choose among some functions.
func (s *state) followEach(n *icfg.Node, targets []*icfg.Function, args []value) bool {
	if len(targets) == 1 {
		return s.follow(n, targets[0], args, false)
	}
	var returns []*state
	for i, f := range targets {
		chosen := s.Clone()
		if i < len(targets)-1 {
			isChosen := s.fresh(1)
			chosen.Assume(isChosen)
			s.Assume(term.Not(isChosen))
		}
		if chosen.follow(n, f, args, false) {
			returns = append(returns, chosen)
		}
	}
	if len(returns) > 0 {
		*s = *semantics.Join[value](returns)
	}
	return len(returns) > 0
}

func (s *state) follow(n *icfg.Node, f *icfg.Function, args []value, leads bool) bool {
	caller, registers, held := s.in, s.registers, s.heldByCallers
	if s.claim.Kind == semantics.Leak {
		s.heldByCallers = s.roots(n)
	}
	s.enter(s.invocationAt(n, f, leads), args[1:])
	returns := s.run(s)
	s.heldByCallers = held
	if len(returns) == 0 {
		return false
	}
	site := n.Succs[0]
	for _, returned := range returns {
		returned.settleResult(site)
	}
	*s = *semantics.Join[value](returns)
	if site.Dst != icfg.NoReg {
		registers[site.Dst] = s.registers[resultRegister]
	}
	s.in, s.registers = caller, registers
	return true
}

func (s *state) invocationAt(n *icfg.Node, f *icfg.Function, leads bool) *invocation {
	key := callKey{point{s.in, n}, f, leads}
	in := s.invocations[key]
	if in == nil {
		in = &invocation{
			function: f, caller: s.in, depth: s.in.depth + 1, leads: leads,
			blamed: s.isClaimed(n) && (f.Model || s.claim.Below), allocates: s.allocatesForClaim(n),
		}
		if leads {
			in.chain, in.depth = s.in.chain[1:], 0
		}
		s.invocations[key] = in
	}
	return in
}

func (s *state) enter(in *invocation, args []value) {
	f := in.function
	s.in, s.registers = in, map[icfg.Reg]value{}
	for i, r := range f.Params {
		if width := f.Regs[r].Width; i < len(args) {
			s.registers[r] = s.Resize(args[i], width)
		} else {
			s.registers[r] = s.garbage(width)
		}
	}
}

func (s *state) leave(result []value) {
	s.endScope(func(o *object) bool { return o.owner == s.in })
	if s.claim.Kind != semantics.Leak {
		// An object with no status is dead.
		maps.DeleteFunc(s.statuses, func(o *object, _ status) bool { return o.owner == s.in && o.site.Storage == icfg.Stack })
	}
	s.registers = map[icfg.Reg]value{}
	if len(result) > 0 {
		s.registers[resultRegister] = result[0]
	}
}

// settleResult gives a state that has returned the result that its return site takes.
func (s *state) settleResult(site *icfg.Node) {
	switch v, ok := s.registers[resultRegister]; {
	case site.Dst == icfg.NoReg:
		clear(s.registers)
	case ok:
		s.registers[resultRegister] = s.Resize(v, site.Func.Regs[site.Dst].Width)
	default:
		s.registers[resultRegister] = s.garbage(site.Func.Regs[site.Dst].Width)
	}
}
