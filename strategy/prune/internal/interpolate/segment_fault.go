package interpolate

// This file turns the obligations of package semantics into the guards of a segment: that
// a node which went on has no fault, and that one which faulted has the very same fault.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// exclude demands that none of the obligations is violated, but for optional faults that
// the search does not want.
func (g *segment) exclude(all semantics.Obligations) {
	for _, o := range all {
		switch {
		case o.Kind.IsOptional() && !g.x.Wants(symbolic.FaultKind(o.Kind), o.Subject.Node):
		case o.Kind == semantics.OutOfBounds, o.Kind == semantics.Division, o.Kind == semantics.Shift:
			g.choose(term.Not(o.Cond)) // the engine forks on these
		default:
			g.require(term.Not(o.Cond))
		}
	}
}

func (g *segment) excludeArithmeticFaults(n *icfg.Node, args []operand) {
	if n.Signed && !g.x.Wants(symbolic.SignedOverflow, n) && !semantics.MayFault(n) {
		return // the common case, for which no terms need be built
	}
	a, b := args[0], args[len(args)-1]
	all := semantics.Obligations{}.OfArithmetic(n, a.value, b.value)
	if a.base == nil && b.base == nil {
		g.exclude(all)
	} else if n.Signed || len(all) > 0 {
		g.guards.fail() // the fault would depend on an address
	}
}

// excludeCheckedFault is for a Check, which in the library is wanted at the user's call.
func (g *segment) excludeCheckedFault(s *symbolic.State, n *icfg.Node, args []operand) {
	if n.Is(icfg.Check) && g.x.Wants(symbolic.Cause(n.Fault.Cause).Kind(), s.UserNode()) {
		g.require(term.Not(g.isNonZero(args[0])))
	}
}

// excludeSizeFaults is for a variable-length array or alloca that s has made. If s cannot have
// exhausted the stack, it has noted no premise, and must not vouch for a state that can.
func (g *segment) excludeSizeFaults(s *symbolic.State, n *icfg.Node, size operand) {
	if n.Site.Sizing == icfg.PlainSize || !g.x.Wants(symbolic.OutOfBounds, n) {
		return
	}
	bytes := g.numberOf(size)
	g.exclude(semantics.Obligations{}.OfAllocation(n, bytes))
	if g.x.Solver().Check(g.x.Context(), s.Path(), semantics.ExceedsStack(size.actual.Term(bytes.Width()))) == solve.Unsat {
		g.require(term.Not(semantics.ExceedsStack(bytes)))
	}
}

// referent describes an object in terms of the start of the segment.
func (g *segment) referent(o *memory.Object, offset *term.Term) semantics.Referent {
	return semantics.Referent{
		Offset: offset, Size: g.sizeOf(o), Dead: term.Not(g.liveness(o)),
		Storage: o.Storage(), ReadOnly: o.ReadOnly(), Code: o.Function() != nil,
	}
}

// describe pins the object of a pointer, or else the number, and returns what faults of an
// access through it depend on.
func (g *segment) describe(p operand) semantics.Value {
	v := semantics.Value{Bits: p.value}
	if p.actual.IsNumber() {
		v.Bits = term.Const(p.value.Width(), g.pin(p))
	} else if o := g.pinObject(p); o != nil && p.value.Width() == g.pointerWidth {
		v.Referents = []semantics.Referent{g.referent(o, p.value)}
	} else {
		g.guards.fail()
	}
	return v
}

// stop demands what made the node that s stands at end its path. Without that,
// a path that divided by zero would vouch for one that goes on.
func (g *segment) stop(s *symbolic.State) {
	n := s.Node()
	actual := make([]memory.Value, len(n.Args))
	for i, o := range n.Args {
		actual[i] = g.x.Operand(s.Frame(), o)
	}
	args := g.operands(n, actual)
	switch {
	case g.guards.failed, n.Is(icfg.Fail):
	case n.Is(icfg.Assume):
		g.choose(term.Not(g.isNonZero(args[0])))
	case n.Kind == icfg.Assign, n.Kind == icfg.Load, n.Kind == icfg.Store, n.Kind == icfg.Free:
		g.requireSameFault(s, n, args)
	default:
		g.guards.fail()
	}
}

// requireSameFault demands the fault that s has at n, and none that is checked before it.
// Another cause would not do, since a target may name one.
func (g *segment) requireSameFault(s *symbolic.State, n *icfg.Node, args []operand) {
	general, actual := make([]semantics.Value, len(args)), make([]semantics.Value, len(args))
	for i, arg := range args {
		switch {
		case n.Kind == icfg.Assign:
			general[i].Bits = g.numberOf(arg)
		case i == 0:
			general[i] = g.describe(arg)
		default:
			continue // a value that is stored has no part in the fault
		}
		if g.guards.failed {
			return
		}
		actual[i] = describeActual(s, arg.actual, arg.value.Width())
	}
	occurred := semantics.Faults(n, actual)
	first := slices.IndexFunc(occurred, func(o semantics.Obligation) bool { return !o.Kind.IsOptional() && s.Path().Eval(o.Cond) != 0 })
	if first < 0 {
		g.guards.fail()
		return
	}
	all := semantics.Faults(n, general)
	same := slices.IndexFunc(all, func(o semantics.Obligation) bool { return o.Cause == occurred[first].Cause })
	if same < 0 {
		g.guards.fail()
		return
	}
	g.exclude(all[:same])
	if o := all[same]; o.Kind == semantics.UseAfterFree || o.Kind == semantics.InvalidFree {
		g.require(o.Cond)
	} else {
		g.choose(o.Cond)
	}
}

// describeActual is describe for a number, or a pointer to one object, in terms of the
// inputs of s.
func describeActual(s *symbolic.State, v memory.Value, width uint8) semantics.Value {
	described := semantics.Value{Bits: v.Term(width)}
	if o := v.Object(); o != nil {
		described.Referents = []semantics.Referent{{
			Offset: described.Bits, Size: o.Size().Term(width), Dead: term.Bool(!s.Heap().IsLive(o)),
			Storage: o.Storage(), ReadOnly: o.ReadOnly(), Code: o.Function() != nil,
		}}
	}
	return described
}
