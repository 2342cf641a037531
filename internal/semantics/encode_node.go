package semantics

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Machine is the registers and the memory on which [Step] runs a node. V is its form of a
// value. Step decides what each kind of node does, and all that concerns numbers. The machine
// decides how pointers and objects are represented, and how exactly.
//
// No method checks for a fault: see [FaultsOf].
type Machine[V any] interface {
	// Operand returns the value of n.Args[i].
	Operand(n *icfg.Node, i int) V
	// Set writes n.Dst, which is a register.
	Set(n *icfg.Node, v V)

	// Bits returns a value as a number. For a pointer, the machine chooses what that is.
	Bits(v V) *term.Term
	// Describe returns what the faults of a node depend on.
	Describe(v V) Value
	// Unknown returns a new value: an uninitialised one if the [Effect] of n has the Result
	// Indeterminate, and else any number.
	Unknown(n *icfg.Node, width uint8) V
	// Compute returns the result of an Assign that is no selection. bits is the result if
	// the operands are numbers; it is for the machine to follow pointers.
	Compute(n *icfg.Node, operands []V, bits *term.Term) V
	// Compare returns the condition that a comparison holds.
	Compare(op term.Op, x, y V) *term.Term
	// Select returns yes where condition is not zero, and else no.
	Select(condition, yes, no V) V
	// Resize truncates or zero-extends.
	Resize(v V, width uint8) V

	// Load and Store access the bytes at pointer plus n.Offset.
	Load(n *icfg.Node, pointer V, width uint8) V
	Store(n *icfg.Node, pointer, v V)
	// Copy and Fill take a size as wide as a pointer, and Fill a value of one byte.
	Copy(n *icfg.Node, to, from, size V)
	Fill(n *icfg.Node, to, v, size V)
	// Alloc returns the start of a new object of n.Site, given a size as wide as a pointer.
	Alloc(n *icfg.Node, size V) V
	// Free is C's free, or the end of a scope if n has a Site.
	Free(n *icfg.Node, pointer V)

	// Perform runs a node whose meaning lies outside its frame and the memory: a call, a
	// return, opaque code, or a primitive that deals with the world, the stack or the sizes of
	// objects. It writes any result itself; that of a call goes to the Dst of its successor. It
	// reports whether any run may get to the end of the node.
	Perform(n *icfg.Node, operands []V) bool
}

// Operands returns the values of all of n.Args.
func Operands[V any](m Machine[V], n *icfg.Node) []V {
	operands := make([]V, len(n.Args))
	for i := range operands {
		operands[i] = m.Operand(n, i)
	}
	return operands
}

// FaultsOf returns the [Faults] of a node that m is about to run.
func FaultsOf[V any](m Machine[V], n *icfg.Node, operands []V) Obligations {
	described := make([]Value, len(operands))
	for i, v := range operands {
		described[i] = m.Describe(v)
	}
	return Faults(n, described)
}

// Step applies the effect of n to m, and returns where control goes. A client that follows
// one path calls it for each node, and assumes the condition of the successor that it takes.
func Step[V any](m Machine[V], n *icfg.Node, operands []V) Transfer {
	t := Transfer{node: n}
	switch n.Kind {
	case icfg.Nop, icfg.ReturnSite:
	case icfg.Move:
		m.Set(n, operands[0])
	case icfg.Assign:
		m.Set(n, assign(m, n, operands))
	case icfg.Undefine:
		m.Set(n, m.Unknown(n, resultWidth(n)))
	case icfg.Load:
		m.Set(n, m.Load(n, operands[0], resultWidth(n)))
	case icfg.Store:
		m.Store(n, operands[0], operands[1])
	case icfg.Copy:
		m.Copy(n, operands[0], operands[1], m.Resize(operands[2], n.Args[0].Width))
	case icfg.Fill:
		m.Fill(n, operands[0], m.Resize(operands[1], byteWidth), m.Resize(operands[2], n.Args[0].Width))
	case icfg.Alloc:
		m.Set(n, m.Alloc(n, m.Resize(operands[0], resultWidth(n))))
	case icfg.Free:
		m.Free(n, operands[0])
	case icfg.Branch:
		t.decides = m.Compare(n.Op, operands[0], operands[1])
	case icfg.Switch:
		t.decides = m.Bits(operands[0])
	case icfg.Intrinsic:
		return primitive(m, n, operands)
	default:
		t.stops = !m.Perform(n, operands)
		if !t.stops && len(n.Succs) > 1 {
			t.decides = m.Bits(m.Unknown(n, choiceWidth))
		}
	}
	return t
}

const (
	byteWidth = 8
	// choiceWidth is that of the unknown number by which opaque code picks its successor.
	choiceWidth = 32
)

func resultWidth(n *icfg.Node) uint8 { return n.Func.Regs[n.Dst].Width }

func assign[V any](m Machine[V], n *icfg.Node, operands []V) V {
	var bits *term.Term
	switch width := resultWidth(n); {
	case n.Op == term.OpIte:
		return m.Select(operands[0], operands[1], operands[2])
	case n.Op.IsComparison():
		bits = AtWidth(m.Compare(n.Op, operands[0], operands[1]), width)
	case n.Op.IsUnary():
		bits = term.Unary(n.Op, width, m.Bits(operands[0]))
	default:
		// Only the count of a shift may have another width. If it does not fit, it is a fault.
		bits = term.Binary(n.Op, m.Bits(operands[0]), AtWidth(m.Bits(operands[1]), width))
	}
	return m.Compute(n, operands, bits)
}

// primitive runs those that concern only registers, by the table of effects.
func primitive[V any](m Machine[V], n *icfg.Node, operands []V) Transfer {
	t := Transfer{node: n}
	effect := EffectOf(n)
	isPure := !effect.World && len(effect.Accesses) == 0
	switch {
	case n.Primitive == icfg.Assume:
		t.decides = term.Not(IsZero(m.Bits(operands[0])))
	case n.Primitive == icfg.Check:
	case !isPure || effect.Result != Forwarded && effect.Result != AnyNumber:
		t.stops = !m.Perform(n, operands)
	case n.Dst == icfg.NoReg:
	case effect.Result == Forwarded:
		m.Set(n, m.Resize(operands[0], resultWidth(n)))
	default:
		m.Set(n, m.Unknown(n, resultWidth(n)))
	}
	return t
}

// Transfer says where control goes after a node.
type Transfer struct {
	node  *icfg.Node
	stops bool
	// decides is the condition of a Branch or an assumption, or the number that picks one of
	// several successors. It is nil if the node has no say.
	decides *term.Term
}

// Stops reports whether no run gets to the end of the node.
func (t Transfer) Stops() bool { return t.stops }

// Condition returns the condition under which control passes to Succs[successor]. Those of
// one node exclude each other.
func (t Transfer) Condition(successor int) *term.Term {
	switch kind := t.node.Kind; {
	case t.decides == nil:
		return term.Bool(!t.stops)
	case kind == icfg.Switch:
		return t.takesCase(successor)
	case kind != icfg.Branch && kind != icfg.Intrinsic:
		return term.Eq(t.decides, term.Const(choiceWidth, uint64(successor)))
	case successor == 0:
		return t.decides
	}
	return term.Not(t.decides)
}

func (t Transfer) takesCase(successor int) *term.Term {
	x, isDefault := t.decides, successor == 0
	// The default is taken unless a case leads elsewhere.
	some := term.Bool(false)
	for _, c := range t.node.Cases {
		if (c.Succ == successor) != isDefault {
			aboveLow := term.Binary(term.OpSub, x, term.Const(x.Width(), c.Low))
			some = term.Or(some, term.Binary(term.OpUle, aboveLow, term.Const(x.Width(), c.High-c.Low)))
		}
	}
	if isDefault {
		return term.Not(some)
	}
	return some
}
