package triage

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// provenance is a dynamic taint analysis of one run of a witness that starts at a function.
// It tells a fault that only the made-up arguments and variables bring about from one that
// is the run's own doing.
//
// Such a run keeps what was made up as variables in its terms, so data dependence can be
// read off a value. Control dependence is coarse: one choice by a made-up value taints the
// rest of the run. The null result of a failed call is a plain number, and is followed here.
type provenance struct {
	// external counts what has no definition as made up too.
	external bool
	// steered says that a made-up value has chosen a branch, a place or a size.
	steered bool
	// nonNull is where the last node leads if it tested a made-up pointer, and that is not null.
	nonNull *icfg.Node

	frames []failedRegisters // by depth
	// cells are where failed results were stored, and passed says which arguments of the last
	// call are such, or whether the last result is.
	cells  []cell
	passed []bool
	// chances counts the calls that might have failed, and failures those that did.
	chances, failures int
}

type failedRegisters struct {
	holds             map[icfg.Reg]bool
	chances, failures int // before the invocation began
}

type cell struct {
	pointer memory.Value
	site    *icfg.Site // in place of pointer, for a constant address
	offset  uint64
}

func dependsOn(v memory.Value, origin memory.Origin) (found bool) {
	v.Terms(func(t *term.Term) {
		found = found || slices.ContainsFunc(term.Vars(t), func(v *term.Term) bool { return memory.OriginOf(v) == origin })
	})
	return found
}

func (p *provenance) isMadeUp(v memory.Value) bool {
	return dependsOn(v, memory.FromEntry) || pointsToMadeUp(v) || p.external && dependsOn(v, memory.FromExternal)
}

func pointsToMadeUp(v memory.Value) bool {
	return slices.ContainsFunc(objectsOf(v), (*memory.Object).IsMadeUp)
}

// restsOnEntry reports whether the fault that s is having depends on made-up values.
func (p *provenance) restsOnEntry(s *symbolic.State, f *symbolic.Fault) bool {
	n, tainted := s.Node(), p.steered
	for i, o := range n.Args {
		v := valueOf(s, o)
		isPointer := slices.ContainsFunc(semantics.EffectOf(n).Accesses, func(a semantics.Access) bool { return a.Pointer == i })
		if f.Kind == symbolic.NullDereference && isPointer && p.isFailed(s, o) {
			return false
		}
		isBystander := f.Kind == symbolic.Uninitialised || n.Kind == icfg.Store && !isPointer || f.Cause == symbolic.DivisionByZero && i == 0
		tainted = tainted || !isBystander && p.isMadeUp(v)
	}
	return tainted
}

// visit is told of each node that s is about to execute.
func (p *provenance) visit(s *symbolic.State) {
	p.steered, p.nonNull = p.steered || p.nonNull != nil && p.nonNull != s.Node(), nil
	if !p.steered {
		p.steered = p.steers(s)
	}
	p.followFailure(s)
}

var successorIfUnequal = map[term.Op]int{term.OpNe: 0, term.OpEq: 1}

func (p *provenance) steers(s *symbolic.State) bool {
	n := s.Node()
	madeUp := func(o icfg.Operand) bool { return p.isMadeUp(valueOf(s, o)) }
	// That a made-up pointer is not null, or which element it points to, is no assumption to speak of.
	chooses := func(o icfg.Operand) bool { return madeUp(o) && !pointsToMadeUp(valueOf(s, o)) }
	switch n.Kind {
	case icfg.Move, icfg.Assign, icfg.Return:
		return false
	case icfg.Branch:
		isNullTest := n.Args[1].Kind == icfg.Constant && n.Args[1].Value == 0 && pointsToMadeUp(valueOf(s, n.Args[0]))
		if unequal, isEquality := successorIfUnequal[n.Op]; isNullTest && isEquality {
			p.nonNull = n.Succs[unequal]
			return false
		}
	case icfg.Call:
		return madeUp(n.Args[0])
	case icfg.Load, icfg.Store:
		return chooses(n.Args[0])
	case icfg.Copy, icfg.Fill, icfg.Free:
		return slices.ContainsFunc(n.Args, chooses)
	}
	return slices.ContainsFunc(n.Args, madeUp)
}

func (p *provenance) isFailed(s *symbolic.State, o icfg.Operand) bool {
	return o.Kind == icfg.InRegister && p.frames[s.Frame().Depth()].holds[o.Reg] && len(objectsOf(valueOf(s, o))) == 0
}

// followFailure marks what holds the null result of a failed call, perhaps plus an offset. A
// function that returns null after such a call has failed too.
func (p *provenance) followFailure(s *symbolic.State) {
	n, depth := s.Node(), s.Frame().Depth()
	if n == n.Func.Entry() || depth >= len(p.frames) {
		p.enter(n.Func, depth)
	}
	frame, result := p.frames[depth], false
	isFailed := func(o icfg.Operand) bool { return p.isFailed(s, o) }
	switch n.Kind {
	case icfg.Intrinsic:
		if decidesFailure(n) {
			p.chances++
		}
	case icfg.Move:
		result = isFailed(n.Args[0])
	case icfg.Assign:
		result = n.Op == term.OpAdd && isFailed(n.Args[0])
	case icfg.Load:
		result = slices.ContainsFunc(p.cells, cellAt(s).equals)
	case icfg.Store:
		p.cells = slices.DeleteFunc(p.cells, cellAt(s).equals)
		if isFailed(n.Args[1]) {
			p.cells = append(p.cells, cellAt(s))
		}
	case icfg.Call:
		p.passed = p.passed[:0]
		for _, o := range n.Args[1:] {
			p.passed = append(p.passed, isFailed(o))
		}
	case icfg.Return:
		givesNull := len(n.Args) > 0 && valueOf(s, n.Args[0]).Equal(memory.Number(0))
		if givesNull && n.Func.Model && p.chances > frame.chances && acquiresPointer(n.Func) {
			p.failures++
		}
		p.passed = append(p.passed[:0], givesNull && p.failures > frame.failures || slices.ContainsFunc(n.Args, isFailed))
	case icfg.ReturnSite:
		result = slices.Contains(p.passed, true)
	}
	if n.Dst != icfg.NoReg {
		frame.holds[n.Dst] = result
	}
}

func acquiresPointer(f *icfg.Function) bool {
	contract := semantics.ContractOf(f)
	return contract != nil && (contract.Acquires == semantics.Memory || contract.Acquires == semantics.Handle) && !contract.Result.Bounded
}

func (p *provenance) enter(f *icfg.Function, depth int) {
	p.frames = p.frames[:min(depth, len(p.frames))]
	for len(p.frames) <= depth {
		p.frames = append(p.frames, failedRegisters{map[icfg.Reg]bool{}, p.chances, p.failures})
	}
	for i, failed := range p.passed[:min(len(p.passed), len(f.Params))] {
		p.frames[depth].holds[f.Params[i]] = failed
	}
}

// cellAt returns the place of the Load or the Store that s stands at.
func cellAt(s *symbolic.State) cell {
	n := s.Node()
	if o := n.Args[0]; o.Kind == icfg.SiteAddress {
		return cell{site: o.Site, offset: o.Value + uint64(n.Offset)}
	}
	return cell{pointer: valueOf(s, n.Args[0]), offset: uint64(n.Offset)}
}

func (c cell) equals(d cell) bool {
	return c.site == d.site && c.offset == d.offset && c.pointer.Equal(d.pointer)
}
