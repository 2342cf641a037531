package icfg

import (
	"fmt"
	"math/rand/v2"
)

// randomProgram returns a small program with arbitrary control flow: irreducible
// loops, recursion, indirect calls, dead ends, long jumps and opaque nodes.
func randomProgram(r *rand.Rand) *Program {
	p := &Program{PointerSize: 8}
	for i := range 1 + r.IntN(4) {
		p.Functions = append(p.Functions, &Function{
			Name: fmt.Sprint("f", i), Varargs: NoReg, Regs: make([]Register, 4), AddressTaken: r.IntN(3) == 0, Internal: i%2 == 0,
		})
	}
	if r.IntN(4) == 0 {
		p.Functions[len(p.Functions)-1].Name = "exit"
	}
	for _, f := range p.Functions {
		heads := make([]*Node, 2+r.IntN(6))
		for i := range heads {
			heads[i] = &Node{Dst: NoReg}
		}
		register := func() Operand { return Operand{Kind: InRegister, Reg: Reg(r.IntN(len(f.Regs)))} }
		for i, n := range heads {
			f.Nodes = append(f.Nodes, n)
			anywhere := func() *Node { return heads[1+r.IntN(len(heads)-1)] }
			if i == len(heads)-1 {
				n.Kind = Return
				break
			}
			n.Succs = []*Node{heads[i+1]}
			switch choice := r.IntN(20); {
			case choice < 5:
				n.Kind, n.Args, n.Succs = Branch, []Operand{register()}, append(n.Succs, anywhere())
			case choice < 11:
				site := &Node{Kind: ReturnSite, Dst: register().Reg, Succs: n.Succs}
				n.Kind, n.Args, n.Succs = Call, []Operand{register()}, []*Node{site}
				if choice < 10 {
					n.Args[0] = Operand{Kind: FuncAddress, Func: p.Functions[r.IntN(len(p.Functions))]}
				}
				f.Nodes = append(f.Nodes, site)
			case choice < 13:
				n.Kind, n.Primitive, n.Dst = Intrinsic, SetJump, register().Reg
			case choice < 15:
				n.Kind, n.Primitive, n.Succs = Intrinsic, []Primitive{Exit, LongJump, LongJump, Refuse}[r.IntN(4)], nil
			case choice < 16:
				n.Kind = Unsupported
			default:
				n.Kind, n.Dst, n.Args = Move, register().Reg, []Operand{register()}
			}
		}
	}
	p.Number()
	return p
}

// randomStack returns a node and up to three calls. Whether the calls could
// really lead there does not matter to the graph.
func randomStack(r *rand.Rand, p *Program) []*Node {
	stack := []*Node{p.Nodes[r.IntN(len(p.Nodes))]}
	for range 12 {
		if n := p.Nodes[r.IntN(len(p.Nodes))]; n.Kind == Call && len(stack) < 4 {
			stack = append(stack, n)
		}
	}
	return stack
}
