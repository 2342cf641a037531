package prove

// This file deals with calls. A small callee is inlined. Any other is replaced by its effects.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Limits on the calls that are followed.
const (
	shallowDepth    = 1 // of the first attempt
	mostDepth       = 5
	largestHelper   = 40     // nodes of a function that cannot touch the objects of a confined claim
	largestFollowed = 300    // nodes
	mostSteps       = 10_000 // in a pass, after which no more are
)

// calleeOf returns the function that a call surely runs, or nil.
func (p *Prover) calleeOf(n *icfg.Node) *icfg.Function {
	if f := n.Callee(); f != nil && !p.mayBeReplaced(f.Weak && !f.Model) {
		return f
	}
	return nil
}

// targetOf is like calleeOf, but also knows a pointer that surely leads to one function.
func (s *state) targetOf(n *icfg.Node, pointer value) *icfg.Function {
	if n.Callee() != nil || pointer.unlisted || len(pointer.referents) != 1 {
		return s.calleeOf(n)
	}
	// If it is null instead, the run ends here.
	if r := pointer.referents[0]; r.object.isCode && isFalse(r.offset) && !s.mayBeReplaced(r.object.function.Weak) {
		return r.object.function
	}
	return nil
}

// mayFollow reports whether a call is worth following, at some depth.
func (s *state) mayFollow(f *icfg.Function, args []value) bool {
	if f == nil || f.Varargs != icfg.NoReg || s.infoOf(f).hasOpaque || s.infoOf(f).setsJump {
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
	return len(f.Nodes) <= largestFollowed && s.steps < mostSteps
}

// call reports whether the call may return.
func (s *state) call(n *icfg.Node, args []value) bool {
	leads := len(s.in.chain) > 0 && s.in.chain[0] == n
	switch {
	case leads && s.claim.Kind == semantics.Leak:
		return s.follow(n, n.Callee(), args, true)
	case leads:
		// That invocation ends at the claim. The call still returns to a loop around it.
		s.Clone().follow(n, n.Callee(), args, true)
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
	s.relyOn(n.Callee().Name+" never returns", func() { returns = false })
	if site := n.Succs[0]; returns && site.Dst != icfg.NoReg {
		s.Set(site, s.garbage(site.Func.Regs[site.Dst].Width))
	}
	return returns
}

func (s *state) followOrPassOver(n *icfg.Node, args []value) bool {
	f := s.targetOf(n, args[0])
	switch {
	case !s.mayFollow(f, args):
	case f.Model || s.in.depth < s.depth:
		return s.follow(n, f, args, false)
	default:
		s.wasTooDeep = true
	}
	return s.passOver(n, args)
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

// passOver does all that a call may do, and reports whether it may return.
func (s *state) passOver(n *icfg.Node, args []value) bool {
	callee, site := s.calleeOf(n), n.Succs[0]
	contract := semantics.ContractOf(callee)
	s.checkUnfollowed(n, args)
	if contract != nil && contract.ExitsOn != 0 && contract.ExitsOn < len(args) {
		returns, exiting := semantics.IsZero(args[contract.ExitsOn].bits), s.Clone()
		exiting.Assume(term.Not(returns))
		exiting.checkNothingLostInCall(n, args)
		s.Assume(returns)
	}
	if s.neverReturns(n) {
		s.checkNothingLostInCall(n, args)
		return false
	}
	if contract != nil && contract.OnlyReads() {
		for _, position := range contract.Result.Into {
			if i := semantics.OperandAt(callee, position); i < len(args) {
				s.escape(args[i])
			}
		}
	} else {
		s.havoc(args, n)
	}
	if s.mayJump(n) {
		s.Clone().checkNothingLostOnJump()
	}
	if site.Dst != icfg.NoReg {
		s.Set(site, s.resultOf(n, args, site.Func.Regs[site.Dst].Width))
	}
	return true
}

func (s *state) resultOf(n *icfg.Node, args []value, width uint8) value {
	callee := s.calleeOf(n)
	var result value
	switch {
	case callee != nil && s.infoOf(callee).mayReturnNothing:
		result = s.garbage(width)
	case callee == nil || !callee.Model && !callee.IsExternal():
		result = s.foreign(width, "")
		if s.isClaimed(n) && s.claim.Variable == "" || s.isHandedGarbage(n.Func, n.Succs[0].Dst) {
			result.undefined = term.Bool(true)
		}
	default:
		result = s.unknown(width)
	}
	// What is computed from an uninitialised value is one too.
	for _, v := range args {
		result.undefined = term.Or(result.undefined, term.And(term.Bool(!s.claim.AssignedOnly || s.claim.Copied || s.claim.Variable == ""), v.undefined))
	}
	if contract := semantics.ContractOf(callee); contract != nil && s.infoOf(callee).resultWidth == width {
		bits := make([]*term.Term, len(args))
		for i, v := range args {
			bits[i] = v.bits
		}
		s.Assume(contract.Promise(bits, result.bits))
	}
	var at place
	if callee != nil && !callee.Model && !callee.IsExternal() {
		at = place{function: callee, width: width}
		s.readFrom(at, result)
	}
	return s.pointerIf(result, term.Bool(true), at, func(all *nullness) level { return all.resultOf(n) })
}

// havoc forgets all that a call may change, or unseen code if that is nil, given some values. It
// asks for the call's effects only where they matter, since those may take points-to analysis.
func (s *state) havoc(given []value, call *icfg.Node) {
	for _, v := range given {
		s.escape(v)
	}
	s.cells = slices.DeleteFunc(s.cells, func(c cell) bool {
		return s.mayHaveEscaped(c.pointer) || slices.ContainsFunc(c.pointer.referents, func(r referent) bool {
			o := r.object
			return o.site.Storage == icfg.Static && !o.isCode && !s.isConstant(o) && s.mayWriteByName(call, o.site)
		})
	})
	if s.mayWriteGarbage(call) {
		s.cutEscapedPrefixes(call)
	}
	if slices.ContainsFunc(s.objectsIn(icfg.Heap), s.hasEscaped) && s.effectsOf(call).frees {
		s.freeEscaped()
	}
}
