package triage

import (
	"slices"
	"sync/atomic"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// doubt is a reason, seen by any worker, not to refute a warning.
type doubt struct{ why atomic.Pointer[string] }

func (d *doubt) raise(why string) { d.why.CompareAndSwap(nil, &why) }

func (d *doubt) reason() string {
	if why := d.why.Load(); why != nil {
		return *why
	}
	return ""
}

// probe watches a statement for what analysers warn of and the engine lets pass: handing
// on a pointer that is null or dangles, and copying what is uninitialised. It must see
// every path, so it cannot run with pruning or chopping.
type probe struct {
	*task
	width uint8
	doubt *doubt
}

func (q *task) needsProbe() bool {
	return q.unchecked == "" && (len(q.arguments) > 0 || q.kind == symbolic.UseAfterFree || q.kind == symbolic.Uninitialised)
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
	for _, n := range p.nodes {
		x.Watch(n, func(s *symbolic.State) {
			if !n.Implicit && p.doubt.reason() == "" && sees(x, s, n) {
				p.doubt.raise(why)
			}
		})
	}
	return nil
}

func (p probe) passesNull(x *symbolic.Search, s *symbolic.State, n *icfg.Node) bool {
	return slices.ContainsFunc(p.arguments[n], func(i int) bool {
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

func isUndefined(v memory.Value) (found bool) {
	v.Terms(func(t *term.Term) {
		found = found || slices.ContainsFunc(term.Vars(t), func(v *term.Term) bool {
			return memory.OriginOf(v) == memory.FromUndefined
		})
	})
	return found
}

func (p probe) passesUndefined(x *symbolic.Search, s *symbolic.State, n *icfg.Node) bool {
	operand := func(i int) memory.Value { return x.Operand(s.Frame(), n.Args[i]) }
	for i, o := range n.Args {
		if (p.variable == "" || o.Kind == icfg.InRegister && n.Func.Regs[o.Reg].Name == p.variable) && isUndefined(operand(i)) {
			return true
		}
	}
	if p.variable != "" {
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
