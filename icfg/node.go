package icfg

import "github.com/lutra/lutra/solve/term"

// Kind says what a node does. Unless its comment says otherwise, a node has
// one successor.
type Kind uint8

// The kinds of node. x, y and z stand for Args[0], Args[1] and Args[2].
const (
	// Nop does nothing. It keeps a line such as "break;" addressable.
	Nop Kind = iota

	// Move copies a value to a register of the same width.
	//	r1 = x
	Move

	// Assign computes Op, which is unary, binary or OpIte (x != 0 ? y : z). A
	// comparison gives 0 or 1 at the width of Dst. The count of a shift may have
	// any width, and faults unless it is, unsigned, below the width of x. A
	// division faults on zero, and a signed one on overflow too.
	//	r1 = add x, y
	Assign

	// Undefine gives a variable that was declared with no initialiser an
	// arbitrary value.
	//	r1 = undefined
	Undefine

	// Load reads as many bytes as Dst holds.
	//	r1 = load [x+Offset]
	Load

	// Store writes y.
	//	store [x+Offset], y
	Store

	// Copy moves z bytes from y to x; the two may overlap. When z is zero it
	// checks neither pointer.
	//	copy x, y, z
	Copy

	// Fill sets z bytes at x to the low byte of y, and checks x as Copy does.
	//	fill x, y, z
	Fill

	// Alloc makes an uninitialised object of Site, of x bytes.
	//	r1 = alloc site, x
	Alloc

	// Free ends the life of the object at x. With a Site, that is a stack object
	// whose scope ends. With none it is C's free: x must be null or the start
	// of a live heap object.
	//	free x
	Free

	// Branch goes to Succs[0] if the comparison Op holds, and else to Succs[1].
	//	if slt x, y goto 4 else 7
	Branch

	// Switch goes to the successor of the case that holds x, and to Succs[0] if
	// none does. Its successors are distinct.
	//	switch x [1..3: 4, 9: 6] default 8
	Switch

	// Call calls the function at x with the other operands. Its successor is a
	// ReturnSite that has no other predecessor. Where the widths of an argument
	// and its parameter differ, the value is truncated or zero-extended.
	//	call x(y, z)
	Call

	// ReturnSite is where a call comes back. By then Dst, unless it is NoReg,
	// holds the result: an arbitrary value if the callee returned none.
	//	r1 = result
	ReturnSite

	// Return leaves the function, with x if there is an operand, and frees the
	// stack objects of the invocation. It has no successor.
	//	return x
	Return

	// Intrinsic performs Primitive. It has no successor if Primitive.Ends.
	//	r1 = input(x, y)
	Intrinsic

	// External is the body of a function that is defined nowhere.
	External

	// Unsupported stands for a construct that Lutra cannot run, which Text
	// names. A path that gets here is given up. Its successors, if any, are the
	// places where a real run might go on, and it may call any function whose
	// address is taken or is among its operands. It may read and write whatever
	// can be reached from its operands, and Dst may point there. Each output of
	// assembly is the Dst of a node of its own, which plain nodes then assign.
	Unsupported
)

// Node is one step of a function.
type Node struct {
	ID    int32 // in Program.Nodes
	Index int32 // in Func.Nodes
	Func  *Function
	Pos   Pos
	// FirstLine and LastLine span the full expression or declaration that the
	// node comes from.
	FirstLine, LastLine int32

	Kind      Kind
	Op        term.Op
	Primitive Primitive
	// Signed marks an addition, subtraction, multiplication or negation whose
	// overflow C leaves undefined. It wraps unless that check is on.
	Signed bool
	// Pointers marks an addition or a subtraction that is C's pointer arithmetic.
	// Execution does not depend on it.
	Pointers PointerArithmetic
	// Implicit marks a node that does not make its line run: the start or end
	// of a scope, say. Such a node is neither a target nor counted in coverage.
	Implicit bool
	// Volatile and Atomic mark a Load, Store, Copy or Fill through an lvalue that is
	// so qualified or has such a member. Atomic marks those of the atomic builtins too.
	Volatile, Atomic bool
	// Indivisible marks a node of an atomic read-modify-write that comes after its read. No other
	// thread runs between the two.
	Indivisible bool
	// InUnion marks a Load or a Store of a part of a union.
	InUnion bool
	// InBitField marks a Load or a Store of the bytes around a bit-field.
	InBitField bool
	// Align has, for each of the first two Args that is the address of an access, a power of two
	// that divides it, with Offset, if the pointer that it comes from is aligned for its type. It is
	// zero for a variable. Execution does not depend on it.
	Align [2]uint8
	// SignedShift marks a left shift whose overflow C leaves undefined. It wraps unless that check is on.
	SignedShift bool
	// Assembly marks an Unsupported node that stands for an asm statement.
	Assembly bool
	// Undefined marks an Unsupported node that only a run with undefined behaviour gets to, such as
	// a computed goto to what is no label. It stands for no unseen code.
	Undefined bool
	// ClobbersMemory marks an Unsupported node that may also write whatever unseen
	// code may: assembly with a "memory" clobber or with no operand lists.
	ClobbersMemory bool

	Dst    Reg // NoReg if the node writes no register
	Args   []Operand
	Offset int64 // of a Load or a Store
	Site   *Site
	Cases  []Case // disjoint, in ascending order
	Succs  []*Node
	// Text is the construct, for Unsupported. For a Call or an Intrinsic it is
	// the source of what the result is assigned to, if anything; that names an
	// input.
	Text string

	// Expr is the expression that the node performs: the lvalue of a Load or a
	// Store, as "p->next"; an operation, as "a / b"; a call. Sources has, for each
	// of Args, the expression that gives it: "p", or "a" and "b". That of an address
	// is the pointer or the array that it is computed from, or else the variable.
	// Either may be nil or short, and models have neither: see [Node.Source].
	Expr    *Expr
	Sources []*Expr
	// Type is that of the lvalue of a Load or a Store, or nil if it is not known. An Assign has
	// that of its result if it converts a float to an integer, or moves the pointer Args[0].
	Type *Type
	// Member is what that lvalue is a part of, if the source names it. Models have none.
	Member *Member
	// Signature is the type through which a Call of the user's is made, and has a parameter for
	// each argument. It is nil for a call that the source does not spell out.
	Signature *Signature
	// Array is set on an Assign that subscripts a member array or a row, or that
	// makes a pointer of one.
	Array *InnerArray
	// Fault is set on a Check, and on a Fail that has a description.
	Fault *Fault
}

// Fault is what a Check reports.
type Fault struct {
	// Cause is a symbolic.Cause. That of a checker's fault is the name of its kind.
	Cause  string
	Detail string
}

// Result returns Dst, which must be a register, as an operand.
func (n *Node) Result() Operand {
	return Operand{Kind: InRegister, Width: n.Func.Regs[n.Dst].Width, Reg: n.Dst}
}

// PointerArithmetic says what an Assign does in the source, for analyses.
type PointerArithmetic uint8

// The kinds of pointer arithmetic.
const (
	OnNumbers PointerArithmetic = iota // none, though the numbers may be addresses
	Advance                            // the pointer x moves by y bytes
	Distance                           // both x and y are pointers
	// Text gives the start of a character array, which is a member of the struct at
	// x and has a pointer beside it. Node.Array has its length, which Node.Offset
	// repeats for the programs that read it there.
	Text
)

// Case sends the values from Low to High, unsigned and inclusive, to
// Succs[Succ].
type Case struct {
	Low, High uint64
	Succ      int
}

// Callee returns the function that a direct call names, and nil for any other
// node.
func (n *Node) Callee() *Function {
	if n.Kind == Call && n.Args[0].Kind == FuncAddress {
		return n.Args[0].Func
	}
	return nil
}

// OperandKind says what an Operand stands for.
type OperandKind uint8

// The kinds of operand.
const (
	Constant    OperandKind = iota // Value
	InRegister                     // the contents of Reg
	SiteAddress                    // the address of the static Site, plus Value
	FuncAddress                    // the address of Func
)

// Operand is a register or a constant.
type Operand struct {
	Kind  OperandKind
	Width uint8 // in bits
	Reg   Reg
	Value uint64 // zero-extended from Width
	Site  *Site
	Func  *Function
}
