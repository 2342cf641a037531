package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/simplify"
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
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
