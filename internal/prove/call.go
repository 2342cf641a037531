package prove

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// Limits on the calls that are followed.
const (
	mostDepth       = 5
	largestFollowed = 300    // nodes
	mostSteps       = 10_000 // in a pass, after which no more are
)

// isExact reports whether a model does all that the real function may do. Most stand
// for one world only: their writes succeed, and their environment is empty.
func isExact(f *icfg.Function) bool {
	switch f.Name {
	case "malloc", "calloc", "realloc", "free", "strdup", "strndup", "memcpy", "memmove", "mempcpy", "memset", "bzero",
		"abs", "labs", "llabs", "assert", "__assert_fail", "reach_error", "abort", "__errno_location", "klee_assume", "lutra_assume":
		return true
	}
	return strings.HasPrefix(f.Name, "__VERIFIER_")
}

// onlyReads reports whether f is a model that changes no memory.
func onlyReads(f *icfg.Function) bool {
	switch strings.TrimPrefix(f.Name, "__lutra_") {
	case "strlen", "strnlen", "strcmp", "strncmp", "strcasecmp", "strncasecmp", "memcmp", "strspn", "strcspn",
		"strchr", "strrchr", "strstr", "strpbrk", "memchr", "tolower", "toupper", "isalpha", "isdigit", "isalnum", "isspace":
		return f.Model && !f.IsExternal()
	}
	return false
}

func (a *analysis) follows(caller *invocation, f *icfg.Function) bool {
	if f == nil || f.Varargs != icfg.NoReg || onlyReads(f) || a.infoOf(f).hasOpaque || a.infoOf(f).setsJump {
		return false
	}
	for in := caller; in != nil; in = in.caller {
		if in.function == f {
			return false
		}
	}
	if f.Model {
		return isExact(f) || caller.function.Model && f.Internal
	}
	return caller.depth < mostDepth && len(f.Nodes) <= largestFollowed && a.steps < mostSteps
}

// call returns the state after a call, or nil if it does not return.
func (a *analysis) call(at point, s *state, args []value) *state {
	n, callee := at.node, at.node.Callee()
	if chain := at.in.chain; len(chain) > 0 && chain[0] == n {
		entered := s.clone()
		a.run(a.enter(at, true, entered, args), entered)
	}
	site := n.Succs[0]
	var result value
	if a.follows(at.in, callee) {
		registers, held := s.registers, a.heldByCallers
		if a.claim.Kind == symbolic.Leak {
			a.heldByCallers = slices.Concat(held, s.held())
		}
		returns := a.run(a.enter(at, false, s, args), s)
		a.heldByCallers = held
		if len(returns) == 0 {
			return nil
		}
		if site.Dst != icfg.NoReg {
			a.settleResults(returns, site.Func.Regs[site.Dst].Width)
		} else {
			a.settleResults(returns, 0)
		}
		s = a.join(returns)
		result, s.registers = s.registers[resultRegister], registers
	} else {
		a.checkUnfollowed(at, s, args)
		if callee != nil && !a.graph.CanReturn(callee) {
			a.checkNothingLost(s, nil)
			return nil
		}
		if callee != nil && callee.Model && callee.Name == "error" && len(args) > 1 {
			// It exits unless its status is zero.
			exiting := s.clone()
			exiting.assume(term.Not(isZero(args[1].bits)))
			a.checkNothingLost(exiting, nil)
			s.assume(isZero(args[1].bits))
		}
		result = a.passOver(at, s, args)
	}
	if site.Dst != icfg.NoReg {
		s.registers[site.Dst] = result
	}
	return s
}

// settleResults gives each state a result of a width, or none if that is zero.
func (a *analysis) settleResults(returns []*state, width uint8) {
	for _, s := range returns {
		switch v, ok := s.registers[resultRegister]; {
		case width == 0:
			clear(s.registers)
		case ok:
			s.registers[resultRegister] = a.resized(s, v, width)
		default:
			s.registers[resultRegister] = a.garbage(width)
		}
	}
}

// enter gives s the registers of the callee, and returns its invocation.
func (a *analysis) enter(at point, leads bool, s *state, args []value) *invocation {
	f, caller := at.node.Callee(), at.in
	in := a.invocations[callKey{at, leads}]
	if in == nil {
		in = &invocation{function: f, caller: caller, depth: caller.depth + 1, leads: leads}
		if leads {
			in.chain, in.depth = caller.chain[1:], 0
		}
		in.blamed, in.allocates = f.Model && a.isClaimed(at), a.allocates(at)
		a.invocations[callKey{at, leads}] = in
	}
	s.registers = map[icfg.Reg]value{}
	for i, r := range f.Params {
		if width := f.Regs[r].Width; i+1 < len(args) {
			s.registers[r] = a.resized(s, args[i+1], width)
		} else {
			s.registers[r] = a.garbage(width)
		}
	}
	return in
}

func (a *analysis) allocates(at point) bool {
	return at.in.allocates || at.in == a.root && slices.Contains(a.claim.Allocations, at.node)
}

func (a *analysis) leave(act *activation, s *state, args []value) {
	a.endScope(s, func(o *object) bool { return o.owner == act.invocation })
	s.registers = map[icfg.Reg]value{}
	if len(args) > 0 {
		s.registers[resultRegister] = args[0]
	}
	if act.invocation == a.root {
		a.checkNothingLost(s, nil)
	}
	act.returns = append(act.returns, s)
}

// passOver does all that a call may do, and returns its result.
func (a *analysis) passOver(at point, s *state, args []value) value {
	callee, site := at.node.Callee(), at.node.Succs[0]
	if callee != nil && onlyReads(callee) {
		if strings.Contains(callee.Name, "chr") || callee.Name == "strstr" || callee.Name == "strpbrk" {
			s.escape(args[min(1, len(args)-1)]) // the result points into it
		}
	} else {
		if a.claim.Kind == symbolic.Leak && a.allocates(at) {
			a.forbid(s, term.Bool(true))
		}
		a.havoc(s, args, a.effectsOf(callee))
	}
	switch {
	case site.Dst == icfg.NoReg:
		return value{}
	case callee != nil && a.infoOf(callee).mayReturnNothing:
		return a.garbage(site.Func.Regs[site.Dst].Width)
	case callee == nil || !callee.Model && !callee.IsExternal():
		return a.foreign(site.Func.Regs[site.Dst].Width, "")
	}
	result := a.unknown(site.Func.Regs[site.Dst].Width)
	s.assume(promised(callee, args, result.bits))
	return result
}

// havoc forgets all that unseen code may change, given some values.
func (a *analysis) havoc(s *state, given []value, e *effects) {
	for _, v := range given {
		s.escape(v)
	}
	s.cells = slices.DeleteFunc(s.cells, func(c cell) bool {
		return a.hasEscaped(s, c.pointer) || slices.ContainsFunc(c.pointer.referents, func(from referent) bool { return e.stores[from.object.site] })
	})
	if e.frees {
		a.freeUnknown(s)
	}
}
