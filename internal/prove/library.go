package prove

// This file has what the contracts tell besides the effects of a call: the streams and descriptors
// that it opens and closes, the bytes that it reads in, the results that it repeats, and the code that it runs.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// pureCall is one of [semantics.IsRepeatable], and its result.
type pureCall struct {
	callee *icfg.Function
	args   []value
	result value
}

// repeated returns an earlier call with the same result, if there is one.
func (s *state) repeated(f *icfg.Function, args []value, width uint8) *pureCall {
	for _, c := range s.repeatable {
		if c.callee == f && c.result.bits.Width() == width && slices.EqualFunc(c.args, args, func(v, w value) bool { return term.Equal(v.bits, w.bits) }) {
			return c
		}
	}
	return nil
}

// forgetResults precedes a write through p.
func (s *state) forgetResults(p value) {
	isErrno := !p.unlisted && len(p.referents) == 1 && p.referents[0].object.site.Model && isNumber(p.referents[0].object.site.Type)
	if len(s.repeatable) == 0 || isErrno {
		return
	}
	s.repeatable = slices.DeleteFunc(slices.Clone(s.repeatable), func(c *pureCall) bool {
		readsLent := semantics.ContractOf(c.callee).Result.Lent
		return readsLent && s.mayHaveEscaped(p) || slices.ContainsFunc(c.args[1:], func(v value) bool { return v.bits.Width() == s.width && s.mayShareObject(v, p) })
	})
}

func isNumber(t *icfg.Type) bool { return isScalar(t) && t.Kind != icfg.Pointer }

// findStateExposure reports whether the program may spoil a pointer that the library holds: it names
// a variable such as stdout or environ, takes the environment in main, or gives it an object to keep.
func findStateExposure(program *icfg.Program) bool {
	isHeld := func(o icfg.Operand) bool {
		return o.Kind == icfg.SiteAddress && o.Site.Model && !o.Site.Ghost && !o.Site.ReadOnly && !isNumber(o.Site.Type)
	}
	exposes := func(f *icfg.Function) bool {
		if c := semantics.ContractOf(f); c != nil {
			return c.Does(semantics.Keep)
		}
		return !f.Model && (f.Name == "main" && len(f.Params) > 2 ||
			slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool { return slices.ContainsFunc(n.Args, isHeld) }))
	}
	return slices.ContainsFunc(program.Functions, exposes) || slices.ContainsFunc(program.Sites, func(site *icfg.Site) bool {
		return !site.Model && slices.ContainsFunc(site.Relocs, func(r icfg.Reloc) bool { return isHeld(r.Value) })
	})
}

// opensResource reports whether the result of the library's f is a new stream or descriptor, unless
// the call fails, and the claim is about those.
func (s *state) opensResource(f *icfg.Function, width uint8) bool {
	c := semantics.ContractOf(f)
	switch {
	case s.claim.Kind != semantics.Leak || c == nil || s.infoOf(f).resultWidth != width:
		return false
	case c.Acquires == semantics.Handle:
		return givesNewObject(c) && width == s.width
	}
	// A status, as that of pipe, is no descriptor.
	return c.Acquires == semantics.Descriptor && c.Result.Bounded && c.Result.Most > 0
}

// resourceSite stands for the memory of every stream and descriptor.
var resourceSite = &icfg.Site{Storage: icfg.Heap, Model: true}

// open makes the result of a call lead to an object, which stands for its resource.
func (s *state) open(n *icfg.Node, resource semantics.Resource, result value) value {
	o := s.objectAt(objectKey{madeAt: point{s.in, n}}, resourceSite, s.word(0))
	o.resource = resource
	opened, succeeds := s.create(o), term.Not(semantics.IsZero(result.bits))
	if resource == semantics.Descriptor {
		succeeds = term.Binary(term.OpSle, term.Const(result.bits.Width(), 0), result.bits)
	}
	s.killIf(o, term.Not(succeeds))
	opened.bits, opened.referents[0].when = result.bits, succeeds
	return opened
}

// releases reports whether a call surely closes the stream or the descriptor that an operand is.
func (p *Prover) releases(call *icfg.Node, operand int) bool {
	return operand == 1 && p.onlyReleases(call)
}

// onlyReleases reports whether a call closes its first argument, and frees no memory of the program's.
func (p *Prover) onlyReleases(call *icfg.Node) bool {
	return call != nil && len(call.Args) > 1 && semantics.Closes(p.calleeOf(call)) && !p.runsOtherCode(semantics.ContractOf(call.Callee()))
}

// applyContract follows a call of the library. result has no bits if the call takes none.
func (s *state) applyContract(n *icfg.Node, args []value, result value) {
	f := n.Callee()
	c := semantics.ContractOf(f)
	if semantics.Closes(f) && len(args) > 1 {
		for _, r := range args[1].referents {
			if r.object.resource != semantics.NoResource {
				s.killIf(r.object, term.And(r.when, semantics.IsZero(r.offset)))
			}
		}
	}
	for i := 1; i < len(args); i++ {
		p := c.Operand(f, i)
		if i == 1 && len(args) == 2 && c.OnlyReads() && isDereferencedBy(p) {
			s.passAccess(n, args[i])
		}
		// The count that read returns is of the bytes that it has stored.
		isCounted := p.Size != 0 && p.Size == semantics.OperandAt(f, c.Result.AtMost) && p.Times == 0 && !p.Wide
		if isCounted && p.Use.Has(semantics.Write) && !c.Does(semantics.Copy) && result.bits != nil && result.bits.Width() == s.width {
			s.extendPrefix(args[i], result.bits, term.Binary(term.OpSlt, s.word(0), result.bits))
		}
	}
}

// holdsResource reports whether v may be a stream or a descriptor. Its bits are then no address in its object.
func (v value) holdsResource() bool {
	return slices.ContainsFunc(v.referents, func(r referent) bool { return r.object.resource != semantics.NoResource })
}

// runsOtherCode reports whether, during a call of the library, code of the program or unseen
// code may run: a callback, a signal handler, or another thread that the call waits for.
func (p *Prover) runsOtherCode(c *semantics.Contract) bool {
	switch {
	case c == nil || c.RunsProgram():
		return true
	case c.OnlyReads():
		return false
	}
	// A stream that the call is given may be made of callbacks.
	mayMeetUnseen := c.Has(semantics.Synchronises) || c.Has(semantics.UsesStream) && c.Does(semantics.Indirect)
	return p.hooksLibrary || p.installsHandlers || mayMeetUnseen && !p.unseen.IsClosed()
}

// mayJump reports whether a call may end in a long jump.
func (p *Prover) mayJump(call *icfg.Node) bool {
	if c := semantics.ContractOf(call.Callee()); c != nil && !c.Has(semantics.NeverReturns) && !p.runsOtherCode(c) {
		return false
	}
	if p.calleeOf(call) == nil {
		return p.usesJumps || p.resumesCalls // the callee may be unseen code
	}
	return p.graph.MayLongJump(call.Callee()) || p.handlersJump() || p.resumesCalls
}

// handlersJump reports whether a signal handler may leave by a long jump, and so end any call.
func (p *Prover) handlersJump() bool {
	if p.jumpsFromHandler == nil {
		p.jumpsFromHandler = new(p.installsHandlers && p.usesJumps && slices.ContainsFunc(p.graph.Program().UserFunctions(), func(f *icfg.Function) bool {
			takesSignal := len(f.Params) == 0 || classOfType(f.Regs[f.Params[0]].Type) == 0
			return takesSignal && p.isGivenToLibrary(f) && p.graph.MayLongJump(f)
		}))
	}
	return *p.jumpsFromHandler
}

// findSharedMapping reports whether the program may map memory that another process, a write
// to a file or a later mapping can change.
func findSharedMapping(program *icfg.Program) bool {
	const flagsOperand, mapShared, mapFixed = 4, 0x1, 0x10
	maps := func(f *icfg.Function) bool {
		c := semantics.ContractOf(f)
		return c != nil && c.Acquires == semantics.Mapping
	}
	return slices.ContainsFunc(program.Functions, func(f *icfg.Function) bool { return maps(f) && f.AddressTaken }) ||
		slices.ContainsFunc(program.Nodes, func(n *icfg.Node) bool {
			return maps(n.Callee()) && !n.Func.Model && len(n.Args) > flagsOperand &&
				(n.Args[flagsOperand].Kind != icfg.Constant || n.Args[flagsOperand].Value&(mapShared|mapFixed) != 0)
		})
}
