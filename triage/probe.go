package triage

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// probe watches a statement, and the code below it, for what analysers warn of and the engine
// lets pass: handing on a pointer that is null or dangles, and copying what is uninitialised.
// It must see every path, so it cannot run with pruning or chopping.
type probe struct {
	*task
	watched []*icfg.Node
	nonNull map[*icfg.Node][]int
	width   uint8
	veto    *veto
}

func (c *run) needsProbe(q *task) bool {
	switch q.kind {
	case symbolic.NullDereference:
		return len(q.scope.nonNull) > 0 || q.inCallees
	case symbolic.UseAfterFree, symbolic.Uninitialised:
		return true
	}
	return false
}

func (c *run) newProbe(a *query, below []*icfg.Node) probe {
	q := a.task
	p := probe{task: q, width: c.width, veto: &a.veto}
	if q.kind == symbolic.NullDereference {
		p.nonNull = c.nonNullOperands(q, below, 0)
		maps.Copy(p.nonNull, q.scope.nonNull)
		p.watched = distinctNodes(slices.Collect(maps.Keys(p.nonNull)))
		return p
	}
	// Below the statement, the engine sees every use but those that the library makes.
	p.watched = slices.Concat(q.nodes, nodesWhere(below, func(n *icfg.Node) bool { return isCall(n) && (n.Callee() == nil || n.Callee().Model) }))
	return p
}

func (probe) Traits() symbolic.Traits {
	return symbolic.Traits{Observes: true, NeedsEveryPath: true, Movable: true}
}

func (p probe) Attach(x *symbolic.Search) error {
	sees, why := p.passesNull, "a null pointer may be passed here, though no fault follows on this line"
	switch p.kind {
	case symbolic.UseAfterFree:
		sees, why = p.passesDangling, "a dangling pointer may be handed on here, though it is not used on this line"
	case symbolic.Uninitialised:
		sees, why = p.passesUndefined, "what is uninitialised may be copied or handed on here, though it is not used on this line"
	}
	for _, n := range p.watched {
		x.Watch(n, func(s *symbolic.State) {
			if !n.Implicit && p.veto.reason() == "" && sees(x, s, n) {
				p.veto.set(why)
			}
		})
	}
	return nil
}

func (p probe) passesNull(x *symbolic.Search, s *symbolic.State, n *icfg.Node) bool {
	return slices.ContainsFunc(p.nonNull[n], func(i int) bool {
		isNull := x.Memory(s).Compare(term.OpEq, x.Operand(s.Frame(), n.Args[i]), memory.Number(0), p.width)
		return x.Solver().Check(x.Context(), s.Path(), isNull) != solve.Unsat
	})
}

func objectsOf(v memory.Value) []*memory.Object {
	objects := []*memory.Object{v.Object()}
	for _, a := range v.Alternatives() {
		objects = append(objects, a.Value.Object())
	}
	return slices.DeleteFunc(objects, func(o *memory.Object) bool { return o == nil || o.Function() != nil })
}

func (p probe) passesDangling(x *symbolic.Search, s *symbolic.State, n *icfg.Node) bool {
	return slices.ContainsFunc(n.Args, func(o icfg.Operand) bool {
		return slices.ContainsFunc(objectsOf(x.Operand(s.Frame(), o)), func(o *memory.Object) bool { return !s.Heap().IsLive(o) })
	})
}

func isUndefined(v memory.Value) bool { return dependsOn(v, memory.FromUndefined) }

func (p probe) passesUndefined(x *symbolic.Search, s *symbolic.State, n *icfg.Node) bool {
	operand := func(i int) memory.Value { return x.Operand(s.Frame(), n.Args[i]) }
	variable := p.scope.variable
	if variable != "" && !slices.Contains(p.nodes, n) {
		variable = ""
	}
	for i, o := range n.Args {
		if (variable == "" || o.Kind == icfg.InRegister && n.Func.Regs[o.Reg].Name == variable) && isUndefined(operand(i)) {
			return true
		}
	}
	if variable != "" {
		return false
	}
	read := prove.PointerArguments(n, p.width)
	switch n.Kind {
	case icfg.Copy:
		read = []int{1}
	case icfg.Load:
		if v, ok := x.Memory(s).Load(operand(0), uint64(n.Offset), uint64(n.Func.Regs[n.Dst].Width/8)); ok {
			return isUndefined(v)
		}
		read = []int{0}
	}
	return slices.ContainsFunc(read, func(i int) bool {
		pointer := operand(i)
		return slices.ContainsFunc(objectsOf(pointer), func(o *memory.Object) bool {
			if n.Kind == icfg.Load && pointer.IsPlainPointer() {
				return holdsUndefined(x, s, o, pointer.Bits()+uint64(n.Offset), uint64(n.Func.Regs[n.Dst].Width/8))
			}
			return !o.Size().IsPlain() || holdsUndefined(x, s, o, 0, o.Size().Bits())
		})
	})
}

func holdsUndefined(x *symbolic.Search, s *symbolic.State, o *memory.Object, offset, size uint64) bool {
	const largest = 4096
	if o.ReadOnly() {
		return false
	}
	if size > largest || !o.Holds(offset, size) || !s.Heap().IsLive(o) || o.IsMadeUp() {
		return true
	}
	for i := range size {
		if isUndefined(x.Memory(s).Read(s.Heap(), o, offset+i, 1)) {
			return true
		}
	}
	return false
}
