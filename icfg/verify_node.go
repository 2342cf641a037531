package icfg

import (
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// shape is how many operands and successors a node has, and whether it has a Dst.
type shape struct {
	args, succs int // or anyCount
	dst         presence
}

const anyCount = -1

type presence uint8

const (
	never presence = iota
	always
	optional
)

func shapeOf(n *Node) (shape, bool) {
	switch n.Kind {
	case Nop:
		return shape{0, 1, never}, true
	case Move, Load, Alloc:
		return shape{1, 1, always}, true
	case Assign:
		return shape{operandCount(n.Op), 1, always}, operandCount(n.Op) > 0
	case Undefine:
		return shape{0, 1, always}, true
	case Store:
		return shape{2, 1, never}, true
	case Copy, Fill:
		return shape{3, 1, never}, true
	case Free:
		return shape{1, 1, never}, true
	case Branch:
		return shape{2, 2, never}, n.Op.IsComparison()
	case Switch:
		return shape{1, max(len(n.Succs), 1), never}, true
	case Call:
		return shape{max(len(n.Args), 1), 1, never}, true
	case ReturnSite, External:
		return shape{0, 1, optional}, true
	case Return:
		return shape{min(len(n.Args), 1), 0, never}, true
	case Intrinsic:
		if n.Primitive.Ends() {
			return shape{anyCount, 0, optional}, true
		}
		return shape{anyCount, 1, optional}, int(n.Primitive) < len(primitiveNames)
	case Unsupported:
		return shape{anyCount, anyCount, optional}, true
	}
	return shape{}, false
}

// node checks what the kind of n asks of it.
func (v *verifier) node(n *Node) {
	want, known := shapeOf(n)
	if !v.require(known, "unknown kind, operation or primitive") ||
		!v.require(want.args == anyCount || want.args == len(n.Args), "wrong number of operands") ||
		!v.require(want.succs == anyCount || want.succs == len(n.Succs), "wrong number of successors") ||
		!v.require(want.dst == optional || (want.dst == always) == (n.Dst != NoReg), "Dst is missing or out of place") {
		return
	}
	v.facts(n)
	var dst uint8
	if n.Dst != NoReg {
		dst = v.at.function.Regs[n.Dst].Width
	}
	addresses := 0
	switch n.Kind {
	case Move:
		v.require(n.Args[0].Width == dst, "the widths differ")
	case Assign:
		v.require(widthsFit(n.Op, dst, n.Args), "the widths do not suit "+n.Op.String())
	case Branch:
		v.require(widthsFit(n.Op, 8, n.Args), "the widths do not suit "+n.Op.String())
	case Load, Store, Fill:
		addresses = 1
	case Copy:
		addresses = 2
	case Alloc:
		v.require(v.hasSite(n.Site) && n.Site.Storage != Static, "it needs a stack or heap site of the program")
		v.require(dst == v.pointer, "Dst is not as wide as a pointer")
	case Free:
		addresses = 1
		v.require(n.Site == nil || v.hasSite(n.Site) && n.Site.Storage == Stack, "its site is no stack site of the program")
	case Switch:
		v.cases(n)
	case External:
		v.require(n.Index == 0 && len(v.at.function.Nodes) == 2 && n.Succs[0].Kind == Return, "it is not a whole body")
	case Unsupported:
		v.require(n.Text != "", "it does not name the construct")
	}
	for _, arg := range n.Args[:addresses] {
		v.require(arg.Width == v.pointer, "an address is not as wide as a pointer")
	}
}

// facts checks what n says of its source.
func (v *verifier) facts(n *Node) {
	accesses := n.Kind == Load || n.Kind == Store || n.Kind == Copy || n.Kind == Fill
	v.require(len(n.Sources) <= len(n.Args), "it has more sources than operands")
	v.require(accesses || !n.Volatile && !n.Atomic, "it is volatile or atomic, and no access")
	v.require(n.Kind == Unsupported || !n.ClobbersMemory, "it clobbers memory, and is not Unsupported")
	v.require(n.Is(Check) == (n.Fault != nil && len(n.Args) == 1), "a check, and only a check, has a fault and one operand")
	if a := n.Array; a != nil {
		v.require(n.Kind == Assign && a.Index >= 0 && a.Index < len(n.Args), "its inner array has no index or no Assign")
	}
}

func widthsFit(op term.Op, dst uint8, args []Operand) bool {
	x, last := args[0].Width, args[len(args)-1].Width
	switch op {
	case term.OpShl, term.OpLShr, term.OpAShr:
		return dst == x
	case term.OpZExt, term.OpSExt:
		return dst > x
	case term.OpTrunc:
		return dst < x
	case term.OpSIToF, term.OpUIToF:
		return dst >= 32
	case term.OpFToSI, term.OpFToUI:
		return x >= 32
	case term.OpFToF:
		return x >= 32 && dst >= 32
	case term.OpIte:
		return dst == args[1].Width && dst == last
	case term.OpFAdd, term.OpFSub, term.OpFMul, term.OpFDiv, term.OpFMod, term.OpFSqrt, term.OpFEq, term.OpFNe, term.OpFLt, term.OpFLe:
		if x < 32 {
			return false
		}
	}
	return x == last && (op.IsComparison() || dst == x)
}

func (v *verifier) cases(n *Node) {
	targets := make([]int32, len(n.Succs))
	for i, s := range n.Succs {
		targets[i] = s.Index
	}
	slices.Sort(targets)
	v.require(len(slices.Compact(targets)) == len(n.Succs), "a successor repeats")
	for i, c := range n.Cases {
		v.require(c.Low <= c.High && c.High>>n.Args[0].Width == 0, "a case is empty, or wider than the operand")
		v.require(i == 0 || n.Cases[i-1].High < c.Low, "the cases overlap or are out of order")
		v.require(c.Succ >= 0 && c.Succ < len(n.Succs), "a case has no successor")
	}
}

// operandCount returns how many operands op takes in an Assign node, or 0 if it
// may not appear there.
func operandCount(op term.Op) int {
	switch {
	case op.IsUnary():
		return 1
	case op.IsBinary():
		return 2
	case op == term.OpIte:
		return 3
	}
	return 0
}
