package pointsto

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// registers is what holds for a function's registers in each of its instances.
type registers struct {
	writers []int32 // counts the nodes that write each; the call writes a parameter
	// matters is false for one that only decides branches.
	matters []bool
	// estimate supposes that C's pointer arithmetic never leaves an object.
	estimate bool
}

func surveyRegisters(f *icfg.Function, estimate bool) *registers {
	r := &registers{writers: make([]int32, len(f.Regs)), matters: make([]bool, len(f.Regs)), estimate: estimate}
	var computations []*icfg.Node
	for _, param := range f.Params {
		r.writers[param]++
	}
	if f.Varargs != icfg.NoReg {
		r.writers[f.Varargs]++
	}
	for _, n := range f.Nodes {
		if n.Dst != icfg.NoReg {
			r.writers[n.Dst]++
		}
		switch n.Kind {
		case icfg.Move, icfg.Assign:
			computations = append(computations, n)
		case icfg.Branch, icfg.Switch, icfg.Alloc:
		case icfg.Copy, icfg.Fill:
			r.mark(n.Args[:2])
		default:
			r.mark(n.Args)
		}
	}
	for grew := true; grew; {
		grew = false
		for _, n := range slices.Backward(computations) {
			grew = r.matters[n.Dst] && r.mark(r.sources(n)) || grew
		}
	}
	return r
}

// mark reports whether any of operands did not matter before.
func (r *registers) mark(operands []icfg.Operand) (grew bool) {
	for _, o := range operands {
		if o.Kind == icfg.InRegister && !r.matters[o.Reg] {
			r.matters[o.Reg], grew = true, true
		}
	}
	return grew
}

// sources returns the operands to whose objects the result of a Move or an Assign
// may point. An offset is one of them: in a + (b - a) it is what leads to b.
func (r *registers) sources(n *icfg.Node) []icfg.Operand {
	switch {
	case n.Kind == icfg.Move:
	case n.Op.IsComparison(), r.estimate && n.Pointers == icfg.Distance:
		return nil
	case n.Op == term.OpIte:
		return n.Args[1:]
	case r.estimate && n.Pointers == icfg.Advance && n.Args[1].Kind == icfg.InRegister:
		return n.Args[:1]
	}
	return n.Args
}

// forgetNumbers makes an estimate: it drops the registers that are too narrow for
// a pointer, or that hold a product, a quotient or a shift.
func (r *registers) forgetNumbers(f *icfg.Function, pointerSize int64) {
	for i, reg := range f.Regs {
		r.matters[i] = r.matters[i] && int64(reg.Width/8) >= pointerSize
	}
	scaling := []term.Op{term.OpMul, term.OpUDiv, term.OpSDiv, term.OpURem, term.OpSRem, term.OpShl, term.OpLShr, term.OpAShr}
	for _, n := range f.Nodes {
		if n.Kind == icfg.Assign && r.writers[n.Dst] == 1 && slices.Contains(scaling, n.Op) {
			r.matters[n.Dst] = false
		}
	}
}
