// Package threads finishes a linked program for its threads, or for having only one.
package threads

import (
	"strings"

	"github.com/lutra/lutra/cfront/internal/splice"
	"github.com/lutra/lutra/icfg"
)

// Prepare spells out thread-local variables and atomic functions, if p may start a thread. If it
// may not, the primitives that concern only other threads go, so that no technique has to know them.
func Prepare(p *icfg.Program) {
	threaded := p.MayStartThread()
	for _, f := range p.Functions {
		switch {
		case threaded:
			locateThreadLocals(f)
			if isAtomic(f) {
				makeAtomic(f)
			}
		case f.Model:
			dropSynchronisation(f)
		}
	}
}

func dropSynchronisation(f *icfg.Function) {
	for _, n := range f.Nodes {
		n.Atomic = false
		switch {
		case n.Is(icfg.SplitPointer) && n.Dst != icfg.NoReg:
			n.Kind = icfg.Move
		case n.Is(icfg.Await) && n.Dst != icfg.NoReg:
			n.Kind, n.Args = icfg.Move, []icfg.Operand{{Kind: icfg.Constant, Width: f.Regs[n.Dst].Width}}
		case n.Is(icfg.Await), n.Is(icfg.SplitPointer), n.Is(icfg.Acquire), n.Is(icfg.Release), n.Is(icfg.AtomicSection), n.Is(icfg.Unwind):
			n.Kind, n.Args = icfg.Nop, nil
		}
	}
}

func locateThreadLocals(f *icfg.Function) {
	splice.Before(f, func(n *icfg.Node) (before []*icfg.Node) {
		for i, o := range n.Args {
			if o.Kind != icfg.SiteAddress || !o.Site.ThreadLocal {
				continue
			}
			locate := primitiveBeside(n, icfg.ThreadLocal, o)
			locate.Dst, f.Regs = icfg.Reg(len(f.Regs)), append(f.Regs, icfg.Register{Width: o.Width})
			n.Args[i], before = icfg.Operand{Kind: icfg.InRegister, Width: o.Width, Reg: locate.Dst}, append(before, locate)
		}
		return before
	})
}

// isAtomic reports whether SV-COMP's rules have f run as one step.
func isAtomic(f *icfg.Function) bool {
	rest, ok := strings.CutPrefix(f.Name, "__VERIFIER_atomic_")
	return ok && rest != "begin" && rest != "end" && !f.IsExternal()
}

func makeAtomic(f *icfg.Function) {
	section := func(n *icfg.Node, enters uint64) *icfg.Node {
		return primitiveBeside(n, icfg.AtomicSection, icfg.Operand{Kind: icfg.Constant, Width: 32, Value: enters})
	}
	entry := f.Entry()
	splice.Before(f, func(n *icfg.Node) (before []*icfg.Node) {
		if n == entry {
			before = append(before, section(n, 1))
		}
		if n.Kind == icfg.Return {
			before = append(before, section(n, 0))
		}
		return before
	})
}

func primitiveBeside(n *icfg.Node, p icfg.Primitive, arg icfg.Operand) *icfg.Node {
	added := splice.Beside(n, icfg.Intrinsic, arg)
	added.Primitive = p
	return added
}
