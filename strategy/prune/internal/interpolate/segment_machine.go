package interpolate

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/domain"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// machine is the [semantics.Machine] on which a segment repeats the node that a state has
// just executed. It follows that state's own run: where a value decides which object is
// used, or how much of it, the machine adds a guard that the value is as it was.
type machine struct {
	*segment
	state *symbolic.State
	step  *symbolic.Step
}

// result pairs the value of the node's result with what the state got.
func (m *machine) result(h preValue) operand { return operand{h, m.step.Result} }

func (m *machine) Operand(n *icfg.Node, i int) operand { return m.operand(n, i, m.step.Args[i]) }

func (m *machine) Set(n *icfg.Node, v operand) { m.set(m.depth, n.Dst, v.preValue) }

// Bits gives the offset of a pointer.
func (m *machine) Bits(v operand) *term.Term { return v.value }

func (m *machine) Describe(v operand) semantics.Value { return m.describe(v) }

func (m *machine) Unknown(n *icfg.Node, width uint8) operand {
	if n.Is(icfg.May) && m.step.Result == memory.Number(0) {
		m.require(term.Not(m.isNonZero(m.Operand(n, 0))))
	}
	if n.Is(icfg.IsNumber) || n.Is(icfg.SameObject) {
		for i := range n.Args {
			m.describe(m.Operand(n, i))
		}
		return m.result(m.constant(m.step.Result, width))
	}
	if n.Is(icfg.Offset) {
		return m.result(preValue{value: m.describe(m.Operand(n, 0)).Bits})
	}
	// A model behaves alike whichever answer these give, so the one that was given will do.
	if n.Is(icfg.May) || n.Is(icfg.IsConcrete) {
		return m.result(m.constant(m.step.Result, width))
	}
	return m.result(m.anything(width))
}

func (m *machine) Compute(n *icfg.Node, args []operand, bits *term.Term) operand {
	h := preValue{value: bits}
	if a, b := args[0], args[len(args)-1]; !n.Op.IsComparison() && (a.base != nil || b.base != nil) {
		h = m.pointerArithmetic(n.Op, a, b, bits.Width(), m.step.Result)
	}
	return m.capped(h, n.Op)
}

// capped replaces a value that has grown too large by any value. It may still be one that
// nothing depends on.
func (m *machine) capped(h preValue, op term.Op) operand {
	if size := h.value.Size(); size > domain.LargestLinear || size > largestValue && op != term.OpAdd && op != term.OpSub {
		h.value = m.names.universal(h.value.Width())
	}
	return m.result(h)
}

func (m *machine) Compare(op term.Op, x, y operand) *term.Term { return m.compare(op, x, y) }

func (m *machine) Select(condition, yes, no operand) operand {
	return m.capped(m.selection(condition, yes, no), term.OpIte)
}

func (m *machine) Resize(v operand, width uint8) operand {
	if v.actual.IsPlain() {
		v.actual = memory.Number(v.actual.Bits() & term.Mask(width))
	}
	return operand{m.resized(v.preValue, width), v.actual}
}

func (m *machine) Load(n *icfg.Node, pointer operand, width uint8) operand {
	p := m.displaced(pointer, n.Offset)
	if m.mayChange(n, p) {
		return m.result(m.loadChanging(p, width))
	}
	return m.result(m.load(m.state, p, width, m.step.Result))
}

func (m *machine) Store(n *icfg.Node, pointer, v operand) {
	m.store(m.state, m.displaced(pointer, n.Offset), v)
}

func (m *machine) Copy(n *icfg.Node, to, from, size operand) {
	bytes := m.pin(size)
	if m.mayChange(n, from) {
		m.guards.fail()
	} else if bytes > 0 {
		m.copyBytes(m.state, to, from, bytes)
	}
}

func (m *machine) Fill(_ *icfg.Node, to, v, size operand) {
	if bytes := m.pin(size); bytes > 0 {
		m.fillBytes(to, v.value, bytes)
	}
}

func (m *machine) Alloc(n *icfg.Node, size operand) operand {
	m.excludeSizeFaults(m.state, n, size)
	m.allocate(m.step.Result.Object(), m.numberOf(size), nil)
	return m.result(m.constant(m.step.Result, m.pointerWidth))
}

func (m *machine) Free(_ *icfg.Node, pointer operand) {
	if o := m.heapObject(pointer); o != nil {
		m.updateOf(o).live = term.Bool(false)
	}
}

// Perform reports true, since the state did get to the end of the node.
func (m *machine) Perform(n *icfg.Node, args []operand) bool {
	switch n.Kind {
	case icfg.Call:
		m.call(m.state, args)
	case icfg.Return:
		m.leave(m.state, args)
	case icfg.Intrinsic:
		m.intrinsic(m.state, m.step, args)
	default:
		m.guards.fail()
	}
	return true
}
