package checks

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// dataflow has the definitions and the uses of registers, which it finds for each function on demand.
type dataflow struct {
	chains map[*icfg.Function][]chain // by register
}

type chain struct{ writers, readers []*icfg.Node }

func newDataflow() *dataflow { return &dataflow{map[*icfg.Function][]chain{}} }

func (d *dataflow) of(f *icfg.Function, r icfg.Reg) chain {
	if d.chains[f] == nil {
		chains := make([]chain, len(f.Regs))
		for _, n := range f.Nodes {
			if n.Dst != icfg.NoReg {
				chains[n.Dst].writers = append(chains[n.Dst].writers, n)
			}
			for _, o := range n.Args {
				if o.Kind == icfg.InRegister {
					chains[o.Reg].readers = append(chains[o.Reg].readers, n)
				}
			}
		}
		d.chains[f] = chains
	}
	return d.chains[f][r]
}

// definition returns the node that writes an operand of f, if there is just one.
func (d *dataflow) definition(f *icfg.Function, o icfg.Operand) *icfg.Node {
	if o.Kind != icfg.InRegister || slices.Contains(f.Params, o.Reg) {
		return nil
	}
	if writers := d.of(f, o.Reg).writers; len(writers) == 1 {
		return writers[0]
	}
	return nil
}

// isOnlyAccessed reports whether the result of n is a temporary that serves only as the address of an
// access, perhaps after further sums. If it is bad, that access has the fault.
func (d *dataflow) isOnlyAccessed(n *icfg.Node) bool {
	if n.Func.Regs[n.Dst].Name != "" || d.definition(n.Func, n.Result()) != n {
		return false
	}
	return !slices.ContainsFunc(d.of(n.Func, n.Dst).readers, func(use *icfg.Node) bool {
		if use.Kind == icfg.Assign && use.Op == term.OpAdd && use.Args[0] == n.Result() {
			return !d.isOnlyAccessed(use)
		}
		return !slices.ContainsFunc(semantics.EffectOf(use).Accesses, func(a semantics.Access) bool { return use.Args[a.Pointer] == n.Result() })
	})
}

// movesPointer reports whether n is C's arithmetic on the pointer n.Args[0].
func movesPointer(n *icfg.Node) bool {
	return n.Kind == icfg.Assign && (n.Op == term.OpAdd || n.Op == term.OpSub) && n.Type != nil && n.Type.Kind == icfg.Pointer
}
