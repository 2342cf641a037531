package simplify

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Peephole optimisation (McKeeman, 1965), and the removal of dead code.

// tightener rewrites nodes in terms of what their operands were computed from.
// It goes through the nodes in order, and looks back only within a run: a
// sequence that is entered at its first node alone.
type tightener struct {
	regs     []icfg.Register
	nodes    []*icfg.Node
	uses     []int32 // for each register
	written  []int32 // the last node so far that writes each register, or -1
	runStart int32
}

func (f *body) countUses() []int32 {
	uses := make([]int32, len(f.regs))
	for _, n := range f.nodes {
		for _, arg := range n.Args {
			if arg.Kind == icfg.InRegister {
				uses[arg.Reg]++
			}
		}
	}
	return uses
}

func (f *body) peephole() {
	predecessors := f.countPredecessors()
	t := tightener{regs: f.regs, nodes: f.nodes, uses: f.countUses(), written: slices.Repeat([]int32{-1}, len(f.regs))}
	f.coalesceJoins(t.uses)
	for i, n := range f.nodes {
		if i > 0 && (predecessors[i] != 1 || !slices.Contains(f.nodes[i-1].Succs, n)) {
			t.runStart = n.Index
		}
		t.rewrite(n)
		if n.Dst != icfg.NoReg {
			t.written[n.Dst] = n.Index
		}
	}
}

// coalesceJoins makes the arms of "x = c ? a : b" write x themselves.
func (f *body) coalesceJoins(uses []int32) {
	var first, predecessors []int32
	for _, n := range slices.Backward(f.nodes) {
		if n.Kind != icfg.Move || n.Index == 0 || n.Args[0].Kind != icfg.InRegister {
			continue
		}
		from := n.Args[0].Reg
		if !f.joined[from] || uses[from] != 1 {
			continue
		}
		if first == nil {
			first, predecessors = f.predecessors()
		}
		writers := predecessors[first[n.Index]:first[n.Index+1]]
		if !slices.ContainsFunc(writers, func(i int32) bool { return f.nodes[i].Dst != from }) {
			for _, i := range writers {
				f.nodes[i].Dst = n.Dst
			}
			uses[from]--
			Erase(n)
		}
	}
}

// IsTemporary reports whether a register stands for no variable.
func IsTemporary(r icfg.Register) bool { return r.Type == nil }

// source returns the Assign that computed a temporary, if computing it again
// here would give the same, and otherwise nil.
func (t *tightener) source(o icfg.Operand) *icfg.Node {
	if o.Kind != icfg.InRegister || !IsTemporary(t.regs[o.Reg]) || t.written[o.Reg] < t.runStart {
		return nil
	}
	n := t.nodes[t.written[o.Reg]]
	if n.Kind != icfg.Assign || n.Dst != o.Reg {
		return nil
	}
	for _, arg := range n.Args {
		if arg.Kind == icfg.InRegister && t.written[arg.Reg] >= n.Index {
			return nil
		}
	}
	return n
}

// operand is an operand of a node, with the expression that it comes from.
type operand struct {
	icfg.Operand
	source *icfg.Expr
}

func argOf(n *icfg.Node, i int) operand { return operand{n.Args[i], n.Source(i)} }

func argsOf(n *icfg.Node) []operand {
	args := make([]operand, len(n.Args))
	for i := range args {
		args[i] = argOf(n, i)
	}
	return args
}

// become gives n another operation and operands.
func (t *tightener) become(n *icfg.Node, op term.Op, args ...operand) {
	for _, arg := range n.Args {
		if arg.Kind == icfg.InRegister {
			t.uses[arg.Reg]--
		}
	}
	n.Op, n.Args, n.Sources = op, slices.Grow(n.Args[:0], len(args)), n.Sources[:0]
	hasSources := slices.ContainsFunc(args, func(arg operand) bool { return arg.source != nil })
	for _, arg := range args {
		if arg.Kind == icfg.InRegister {
			t.uses[arg.Reg]++
		}
		n.Args = append(n.Args, arg.Operand)
		if hasSources {
			n.Sources = append(n.Sources, arg.source)
		}
	}
}

func (t *tightener) rewrite(n *icfg.Node) {
	switch n.Kind {
	case icfg.Load, icfg.Store:
		t.foldOffset(n)
	case icfg.Branch:
		t.tightenComparison(n)
	case icfg.Switch:
		t.narrowSwitch(n)
	case icfg.Assign:
		switch {
		case n.Op.IsComparison():
			t.tightenComparison(n)
		case n.Op == term.OpTrunc:
			t.narrow(n)
		case isExtension(n):
			t.widen(n)
		}
	}
	if n.Kind == icfg.Move {
		t.coalesce(n)
	}
}

func isExtension(n *icfg.Node) bool { return n != nil && (n.Op == term.OpZExt || n.Op == term.OpSExt) }

func (t *tightener) foldOffset(n *icfg.Node) {
	for {
		sum := t.source(n.Args[0])
		if sum == nil || sum.Op != term.OpAdd || sum.Args[1].Kind != icfg.Constant || isMarked(sum) {
			return
		}
		width := sum.Args[1].Width
		n.Offset = term.Signed(width, (uint64(n.Offset)+sum.Args[1].Value)&term.Mask(width))
		args := argsOf(n)
		args[0].Operand = sum.Args[0]
		t.become(n, n.Op, args...)
	}
}

// coalesce makes the node before a Move write the Move's register itself.
func (t *tightener) coalesce(n *icfg.Node) {
	from := n.Args[0]
	if from.Kind != icfg.InRegister || !IsTemporary(t.regs[from.Reg]) || t.uses[from.Reg] != 1 || t.written[from.Reg] < t.runStart {
		return
	}
	writer := t.nodes[t.written[from.Reg]]
	for _, between := range t.nodes[writer.Index+1 : n.Index] {
		if between.Kind != icfg.Nop {
			return
		}
	}
	if writer.Dst != from.Reg || writer.Kind == icfg.Intrinsic && writer.Primitive == icfg.SetJump {
		return
	}
	writer.Dst, t.written[n.Dst] = n.Dst, writer.Index
	t.become(n, 0)
	Erase(n)
}

// Erase leaves a Nop that keeps the line of n.
func Erase(n *icfg.Node) {
	n.Kind, n.Op, n.Dst, n.Args, n.Site, n.Signed = icfg.Nop, 0, icfg.NoReg, nil, nil, false
	n.Expr, n.Sources = nil, nil
}

// tightenComparison drops the test of a comparison against zero, and compares
// extended values before they are extended.
func (t *tightener) tightenComparison(n *icfg.Node) {
	for t.fuse(n) || t.narrowComparison(n) {
	}
}

func (t *tightener) fuse(n *icfg.Node) bool {
	inner, zero := t.source(n.Args[0]), n.Args[1]
	if inner == nil || !inner.Op.IsComparison() || zero.Kind != icfg.Constant || zero.Value != 0 {
		return false
	}
	op, x, y := inner.Op, argOf(inner, 0), argOf(inner, 1)
	switch {
	case n.Op == term.OpNe:
	case n.Op != term.OpEq:
		return false
	case n.Kind == icfg.Branch:
		n.Succs[0], n.Succs[1] = n.Succs[1], n.Succs[0]
	case !op.IsIntegerComparison():
		return false // no one operation negates an ordering of floats
	default:
		var swapped bool
		op, swapped, _ = op.Negation()
		if swapped {
			x, y = y, x
		}
	}
	t.become(n, op, x, y)
	return true
}

func (t *tightener) narrowComparison(n *icfg.Node) bool {
	extension := t.source(n.Args[0])
	if !isExtension(extension) {
		extension = t.source(n.Args[1])
	}
	if !isExtension(extension) || !n.Op.IsIntegerComparison() {
		return false
	}
	how, width := extension.Op, extension.Args[0].Width
	x, xFits := t.beforeExtension(argOf(n, 0), how, width)
	y, yFits := t.beforeExtension(argOf(n, 1), how, width)
	if !xFits || !yFits {
		return false
	}
	op := n.Op
	switch {
	case how == term.OpZExt && op == term.OpSlt:
		op = term.OpUlt
	case how == term.OpZExt && op == term.OpSle:
		op = term.OpUle
	}
	t.become(n, op, x, y)
	return true
}

// beforeExtension returns the value of the given width that extends to o.
func (t *tightener) beforeExtension(o operand, how term.Op, width uint8) (operand, bool) {
	if o.Kind == icfg.Constant {
		narrow := constant(width, o.Value)
		return operand{narrow, o.source}, term.Apply(how, width, o.Width, narrow.Value, 0) == o.Value
	}
	if n := t.source(o.Operand); n != nil && n.Op == how && n.Args[0].Width == width {
		return argOf(n, 0), true
	}
	return o, false
}

func (t *tightener) narrowSwitch(n *icfg.Node) {
	extension := t.source(n.Args[0])
	if !isExtension(extension) {
		return
	}
	narrow := argOf(extension, 0)
	most := term.Mask(narrow.Width)
	if extension.Op == term.OpSExt {
		most >>= 1
	}
	if len(n.Cases) == 0 || n.Cases[len(n.Cases)-1].High <= most {
		t.become(n, 0, narrow)
	}
}

// widen extends in one step what was extended in two.
func (t *tightener) widen(n *icfg.Node) {
	switch inner := t.source(n.Args[0]); {
	case inner == nil:
	case inner.Op == term.OpZExt || inner.Op == n.Op || inner.Op.IsComparison():
		t.become(n, inner.Op, argsOf(inner)...)
	}
}

// narrow computes at the narrow width what was widened only to be truncated.
func (t *tightener) narrow(n *icfg.Node) {
	inner, width := t.source(n.Args[0]), t.regs[n.Dst].Width
	if inner == nil {
		return
	}
	low := func(o icfg.Operand) (operand, bool) {
		if extension := t.source(o); isExtension(extension) && extension.Args[0].Width == width {
			return argOf(extension, 0), true
		}
		// A small constant keeps a signed sum from overflowing.
		return operand{Operand: constant(width, o.Value)}, o.Kind == icfg.Constant && (!inner.Signed || o.Value < 1<<15)
	}
	switch op := inner.Op; {
	case op.IsComparison():
		t.become(n, op, argsOf(inner)...)
	case isExtension(inner):
		switch x := argOf(inner, 0); {
		case x.Width == width:
			t.become(n, 0, x)
			n.Kind = icfg.Move
		case x.Width < width:
			t.become(n, op, x)
		default:
			t.become(n, term.OpTrunc, x)
		}
	case op == term.OpAdd || op == term.OpSub || op == term.OpAnd || op == term.OpOr || op == term.OpXor:
		x, xFits := low(inner.Args[0])
		y, yFits := low(inner.Args[1])
		if xFits && yFits && (x.Kind != icfg.Constant || y.Kind != icfg.Constant) {
			t.become(n, op, x, y)
			inner.Signed = false
		}
	}
}

func constant(width uint8, n uint64) icfg.Operand {
	return icfg.Operand{Kind: icfg.Constant, Width: width, Value: n & term.Mask(width)}
}

// MayFault reports whether an Assign may be a fault that ends the run, overflow in a sum or a product, or
// leave an inner array.
func MayFault(n *icfg.Node) bool { return n.Signed || isMarked(n) || semantics.MayFault(n) }

// mayBeReported reports whether an Assign that cannot MayFault must stay for a checker's or an analyser's sake.
func mayBeReported(n *icfg.Node) bool {
	return n.SignedShift && semantics.MayFault(n, semantics.SignedOverflow) || semantics.IsFloatCast(n) || semantics.MayHaveUncheckedDefect(n)
}

// isMarked reports whether analyses need n for its use of an inner array.
func isMarked(n *icfg.Node) bool { return n.Array != nil && n.Array.Use != icfg.SubscriptBase }

// dropDeadCode erases what computes a temporary that nothing reads.
func (f *body) dropDeadCode() {
	uses := f.countUses()
	for _, n := range slices.Backward(f.nodes) {
		if n.Dst == icfg.NoReg || uses[n.Dst] > 0 || !IsTemporary(f.regs[n.Dst]) {
			continue
		}
		switch {
		case n.Kind == icfg.ReturnSite:
			n.Dst = icfg.NoReg
		case n.Kind == icfg.Move || n.Kind == icfg.Assign && !MayFault(n) && !mayBeReported(n):
			for _, arg := range n.Args {
				if arg.Kind == icfg.InRegister {
					uses[arg.Reg]--
				}
			}
			Erase(n)
		}
	}
}
