package semantics

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Children tells the forks whose child may run another program from those whose child only runs the
// program's own code. It follows the child's side of each test of the result, while that is in a register.
type Children struct {
	graph *icfg.Graph
	// executes has the functions that may call exec.
	executes map[*icfg.Function]bool
}

// NewChildren analyses the program of a graph.
func NewChildren(g *icfg.Graph) *Children {
	c := &Children{graph: g, executes: map[*icfg.Function]bool{}}
	var work []*icfg.Function
	for _, name := range []string{"execl", "execle", "execlp", "execv", "execve", "execvp", "execvpe"} {
		work = append(work, g.Program().FunctionsNamed(name)...)
	}
	for ; len(work) > 0; work = work[1:] {
		if f := work[0]; !c.executes[f] {
			c.executes[f] = true
			for _, call := range g.Callers(f) {
				if call.Kind == icfg.Call {
					work = append(work, call.Func)
				}
			}
		}
	}
	return c
}

// MayExec reports whether the child may call exec, given the calls that lead to fork, innermost first.
func (c *Children) MayExec(calls []*icfg.Node) bool {
	isZero := true
	for _, call := range calls {
		var executes, returns bool
		if executes, returns, isZero = c.follow(call.Succs[0], isZero); executes || !returns {
			return executes
		}
	}
	return false
}

// zeros are the registers that are known to hold zero.
type zeros map[icfg.Reg]bool

func (z zeros) valueOf(o icfg.Operand) (bits uint64, known bool) {
	if o.Kind == icfg.Constant {
		return o.Value, true
	}
	return 0, o.Kind == icfg.InRegister && z[o.Reg]
}

func (z zeros) has(o icfg.Operand) bool {
	bits, known := z.valueOf(o)
	return known && bits == 0
}

// follow goes from a return site to the ends of its function.
func (c *Children) follow(site *icfg.Node, givenZero bool) (executes, returns, returnsZero bool) {
	before := map[*icfg.Node]zeros{}
	var work []*icfg.Node
	pass := func(z zeros, to []*icfg.Node) {
		for _, n := range to {
			known, seen := before[n]
			if !seen {
				known = maps.Clone(z)
			}
			count := len(known)
			maps.DeleteFunc(known, func(r icfg.Reg, _ bool) bool { return !z[r] })
			if !seen || len(known) < count {
				before[n], work = known, append(work, n)
			}
		}
	}
	start := zeros{}
	if givenZero {
		start[site.Dst] = true
	}
	returnsZero = true
	for pass(start, site.Succs); len(work) > 0; work = work[1:] {
		n := work[0]
		z := maps.Clone(before[n])
		if n.Kind == icfg.Call && slices.ContainsFunc(c.graph.Callees(n), func(f *icfg.Function) bool { return c.executes[f] }) {
			return true, false, false
		}
		if n.Kind == icfg.Return {
			returns, returnsZero = true, returnsZero && len(n.Args) > 0 && z.has(n.Args[0])
		}
		next := c.successors(n, z)
		isCopy := n.Kind == icfg.Move || n.Kind == icfg.Assign && (n.Op == term.OpSExt || n.Op == term.OpZExt)
		if isCopy && z.has(n.Args[0]) {
			z[n.Dst] = true
		} else {
			delete(z, n.Dst)
		}
		pass(z, next)
	}
	return false, returns, returnsZero
}

func (c *Children) successors(n *icfg.Node, z zeros) []*icfg.Node {
	switch n.Kind {
	case icfg.Call:
		if f := n.Callee(); f != nil && !c.graph.CanReturn(f) {
			return nil
		}
	case icfg.Branch:
		x, knowsX := z.valueOf(n.Args[0])
		y, knowsY := z.valueOf(n.Args[1])
		if !knowsX || !knowsY {
			break
		}
		if width := n.Args[0].Width; term.Binary(n.Op, term.Const(width, x), term.Const(width, y)).Value() != 0 {
			return n.Succs[:1]
		}
		return n.Succs[1:]
	case icfg.Switch:
		if z.has(n.Args[0]) {
			i := 0
			if len(n.Cases) > 0 && n.Cases[0].Low == 0 {
				i = n.Cases[0].Succ
			}
			return n.Succs[i : i+1]
		}
	}
	return n.Succs
}
