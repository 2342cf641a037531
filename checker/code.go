package checker

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// The widths of values, in bits.
const (
	truthWidth  = 8
	numberWidth = 64 // of a Const, and of what a Var or a Map holds
)

// Const returns a constant. Beside another operand of [Code.Op], it takes that one's width.
func Const(n int64) icfg.Operand { return icfg.Operand{Width: numberWidth, Value: uint64(n)} }

// Code is a sequence of ghost code. Each method adds to its end. What computes a value that is
// never used is left out.
type Code struct {
	pass  *Pass
	at    *icfg.Node // whose function and place the code has
	steps []step
}

// step is a node, or a Branch with the block that it guards.
type step struct {
	node  *icfg.Node
	block *Code
	loops bool // the block leads back to the Branch
}

// Op computes an arithmetic, logical or floating operation, or a comparison, which gives 0 or 1.
// The narrower operand is extended with zeros. As in C, a pointer plus a number is a pointer.
func (c *Code) Op(op term.Op, x, y icfg.Operand) icfg.Operand {
	if !op.IsBinary() {
		failAt(c.at, "%s is no operation on two values", op)
	}
	width := max(x.Width, y.Width)
	if x.Kind == icfg.Constant && x.Width == numberWidth {
		width = y.Width
	} else if y.Kind == icfg.Constant && y.Width == numberWidth {
		width = x.Width
	}
	x, y = c.resize(x, width), c.resize(y, width)
	if op.IsComparison() {
		width = truthWidth
	}
	return c.define(width, icfg.Node{Kind: icfg.Assign, Op: op, Args: []icfg.Operand{x, y}})
}

// Convert applies an operation on one value, such as [term.OpSExt], and gives a result of so many bits.
func (c *Code) Convert(op term.Op, x icfg.Operand, width uint8) icfg.Operand {
	switch {
	case !op.IsUnary():
		failAt(c.at, "%s is no operation on one value", op)
	case width == x.Width && (op == term.OpZExt || op == term.OpSExt || op == term.OpTrunc):
		return x
	case x.Kind == icfg.Constant:
		return icfg.Operand{Width: width, Value: term.Apply(op, x.Width, width, x.Value, 0)}
	}
	return c.define(width, icfg.Node{Kind: icfg.Assign, Op: op, Args: []icfg.Operand{x}})
}

// Load reads a value of 8, 16, 32 or 64 bits. It faults where the program's own read would.
func (c *Code) Load(pointer icfg.Operand, width uint8) icfg.Operand { return c.load(pointer, 0, width) }

// Offset gives the distance of a pointer from the start of its object. A pointer into no object,
// such as null, gives its own value.
func (c *Code) Offset(pointer icfg.Operand) icfg.Operand {
	return c.primitive(icfg.Offset, c.pass.editor.pointerWidth, c.address(pointer))
}

// Object gives the start of a pointer's object, and null if it has none. As the key of a [Map], it
// stands for the whole object.
func (c *Code) Object(pointer icfg.Operand) icfg.Operand {
	return c.Op(term.OpSub, c.address(pointer), c.Offset(pointer))
}

// SameObject gives 1 if two pointers point into one object, or both into none. Unlike a comparison,
// it never depends on where objects lie.
func (c *Code) SameObject(p, q icfg.Operand) icfg.Operand {
	return c.primitive(icfg.SameObject, truthWidth, c.address(p), c.address(q))
}

// Size gives the size of a pointer's object, and faults unless that is live.
func (c *Code) Size(pointer icfg.Operand) icfg.Operand {
	return c.primitive(icfg.ObjectSize, c.pass.editor.pointerWidth, c.address(pointer))
}

// If returns a place for code that runs only if a value is true. Where that depends on the input,
// a search may fork, which the other methods never make it do for a number.
func (c *Code) If(condition icfg.Operand) *Code { return c.guard(condition, false) }

// Report is a fault in the runs where a value is true. The fault has the place and the expression
// of the node that the code was added to, and ends no run. detail says what is wrong, for people.
func (c *Code) Report(condition icfg.Operand, detail string) {
	c.add(icfg.Node{
		Kind: icfg.Intrinsic, Primitive: icfg.Check, Args: []icfg.Operand{condition},
		Fault: &icfg.Fault{Cause: string(c.pass.kind), Detail: detail}, Expr: c.at.Expr,
	})
}

// Assume ends the runs in which a value is false, as if they did not exist. After Report, it makes
// a fault end its run.
func (c *Code) Assume(condition icfg.Operand) {
	c.add(icfg.Node{Kind: icfg.Intrinsic, Primitive: icfg.Assume, Args: []icfg.Operand{condition}})
}

// add appends a node with no result.
func (c *Code) add(template icfg.Node) *icfg.Node {
	n := &template
	n.Func, n.Pos, n.FirstLine, n.LastLine = c.at.Func, c.at.Pos, c.at.FirstLine, c.at.LastLine
	n.Dst, n.Implicit = icfg.NoReg, true
	// A variable is allocated where its scope begins, and people know it by its declaration.
	if site := c.at.Site; c.at.Kind == icfg.Alloc && site.Name != "" {
		n.Pos, n.FirstLine, n.LastLine = site.Pos, site.Pos.Line, site.Pos.Line
	}
	c.steps = append(c.steps, step{node: n})
	return n
}

// define appends a node, and returns its result.
func (c *Code) define(width uint8, template icfg.Node) icfg.Operand {
	result := newRegister(c.at.Func, width)
	c.add(template).Dst = result.Reg
	return result
}

func newRegister(f *icfg.Function, width uint8) icfg.Operand {
	f.Regs = append(f.Regs, icfg.Register{Width: width})
	return icfg.Operand{Kind: icfg.InRegister, Width: width, Reg: icfg.Reg(len(f.Regs) - 1)}
}

func (c *Code) guard(condition icfg.Operand, loops bool) *Code {
	c.add(icfg.Node{Kind: icfg.Branch, Op: term.OpNe, Args: []icfg.Operand{condition, {Width: condition.Width}}})
	last := &c.steps[len(c.steps)-1]
	last.block, last.loops = &Code{pass: c.pass, at: c.at}, loops
	return last.block
}

// snapshot returns the present value of x, which later writes leave alone.
func (c *Code) snapshot(x icfg.Operand) icfg.Operand {
	if x.Kind != icfg.InRegister {
		return x
	}
	return c.variable(x)
}

// variable returns a new register that starts as x.
func (c *Code) variable(x icfg.Operand) icfg.Operand {
	return c.define(x.Width, icfg.Node{Kind: icfg.Move, Args: []icfg.Operand{x}})
}

func (c *Code) move(to, from icfg.Operand) {
	c.add(icfg.Node{Kind: icfg.Move, Args: []icfg.Operand{from}}).Dst = to.Reg
}

func (c *Code) resize(x icfg.Operand, width uint8) icfg.Operand {
	if width < x.Width {
		return c.Convert(term.OpTrunc, x, width)
	}
	return c.Convert(term.OpZExt, x, width)
}

func (c *Code) address(x icfg.Operand) icfg.Operand { return c.resize(x, c.pass.editor.pointerWidth) }

func (c *Code) primitive(p icfg.Primitive, width uint8, args ...icfg.Operand) icfg.Operand {
	return c.define(width, icfg.Node{Kind: icfg.Intrinsic, Primitive: p, Args: args})
}

func (c *Code) load(pointer icfg.Operand, offset int64, width uint8) icfg.Operand {
	return c.define(width, icfg.Node{Kind: icfg.Load, Args: []icfg.Operand{c.address(pointer)}, Offset: offset})
}

func (c *Code) store(pointer icfg.Operand, offset int64, x icfg.Operand) {
	c.add(icfg.Node{Kind: icfg.Store, Args: []icfg.Operand{pointer, x}, Offset: offset})
}

// call returns the result, unless its width is zero.
func (c *Code) call(f *icfg.Function, width uint8, args ...icfg.Operand) icfg.Operand {
	callee := icfg.Operand{Kind: icfg.FuncAddress, Width: c.pass.editor.pointerWidth, Func: f}
	c.add(icfg.Node{Kind: icfg.Call, Args: append([]icfg.Operand{callee}, args...)})
	if width == 0 {
		c.add(icfg.Node{Kind: icfg.ReturnSite})
		return icfg.Operand{}
	}
	return c.define(width, icfg.Node{Kind: icfg.ReturnSite})
}
