package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// The fast loop is a threaded-code interpreter for plain values. It repeats the concrete
// cases of the reference interpreter, and a lock-step test holds it to that.
//
// A node is offered to the inner loop, then to a helper, and then to the reference
// interpreter. What cannot finish changes nothing. The helpers do whatever the inner loop
// leaves for want of a cached page or a spare frame, so that the work that is counted does
// not depend on any cache.

// runFast runs s for at most fuel nodes, and returns how many it ran.
func (m *machine) runFast(s *State, fuel int64) int64 {
	in, left := m.instruction(s.top.at), fuel
	op := in.Op
	if s.entered {
		op, s.entered = in.Fast, false
	}
	for {
		if op == bytecode.OpTrap {
			s.top.at = in.Node
			if !m.enter(s, in) || s.traced {
				return fuel - left + 1
			}
			op, s.entered = in.Fast, false
		}
		if op != bytecode.OpSlow {
			// Near the end, nodes run one by one, so as to stop at the very last.
			budget := min(left-bytecode.MostFused+1, m.tiers.untilSample)
			if budget <= 0 {
				in, budget = in.Unfused(), 1
				op = in.Fast
			}
			at, rest, isStuck := m.runInner(s, op, in, budget)
			in = at
			left, m.tiers.untilSample = left-(budget-rest), m.tiers.untilSample-(budget-rest)
			if !isStuck {
				if m.tiers.untilSample <= 0 {
					m.sample(in.Node.Func)
					in = m.code[in.Node.ID]
				}
				goto arrived
			}
			if next := m.help(s, in); next != nil {
				readsInput := in.Call != nil && in.Call.Native == bytecode.StdinBytes
				if in, left = next, left-1; readsInput && m.supervisor.isQuantumOver() {
					s.top.at = in.Node
					return fuel - left
				}
				goto arrived
			}
		}
		s.top.at = in.Node
		m.execute(s, in.Node)
		if left--; s.status != queued || s.traced || s.entered || m.supervisor.isQuantumOver() {
			return fuel - left
		}
		in = m.instruction(s.top.at)
	arrived:
		if left == 0 {
			s.top.at = in.Node
			return fuel
		}
		op = in.Op
	}
}

func truth(holds bool) memory.Value { return memory.Number(bit(holds)) }

func bit(holds bool) (b uint64) {
	if holds {
		b = 1
	}
	return b
}

// successorFor returns where a Switch sends a value.
func successorFor(n *icfg.Node, v uint64) *icfg.Node { return n.Succs[bytecode.Successor(n.Cases, v)] }
