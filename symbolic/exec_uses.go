package symbolic

import (
	"math/bits"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// registerUses says what a function does with the values of its registers, wherever it reads them.
type registerUses struct {
	demanded []int  // how many low bits may matter
	escapes  []bool // the value, or one computed from it, is used for more than a comparison
	isTested []bool // it is only compared with zero
}

const allBits = 64

// usesOf analyses a function when it first uses an address as a number.
func (m *machine) usesOf(f *icfg.Function) *registerUses {
	if m.uses[f] == nil {
		if m.uses == nil {
			m.uses = map[*icfg.Function]*registerUses{}
		}
		m.uses[f] = findUses(f)
	}
	return m.uses[f]
}

func findUses(f *icfg.Function) *registerUses {
	u := &registerUses{make([]int, len(f.Regs)), make([]bool, len(f.Regs)), make([]bool, len(f.Regs))}
	for r := range u.isTested {
		u.isTested[r] = true
	}
	for changed := true; changed; {
		changed = false
		for i := len(f.Nodes) - 1; i >= 0; i-- {
			n := f.Nodes[i]
			isComparison := (n.Kind == icfg.Assign || n.Kind == icfg.Branch) && n.Op.IsComparison()
			isTest := isComparison && (n.Op == term.OpEq || n.Op == term.OpNe) && n.Args[1].Kind == icfg.Constant && n.Args[1].Value == 0
			escapes := !isComparison && (n.Kind != icfg.Assign && n.Kind != icfg.Move || u.escapes[n.Dst])
			needed := u.neededBits(n)
			for _, o := range n.Args {
				if r := o.Reg; o.Kind == icfg.InRegister && (needed > u.demanded[r] || escapes && !u.escapes[r] || !isTest && u.isTested[r]) {
					u.demanded[r], u.escapes[r], u.isTested[r], changed = max(u.demanded[r], needed), u.escapes[r] || escapes, u.isTested[r] && isTest, true
				}
			}
		}
	}
	return u
}

// neededBits returns how many low bits of its operands may matter to n.
func (u *registerUses) neededBits(n *icfg.Node) int {
	if n.Kind == icfg.Move {
		return u.demanded[n.Dst]
	}
	if n.Kind != icfg.Assign || semantics.MayOverflow(n) {
		return allBits
	}
	last := n.Args[len(n.Args)-1]
	isPowerOfTwo := last.Kind == icfg.Constant && bits.OnesCount64(last.Value) == 1
	switch n.Op {
	case term.OpAnd:
		needed := u.demanded[n.Dst]
		for _, o := range n.Args {
			if o.Kind == icfg.Constant {
				needed = min(needed, bits.Len64(o.Value))
			}
		}
		return needed
	case term.OpAdd, term.OpSub, term.OpMul, term.OpOr, term.OpXor, term.OpNot, term.OpNeg, term.OpTrunc, term.OpZExt, term.OpSExt:
		return u.demanded[n.Dst]
	case term.OpURem, term.OpSRem:
		// The sign does not decide whether a remainder is zero.
		if isPowerOfTwo && (n.Op == term.OpURem || u.isTested[n.Dst]) {
			return bits.TrailingZeros64(last.Value)
		}
	}
	return allBits
}
