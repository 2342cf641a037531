package interpolate

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/domain"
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
	var width uint8
	if n.Dst != icfg.NoReg {
		width = n.Func.Regs[n.Dst].Width
	}
	switch n.Kind {
	case icfg.Nop, icfg.ReturnSite:
	case icfg.Move:
		g.set(g.depth, n.Dst, args[0].preValue)
	case icfg.Assign:
		g.set(g.depth, n.Dst, g.assign(n, args, width, step.Result))
	case icfg.Undefine:
		g.set(g.depth, n.Dst, g.anything(width))
	case icfg.Load:
		g.set(g.depth, n.Dst, g.load(s, g.displaced(args[0], n.Offset), width, step.Result))
	case icfg.Store:
		g.store(s, g.displaced(args[0], n.Offset), args[1])
	case icfg.Copy:
		if size := g.pin(args[2]); size > 0 {
			g.copyBytes(s, args[0], args[1], size)
		}
	case icfg.Fill:
		if size := g.pin(args[2]); size > 0 {
			g.fillBytes(args[0], g.resized(args[1].preValue, 8).value, size)
		}
	case icfg.Alloc:
		g.allocate(step.Result.Object(), g.resized(preValue{value: g.numberOf(args[0])}, g.pointerWidth).value, nil)
		g.set(g.depth, n.Dst, g.constant(step.Result, width))
	case icfg.Free:
		if o := g.heapObject(args[0]); o != nil {
			g.updateOf(o).live = term.Bool(false)
		}
	case icfg.Branch:
		g.branch(n, args, s.Node())
	case icfg.Switch:
		g.choose(g.casesOf(n, s.Node()).Holds(g.numberOf(args[0])))
	case icfg.Call:
		g.call(s, args)
	case icfg.Return:
		g.leave(s, args)
	case icfg.Intrinsic:
		g.intrinsic(s, step, args, width)
	default:
		g.guards.fail()
	}
}

func (g *segment) branch(n *icfg.Node, args []operand, to *icfg.Node) {
	if n.Succs[0] == n.Succs[1] {
		return
	}
	a, b := args[0].value, args[1].value
	if !a.IsConst() && !b.IsConst() && args[0].actual.IsPlain() && args[1].actual.IsPlain() && g.guards.countCompound() >= mostRelations {
		args[0].value, args[1].value = g.pinVariables(a), g.pinVariables(b)
	}
	cond := g.compare(n.Op, args[0], args[1])
	if to != n.Succs[0] {
		cond = term.Not(cond)
	}
	g.choose(cond)
}

// casesOf returns the values that a Switch sends to a successor.
func (g *segment) casesOf(n, to *icfg.Node) domain.Ranges {
	leads := func(successor int) bool { return n.Succs[successor] == to || n.Succs[g.x.FallsTo(n, successor)] == to }
	var spans []domain.Range
	byDefault := leads(0)
	g.work += caseCost * int64(len(n.Cases))
	for _, c := range n.Cases {
		if leads(c.Succ) != byDefault {
			spans = append(spans, domain.Range{Low: c.Low, High: c.High})
		}
	}
	if byDefault {
		return domain.RangesOf(spans).Complement(n.Args[0].Width)
	}
	return domain.RangesOf(spans)
}

// heapObject demands what let p be freed, and returns its object unless it is null.
func (g *segment) heapObject(p operand) *memory.Object {
	g.pinWhole(p)
	o := p.actual.Object()
	if o != nil && o.Storage() == icfg.Heap {
		g.require(g.liveness(o))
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

func (g *segment) intrinsic(s *symbolic.State, step *symbolic.Step, args []operand, width uint8) {
	n := step.Node
	give := func(h preValue) {
		if n.Dst != icfg.NoReg {
			g.set(g.depth, n.Dst, g.resized(h, width))
		}
	}
	asItWas := func() {
		if n.Dst != icfg.NoReg {
			give(g.constant(step.Result, width))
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
		if o, offset := g.pinRange(args[0], size); o != nil {
			g.pieces(s, o, offset, size, func(at, size uint64, _ memory.Value) {
				g.write(g.updateOf(o), at, g.anything(uint8(8*size)))
			})
		}
	case icfg.Assume:
		// A state in which it does not hold is safe, so there is no guard.
		g.assumed = args[0].actual.IsNumber() && !args[0].actual.IsPlain()
	case icfg.May:
		if step.Result == memory.Number(0) {
			g.require(term.Not(g.isNonZero(args[0])))
		}
		asItWas()
	case icfg.Split, icfg.Pin:
		g.numberOf(args[0])
		if width < args[0].value.Width() {
			g.guards.fail()
		}
		g.choose(term.Eq(args[0].value, term.Const(args[0].value.Width(), step.Result.Bits())))
		asItWas()
	case icfg.AllocFails:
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
	case icfg.IsConcrete, icfg.Printing, icfg.Output, icfg.Premise:
		asItWas()
	default:
		g.guards.fail()
	}
}

// stop demands what made the node that s stands at end its path. Without that,
// a path that divided by zero would vouch for one that goes on.
func (g *segment) stop(s *symbolic.State) {
	n := s.Node()
	actual := make([]memory.Value, len(n.Args))
	for i, o := range n.Args {
		actual[i] = g.x.Operand(s.Frame(), o)
	}
	switch args := g.operands(n, actual); {
	case g.guards.failed, n.Is(icfg.Fail):
	case n.Is(icfg.Assume):
		g.choose(term.Not(g.isNonZero(args[0])))
	case n.Kind == icfg.Assign && len(args) == 2:
		g.choose(faultOf(n.Op, g.numberOf(args[0]), g.numberOf(args[1])))
	case n.Kind == icfg.Load:
		g.badAccess(s, g.displaced(args[0], n.Offset), uint64(n.Func.Regs[n.Dst].Width/8), false)
	case n.Kind == icfg.Store:
		g.badAccess(s, g.displaced(args[0], n.Offset), args[1].size(), true)
	case n.Kind == icfg.Free:
		g.pinWhole(args[0])
		if o := args[0].actual.Object(); o != nil {
			g.require(term.Eq(g.liveness(o), term.Bool(s.Heap().IsLive(o))))
		}
	default:
		g.guards.fail()
	}
}

func (g *segment) badAccess(s *symbolic.State, p operand, size uint64, writes bool) {
	if p.actual.IsNumber() {
		g.pin(p)
		return
	}
	switch o := g.pinObject(p); {
	case o == nil, o.Function() != nil, writes && o.ReadOnly():
	case p.value.Width() != g.pointerWidth:
		g.guards.fail()
	case !s.Heap().IsLive(o):
		g.require(term.Not(g.liveness(o)))
	default:
		g.require(g.liveness(o))
		g.choose(term.Not(g.fits(o, p.value, size)))
	}
}
