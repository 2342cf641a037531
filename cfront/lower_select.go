package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/simplify"
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// selection lowers the models' __lutra_select, which evaluates all its operands.
func (f *builder) selection(test, yes, no syntax.Expr) value {
	holds := f.expr(test)
	x := f.expr(yes)
	y := f.expr(no)
	t := f.conditionalType(x, y)
	if !holds.t.fitsRegister() || !t.fitsRegister() {
		f.fail("__lutra_select needs scalars")
	}
	return value{t: t, op: f.choose(holds.op, f.convert(x, t).op, f.convert(y, t).op)}
}

// flattenConditional tries to compute "c ? x : y" on integers without a branch, which
// halves the paths through it. nodes are those of the whole expression, and
// starts are the labels of its arms. A model chooses that for itself.
func (f *builder) flattenConditional(nodes []*icfg.Node, starts [2]*icfg.Node, arms [2]arm, t *ctype) (v value, ok bool) {
	const mostNodes = 16
	split := slices.Index(nodes[:min(len(nodes), 4*mostNodes)], starts[0]) - 1
	if f.fn.Model || split < 0 || len(nodes)-split > mostNodes || !t.isInteger() || arms[0].t.isWide() || arms[1].t.isWide() {
		return v, false
	}
	branch := nodes[split]
	isSimple := !slices.ContainsFunc(nodes[:split], func(n *icfg.Node) bool { return n.Kind == icfg.Branch || n.Kind == icfg.Nop })
	if branch.Kind != icfg.Branch || !isSimple {
		return v, false
	}
	// Reading a variable that has no value yet can be a fault, so the arms may
	// read only those that the condition has read.
	harmless := func(o icfg.Operand) bool {
		return o.Kind == icfg.Constant || o.Kind == icfg.InRegister && slices.ContainsFunc(nodes, func(n *icfg.Node) bool {
			return n.Dst == o.Reg && simplify.IsTemporary(f.regs[o.Reg])
		}) || slices.ContainsFunc(nodes[:split+1], func(n *icfg.Node) bool { return slices.Contains(n.Args, o) })
	}
	for _, n := range nodes[split+1:] {
		isLabel := n.Kind == icfg.Nop && n.Implicit
		computes := n.Kind == icfg.Assign && !simplify.MayFault(n) && n.Pos.Line == branch.Pos.Line &&
			!slices.ContainsFunc(n.Args, func(o icfg.Operand) bool { return !harmless(o) })
		if !isLabel && !computes {
			return v, false
		}
	}
	for _, a := range arms {
		if !harmless(a.op) || a.pos.Line != branch.Pos.Line {
			return v, false
		}
	}
	test, inverted := branch.Args[0], branch.Succs[0] != starts[0]
	for i, first := split+1, true; i < len(nodes); i++ {
		first = first && nodes[i] != starts[1]
		f.speculate(nodes[i-1], nodes[i], test, first != inverted)
	}
	simplify.Erase(branch)
	f.open = branch
	f.goTo(starts[0])
	f.open = arms[0].open
	f.goTo(starts[1])
	f.open = arms[1].open
	x, y := f.convert(arms[0].value, t).op, f.convert(arms[1].value, t).op
	if inverted {
		x, y = y, x
	}
	return value{t: t, op: f.choose(test, x, y)}, true
}

// speculate keeps n from having an optional fault in the runs that would not have come to it: those
// where test is not as wanted. There its operand becomes zero. previous is the node before it.
func (f *builder) speculate(previous, n *icfg.Node, test icfg.Operand, wanted bool) {
	at := 0
	switch {
	case n.SignedShift && f.hasRoom(previous, n):
		n.SignedShift = false
		return
	case n.SignedShift || semantics.IsFloatCast(n):
	case n.Type != nil:
		at = 1 // the distance by which a pointer moves
	default:
		return
	}
	x, zero := n.Args[at], constant(n.Args[at].Width, 0)
	if !wanted {
		x, zero = zero, x
	}
	guard := f.newNode(icfg.Assign)
	guard.Op, guard.Args, guard.Succs, guard.Implicit = term.OpIte, []icfg.Operand{test, x, zero}, []*icfg.Node{n}, true
	guard.Pos, guard.FirstLine, guard.LastLine = n.Pos, n.FirstLine, n.LastLine
	n.Args[at], previous.Succs[0], f.nodes = f.define(guard, x.Width), guard, append(f.nodes, guard)
}

// hasRoom reports whether a left shift cannot overflow, since previous has just widened its operand.
func (f *builder) hasRoom(previous, shift *icfg.Node) bool {
	x, count := shift.Args[0], shift.Args[1]
	return previous.Op == term.OpZExt && x.Kind == icfg.InRegister && previous.Dst == x.Reg &&
		count.Kind == icfg.Constant && uint64(previous.Args[0].Width)+count.Value < uint64(x.Width)
}
