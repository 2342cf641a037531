package chop

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// result is a register that stands for what a skipped call returned.
type result struct {
	frame    uint64
	register icfg.Reg
	call     *call
}

func reads(n *icfg.Node, r icfg.Reg) bool {
	return slices.ContainsFunc(n.Args, func(o icfg.Operand) bool { return o.Kind == icfg.InRegister && o.Reg == r })
}

// writes counts a result as written by its Call, as liveness does.
func writes(n *icfg.Node, r icfg.Reg) bool {
	if n.Kind == icfg.Call {
		return n.Succs[0].Dst == r
	}
	return n.Dst == r && n.Kind != icfg.ReturnSite
}

// watchResult watches the nodes that use r, or a copy of it, or end its life.
func (c *chopper) watchResult(f *icfg.Function, r icfg.Reg) {
	holders := []icfg.Reg{r}
	for i := 0; i < len(holders); i++ {
		for _, n := range f.Nodes {
			used := reads(n, holders[i])
			if used || writes(n, holders[i]) || n.Kind == icfg.Return {
				c.watch(n)
			}
			if used && n.Kind == icfg.Move && !slices.Contains(holders, n.Dst) {
				holders = append(holders, n.Dst)
			}
		}
	}
}

// useResults fills in the results that the node of s reads, and reports whether s
// may go on. A move only passes the debt to another register.
func (c *chopper) useResults(s *symbolic.State, v *view) bool {
	n, frame := s.Node(), s.Frame().ID()
	live := c.x.Engine().Liveness(n.Func)
	var left []result
	for _, r := range v.results {
		switch {
		case r.frame != frame:
			left = append(left, r)
			continue
		case !live.IsLive(n, r.register):
			continue
		case !reads(n, r.register):
		case n.Kind == icfg.Move:
			left = append(left, result{frame, n.Dst, r.call})
		default:
			value, known := v.outcomes.get(uint64(r.call.number)).returned()
			if !known {
				c.recover(s, r.call, need{result: true}, nil)
				return false
			}
			s.SetRegister(r.register, value)
			continue
		}
		if !writes(n, r.register) {
			left = append(left, r)
		}
	}
	if !slices.Equal(left, v.results) {
		v = v.clone()
		v.results = left
		c.show(s, v)
	}
	return true
}

// returned gives the call's result, if some recovery has computed it.
func (out *outcome) returned() (memory.Value, bool) {
	for ; out != nil; out = out.earlier {
		if out.slice == nil || out.slice.GivesResult() {
			return out.result, true
		}
	}
	return memory.Value{}, false
}
