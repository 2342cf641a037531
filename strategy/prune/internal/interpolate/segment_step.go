package interpolate

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

const (
	// mostRelations is how many comparisons of two plain values a segment keeps as
	// such. A loop up to a variable would otherwise add one in each iteration.
	mostRelations = 6
	// largestValue bounds a value that is not a sum.
	largestValue = 1024
)

func (g *segment) operands(n *icfg.Node, actual []memory.Value) []operand {
	args := g.args[:0]
	for i, v := range actual {
		args = append(args, g.operand(n, i, v))
	}
	g.args = args
	return args
}

// follow repeats a node that s has just executed. Whatever it does not know fails.
func (g *segment) follow(s *symbolic.State, step *symbolic.Step) {
	n := step.Node
	args := g.operands(n, step.Args)
	if g.guards.failed {
		return
	}
	switch n.Kind {
	case icfg.Assign:
		g.excludeArithmeticFaults(n, args)
	case icfg.Branch:
		if n.Succs[0] == n.Succs[1] {
			return
		}
		g.limitRelations(args)
	case icfg.Switch:
		g.numberOf(args[0])
	case icfg.Intrinsic:
		g.excludeCheckedFault(s, n, args)
	}
	g.machine = machine{g, s, step}
	transfer := semantics.Step(&g.machine, n, args)
	switch {
	case n.Kind == icfg.Branch, n.Kind == icfg.Switch:
		g.choose(g.conditionOf(transfer, n, s.Node()))
	case n.Is(icfg.Assume):
		// A state in which it does not hold is safe, so there is no guard.
		g.assumed = args[0].actual.IsNumber() && !args[0].actual.IsPlain()
	case n.Is(icfg.Split), n.Is(icfg.Pin):
		g.chooseValue(n, args[0], step.Result)
	case semantics.EffectOf(n).Constrains && n.Kind == icfg.Intrinsic && !n.Is(icfg.Symbolic):
		g.guards.fail()
	}
}

// limitRelations pins the operands of a comparison, once the guards have many.
func (g *segment) limitRelations(args []operand) {
	a, b := args[0].value, args[1].value
	if !a.IsConst() && !b.IsConst() && args[0].actual.IsPlain() && args[1].actual.IsPlain() && g.guards.countCompound() >= mostRelations {
		args[0].value, args[1].value = g.pinVariables(a), g.pinVariables(b)
	}
}

// conditionOf returns the condition under which a Branch or a Switch leads to a node. The
// engine takes as one the cases that fall through to the same place.
func (g *segment) conditionOf(transfer semantics.Transfer, n, to *icfg.Node) *term.Term {
	g.work += caseCost * int64(len(n.Cases))
	cond := term.Bool(false)
	for i, next := range n.Succs {
		if next == to || n.Kind == icfg.Switch && n.Succs[g.x.FallsTo(n, i)] == to {
			cond = term.Or(cond, transfer.Condition(i))
		}
	}
	return cond
}

// chooseValue demands the one value that the engine has picked for x.
func (g *segment) chooseValue(n *icfg.Node, x operand, result memory.Value) {
	if n.Dst == icfg.NoReg || n.Func.Regs[n.Dst].Width < x.value.Width() {
		g.guards.fail()
		return
	}
	g.choose(term.Eq(g.numberOf(x), term.Const(x.value.Width(), result.Bits())))
	g.set(g.depth, n.Dst, g.constant(result, n.Func.Regs[n.Dst].Width))
}

// heapObject demands what let p be freed, and returns its object unless it is null.
func (g *segment) heapObject(p operand) *memory.Object {
	g.pinWhole(p)
	o := p.actual.Object()
	if o != nil && o.Storage() == icfg.Heap {
		g.exclude(semantics.Obligations{}.OfObject(semantics.Subject{}, semantics.Frees, g.referent(o, p.actual.Term(g.pointerWidth)), nil))
	}
	return o
}

func (g *segment) call(s *symbolic.State, args []operand) {
	g.pinWhole(args[0])
	callee, args := s.Node().Func, args[1:]
	for i, param := range callee.Params {
		width := callee.Regs[param].Width
		if i < len(args) {
			g.set(g.depth+1, param, g.resized(args[i].preValue, width))
		} else {
			g.set(g.depth+1, param, g.anything(width))
		}
	}
	if callee.Varargs == icfg.NoReg {
		return
	}
	start := s.Frame().Register(callee.Varargs)
	o := start.Object()
	g.allocate(o, o.Size().Term(g.pointerWidth), term.Const(8, 0))
	for i, arg := range args[min(len(callee.Params), len(args)):] {
		g.write(g.updateOf(o), 8*uint64(i), arg.preValue)
	}
	g.set(g.depth+1, callee.Varargs, g.constant(start, g.pointerWidth))
}

// leave does not note that the frame's objects have died. A later formula that
// speaks of one says that it is dead, and an object that was dead before stays so.
func (g *segment) leave(s *symbolic.State, args []operand) {
	site := s.Node()
	if site.Dst == icfg.NoReg {
		return
	}
	if width := site.Func.Regs[site.Dst].Width; len(args) == 0 {
		g.set(g.depth-1, site.Dst, g.anything(width))
	} else {
		g.set(g.depth-1, site.Dst, g.resized(args[0].preValue, width))
	}
}

func (g *segment) intrinsic(s *symbolic.State, step *symbolic.Step, args []operand) {
	n := step.Node
	give := func(h preValue) {
		if n.Dst != icfg.NoReg {
			g.set(g.depth, n.Dst, g.resized(h, n.Func.Regs[n.Dst].Width))
		}
	}
	asItWas := func() {
		if n.Dst != icfg.NoReg {
			give(g.constant(step.Result, n.Func.Regs[n.Dst].Width))
		}
	}
	switch n.Primitive {
	case icfg.Input:
		if icfg.TypeKind(step.Args[1].Bits()) == icfg.Bool {
			give(g.anything(1))
		} else {
			give(g.anything(uint8(8 * step.Args[0].Bits())))
		}
	case icfg.Symbolic:
		size := g.pin(args[1])
		if o, offset := g.pinRange(args[0], semantics.Writes, size); o != nil {
			g.pieces(s, o, offset, size, func(at, size uint64, _ memory.Value) {
				g.write(g.updateOf(o), at, g.anything(uint8(8*size)))
			})
		}
	case icfg.AllocFails, icfg.CallFails:
		if step.Result.IsPlain() {
			asItWas()
		} else {
			give(g.anything(1))
		}
	case icfg.HeapSize:
		if o := g.heapObject(args[0]); o != nil {
			give(preValue{value: g.sizeOf(o)})
		} else {
			asItWas()
		}
	case icfg.StdinByte:
		// The offset settles whether there is a choice. Each byte is read once.
		g.pin(args[0])
		if step.Result.IsPlain() {
			asItWas()
		} else {
			give(g.anything(8))
		}
	case icfg.Observed, icfg.Printing, icfg.Output, icfg.Premise:
		asItWas()
	default:
		g.guards.fail()
	}
}
