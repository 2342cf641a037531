package prove

// This file summarises the calls that are not followed: those of the library by their contracts,
// and those of the program by their direct calls, or else by the mod sets of points-to analysis.

import (
	"math"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/internal/semantics"
)

// effects are what a call may do besides writing to each object that has escaped.
type effects struct {
	frees bool // heap objects that have escaped
	// It may write every variable if unbounded is set, and else those of mod and those that writers name.
	unbounded bool
	mod       pointsto.Set
	writers   []*icfg.Function
}

// anything is the effects of unseen code, which may call the program's functions.
var anything = effects{frees: true, unbounded: true}

func (p *Prover) writesByName(e *effects, site *icfg.Site) bool {
	if len(e.writers) > 0 {
		nodes, isPrivate := p.writersOf(site)
		return !isPrivate || slices.ContainsFunc(functionsOf(nodes), func(f *icfg.Function) bool { return slices.Contains(e.writers, f) })
	}
	return e.unbounded || !e.mod.IsEmpty() && e.mod.Overlaps(p.pointsTo.Object(site, nil), 0, math.MaxInt64)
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

// effectsOf returns those of a call, or of unseen code if that is nil.
func (a *analysis) effectsOf(call *icfg.Node) *effects {
	if call == nil {
		return &anything
	}
	callee := a.calleeOf(call)
	switch contract := semantics.ContractOf(callee); {
	case !a.runsOtherCode(contract):
		return &effects{frees: contract.Does(semantics.Free)}
	case callee == nil || callee.Model || callee.IsExternal():
		return a.effectsOfOtherCode()
	case a.reachOf(callee).runsOther && !a.unseen.IsClosed():
		return &anything
	case !a.reachOf(callee).runsOther && !a.reachOf(callee).callsPointers:
		return &effects{frees: a.reachOf(callee).frees, writers: a.reachOf(callee).callees}
	case !a.hasPointsTo():
		return &anything
	case a.effects[call] == nil:
		a.effects[call] = a.summarise(a.pointsTo.At(call))
	}
	return a.effects[call]
}

// hasPointsTo runs the analysis on first use. It lets a run start at any function.
func (a *analysis) hasPointsTo() bool {
	if a.pointsTo == nil && a.failure == nil {
		program := a.graph.Program()
		a.pointsTo, a.failure = pointsto.Analyze(a.ctx, program, program.UserFunctions()...)
	}
	return a.pointsTo != nil
}

// effectsOfOtherCode returns those of whatever a pointer, or the library, may call.
func (a *analysis) effectsOfOtherCode() *effects {
	if !a.unseen.IsClosed() || !a.hasPointsTo() {
		return &anything
	}
	if a.callbacks == nil {
		a.callbacks = &effects{frees: true}
		for _, f := range a.graph.Program().UserFunctions() {
			if a.unseen.LibraryMayCall(f) {
				seen := a.pointsTo.Function(f)
				a.callbacks.mod.Add(seen.Mod)
				a.callbacks.unbounded = a.callbacks.unbounded || a.synchronises(seen)
			}
		}
	}
	return a.callbacks
}

// synchronises reports whether some code may learn, by a volatile or atomic read, what a
// handler or another thread has written.
func (p *Prover) synchronises(code *pointsto.Effects) bool {
	return slices.ContainsFunc(code.Functions, func(f *icfg.Function) bool { return slices.ContainsFunc(f.Nodes, isMarkedRead) }) && p.mayBeInterrupted()
}

// summarise adds to the mod sets of some code what the real library, and whatever runs beside
// the program, may do.
func (a *analysis) summarise(seen *pointsto.Effects) *effects {
	if a.synchronises(seen) {
		return &anything
	}
	e := &effects{frees: !seen.Freed.IsEmpty()}
	e.mod.Add(seen.Mod)
	runsOtherCode := seen.Unknown
	for _, f := range seen.Functions {
		for _, n := range f.Nodes {
			callee := n.Callee()
			switch contract := semantics.ContractOf(callee); {
			case f.Model || n.Kind != icfg.Call:
			case callee != a.calleeOf(n):
				runsOtherCode = true
			case callee == nil:
				// A function of the library may be called through a pointer too.
				runsOtherCode = runsOtherCode || slices.ContainsFunc(a.pointsTo.Callees(n), func(g *icfg.Function) bool { return g.Model })
			case !callee.Model:
			case contract != nil && contract.Has(semantics.NeverReturns):
				// Nothing that it does is seen after the call, unless it jumps.
				runsOtherCode = runsOtherCode || a.graph.MayLongJump(callee) && a.runsOtherCode(contract)
			default:
				runsOtherCode = runsOtherCode || a.runsOtherCode(contract)
				e.frees = e.frees || runsOtherCode || contract.Does(semantics.Free) && !contract.Exact
			}
		}
	}
	if runsOtherCode {
		other := a.effectsOfOtherCode()
		e.frees, e.unbounded = true, other.unbounded
		e.mod.Add(other.mod)
	}
	return e
}

// mayJump reports whether a call may end in a long jump.
func (p *Prover) mayJump(call *icfg.Node) bool {
	if c := semantics.ContractOf(call.Callee()); c != nil && !c.Has(semantics.NeverReturns) && !p.runsOtherCode(c) {
		return false
	}
	if p.calleeOf(call) == nil {
		return p.usesJumps // the callee may be unseen code
	}
	return p.graph.MayLongJump(call.Callee())
}
