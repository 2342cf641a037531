package bytecode

import (
	"math"
	"math/bits"
	"slices"

	"github.com/lutra/lutra/icfg"
)

// Switch sends a value to a successor: by a jump table if the cases are dense, once the low
// bits in which they all agree are dropped, and otherwise by binary search.
type Switch struct {
	Ways  []Way    // by successor
	table []uint16 // of successors
	low   uint64
	shift int
	cases []icfg.Case // nil if there is a table
}

// The most entries that a jump table spends on each case.
const entriesPerCase = 8

func newSwitch(n *icfg.Node, code Code) *Switch {
	s := &Switch{cases: n.Cases}
	for _, next := range n.Succs {
		s.Ways = append(s.Ways, code.wayTo(next))
	}
	if len(n.Cases) == 0 || len(n.Succs) > math.MaxUint16 {
		return s
	}
	low, differing := n.Cases[0].Low, uint64(0)
	for _, c := range n.Cases {
		differing |= (c.Low - low) | min(c.High-c.Low, 1)
	}
	shift := bits.TrailingZeros64(differing) % 64
	last := (n.Cases[len(n.Cases)-1].High - low) >> shift
	if last >= entriesPerCase*uint64(len(n.Cases)+entriesPerCase) {
		return s
	}
	s.table, s.low, s.shift, s.cases = make([]uint16, last+1), low, shift, nil
	for _, c := range n.Cases {
		for i := (c.Low - low) >> shift; i <= (c.High-low)>>shift; i++ {
			s.table[i] = uint16(c.Succ)
		}
	}
	return s
}

// Lookup returns the successor that the jump table gives a value, if it has an entry.
func (s *Switch) Lookup(v uint64) (successor int, ok bool) {
	// A value that differs in the dropped bits is rotated out of the table.
	if i := bits.RotateLeft64(v-s.low, -s.shift); i < uint64(len(s.table)) {
		return int(s.table[i]), true
	}
	return 0, false
}

// Search returns the successor for a value that Lookup has no entry for.
func (s *Switch) Search(v uint64) int { return Successor(s.cases, v) }

// Successor returns the index of the successor to which the cases of a switch send a value.
func Successor(cases []icfg.Case, v uint64) int {
	for len(cases) > 0 {
		half := len(cases) / 2
		switch c := &cases[half]; {
		case v < c.Low:
			cases = cases[:half]
		case v > c.High:
			cases = cases[half+1:]
		default:
			return c.Succ
		}
	}
	return 0
}

// ownSwitch gives in ways that it shares with no other instruction.
func (in *Instruction) ownSwitch() {
	if in.Switch != nil {
		own := *in.Switch
		own.Ways = slices.Clone(own.Ways)
		in.Switch = &own
	}
}
