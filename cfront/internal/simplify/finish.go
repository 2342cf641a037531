// Package simplify tightens the plain code that lowering makes of a function:
// it removes needless nodes, orders the rest, and applies peephole rewrites.
package simplify

import (
	"context"
	"slices"

	"github.com/lutra/lutra/icfg"
)

// body is a function that is being tightened. Meanwhile Node.Index is the
// position in nodes.
type body struct {
	fn     *icfg.Function
	nodes  []*icfg.Node
	regs   []icfg.Register
	end    *icfg.Node
	joined map[icfg.Reg]bool
}

// Function tightens fn.Nodes and fn.Regs. end is the node for falling off the
// end of the body, and joined holds the temporaries that several arms write. It
// fails only if ctx ends.
func Function(ctx context.Context, fn *icfg.Function, end *icfg.Node, joined map[icfg.Reg]bool) error {
	f := &body{fn: fn, nodes: fn.Nodes, regs: fn.Regs, end: end, joined: joined}
	for _, pass := range []func(){
		func() { f.bypass(func(n *icfg.Node) bool { return n.Implicit || f.fn.Model }) },
		f.dropUnreachable, f.layOut, f.settleUndefined, f.peephole, f.dropDeadCode,
		func() { f.bypass(f.redundantNops()) },
		f.dropEntry, f.renumberRegisters,
	} {
		if err := ctx.Err(); err != nil {
			return err
		}
		pass()
	}
	f.fn.Nodes = f.nodes
	return nil
}

func (f *body) number() {
	for i, n := range f.nodes {
		n.Index = int32(i)
	}
}

func (f *body) countPredecessors() []int32 {
	f.number()
	count := make([]int32, len(f.nodes))
	for _, n := range f.nodes {
		for _, s := range n.Succs {
			count[s.Index]++
		}
	}
	return count
}

// bypass removes the Nops that needless picks, but for the entry and one of
// each endless loop.
func (f *body) bypass(needless func(*icfg.Node) bool) {
	f.number()
	const keep, drop, visiting = 0, 1, 2
	state := make([]uint8, len(f.nodes))
	for i, n := range f.nodes {
		if i > 0 && n.Kind == icfg.Nop && needless(n) {
			state[i] = drop
		}
	}
	var chain []*icfg.Node
	for _, n := range f.nodes {
		for i, s := range n.Succs {
			for chain = chain[:0]; state[s.Index] == drop; s = s.Succs[0] {
				state[s.Index], chain = visiting, append(chain, s)
			}
			state[s.Index], n.Succs[i] = keep, s
			for _, passed := range chain {
				if passed != s {
					state[passed.Index], passed.Succs[0] = drop, s
				}
			}
		}
	}
	f.nodes = slices.DeleteFunc(f.nodes, func(n *icfg.Node) bool { return state[n.Index] != keep })
	for _, n := range f.nodes {
		if n.Kind == icfg.Switch {
			mergeCases(n)
		}
	}
}

// mergeCases makes the successors of a switch distinct, and joins neighbouring
// cases that go to one place.
func mergeCases(n *icfg.Node) {
	index := map[*icfg.Node]int{n.Succs[0]: 0}
	succs, cases := []*icfg.Node{n.Succs[0]}, n.Cases[:0]
	for _, c := range n.Cases {
		to := n.Succs[c.Succ]
		var known bool
		c.Succ, known = index[to]
		if !known {
			c.Succ, index[to], succs = len(succs), len(succs), append(succs, to)
		}
		switch last := len(cases) - 1; {
		case c.Succ == 0:
		case last >= 0 && cases[last].Succ == c.Succ && cases[last].High+1 == c.Low:
			cases[last].High = c.High
		default:
			cases = append(cases, c)
		}
	}
	n.Succs, n.Cases = succs, cases
}

// dropUnreachable removes the code that cannot run. The user's own stays, so
// that its lines can be asked about.
func (f *body) dropUnreachable() {
	f.number()
	reached := make([]bool, len(f.nodes))
	var stack []*icfg.Node
	for i, root := range f.nodes {
		if reached[i] || i > 0 && (f.fn.Model || root.Implicit || root == f.end) {
			continue
		}
		reached[i] = true
		for stack = append(stack, root); len(stack) > 0; {
			n := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, s := range n.Succs {
				if !reached[s.Index] {
					reached[s.Index], stack = true, append(stack, s)
				}
			}
		}
	}
	f.nodes = slices.DeleteFunc(f.nodes, func(n *icfg.Node) bool { return !reached[n.Index] })
}

// layOut keeps the order of the source, but puts each node that has just one
// way in right after the node that falls through to it.
func (f *body) layOut() {
	predecessors := f.countPredecessors()
	placed := make([]bool, len(f.nodes))
	order := make([]*icfg.Node, 0, len(f.nodes))
	for _, n := range f.nodes {
		for !placed[n.Index] {
			placed[n.Index], order = true, append(order, n)
			if len(n.Succs) == 1 && predecessors[n.Succs[0].Index] == 1 {
				n = n.Succs[0]
			}
		}
	}
	f.nodes = order
}

// redundantNops picks the Nops whose line runs just before or after them anyway.
func (f *body) redundantNops() func(*icfg.Node) bool {
	f.number()
	sameLine := func(a, b *icfg.Node) bool { return !a.Implicit && a.Pos.Line == b.Pos.Line && a.Pos.File == b.Pos.File }
	enteredFromElsewhere, entered := make([]bool, len(f.nodes)), make([]bool, len(f.nodes))
	for _, n := range f.nodes {
		for _, s := range n.Succs {
			entered[s.Index] = true
			// A Nop does not count: it may be dropped on the strength of its successor.
			if !sameLine(n, s) || n.Kind == icfg.Nop {
				enteredFromElsewhere[s.Index] = true
			}
		}
	}
	return func(n *icfg.Node) bool {
		if n.Implicit || f.fn.Model || entered[n.Index] && !enteredFromElsewhere[n.Index] {
			return true
		}
		const lookAhead = 8
		next := n.Succs[0]
		for range lookAhead {
			if sameLine(next, n) {
				return next.Index > n.Index || next.Kind != icfg.Nop
			}
			if next.Kind != icfg.Nop && next.Kind != icfg.Move && (next.Kind != icfg.Assign || MayFault(next)) {
				break
			}
			next = next.Succs[0]
		}
		return false
	}
}

// dropEntry removes the Nop at the entry, unless a loop starts right after it.
func (f *body) dropEntry() {
	if predecessors := f.countPredecessors(); f.nodes[0].Succs[0].Index == 1 && predecessors[1] == 1 {
		f.nodes = f.nodes[1:]
	}
}

// renumberRegisters drops the registers that are no longer used.
func (f *body) renumberRegisters() {
	numbers := make([]icfg.Reg, len(f.regs)) // plus one
	f.fn.Regs = nil
	renumber := func(r *icfg.Reg) {
		if *r == icfg.NoReg {
			return
		}
		if numbers[*r] == 0 {
			f.fn.Regs = append(f.fn.Regs, f.regs[*r])
			numbers[*r] = icfg.Reg(len(f.fn.Regs))
		}
		*r = numbers[*r] - 1
	}
	for i := range f.fn.Params {
		renumber(&f.fn.Params[i])
	}
	renumber(&f.fn.Varargs)
	for _, n := range f.nodes {
		for i := range n.Args {
			if n.Args[i].Kind == icfg.InRegister {
				renumber(&n.Args[i].Reg)
			}
		}
		renumber(&n.Dst)
	}
}
