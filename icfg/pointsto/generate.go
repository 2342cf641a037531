package pointsto

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// mostCopied is the size of the largest copy that keeps its words apart.
const mostCopied = 256

// jumpBufferSize is how many bytes SetJump fills.
const jumpBufferSize = 16

// operand returns the variable of o, or none.
func (a *analysis) operand(in *instance, o icfg.Operand) variableID {
	switch o.Kind {
	case icfg.Constant:
		return none
	case icfg.InRegister:
		return in.register(o.Reg)
	}
	l := a.addressOf(o)
	id, ok := a.addresses[l]
	if !ok {
		id = a.newVariables(1)
		a.addresses[l] = id
		a.include(id, l)
	}
	return id
}

// generate adds the constraints of every node of an instance.
func (a *analysis) generate(in *instance) {
	f := in.function
	if f.Varargs != icfg.NoReg {
		a.allocate(in.register(f.Varargs), objectKey{site: f.VarargsSite})
	}
	for _, n := range f.Nodes {
		dst := in.register(n.Dst)
		switch n.Kind {
		case icfg.Move:
			a.flow(a.operand(in, n.Args[0]), dst)
		case icfg.Assign:
			a.assign(in, n, dst)
		case icfg.Load:
			size := int64(f.Regs[n.Dst].Width / 8)
			a.forEach(a.access(in, n, reads, 0, size), rule{kind: loadRule, other: dst, offset: n.Offset, size: size})
		case icfg.Store:
			size, value := int64(n.Args[1].Width/8), a.operand(in, n.Args[1])
			a.forEach(a.access(in, n, writes, 0, size), rule{kind: storeRule, other: value, offset: n.Offset, size: size})
		case icfg.Copy:
			size := in.size(n.Args[2])
			a.copy(a.access(in, n, writes, 0, size), a.access(in, n, reads, 1, size), size)
		case icfg.Fill:
			size := in.size(n.Args[2])
			a.forEach(a.access(in, n, writes, 0, size), rule{kind: storeRule, other: a.operand(in, n.Args[1]), size: size})
		case icfg.Alloc:
			key := objectKey{site: n.Site}
			if n.Site.Storage == icfg.Heap {
				key.calls = in.calls
			}
			a.allocate(dst, key)
		case icfg.Free:
			if n.Site == nil {
				a.access(in, n, frees, 0, unbounded)
			}
		case icfg.Call:
			a.call(in, n)
		case icfg.Return:
			for _, arg := range n.Args {
				a.flow(a.operand(in, arg), in.result)
			}
		case icfg.Intrinsic:
			a.intrinsic(in, n, dst)
		case icfg.Unsupported:
			a.escape(in, n.Args, dst)
		}
	}
}

func (a *analysis) allocate(dst variableID, key objectKey) {
	a.include(dst, a.locate(location{object: a.objectOf(key), exact: true}))
}

// access records that n uses size bytes at one of its operands, and returns the
// operand's variable.
func (a *analysis) access(in *instance, n *icfg.Node, how mode, operand int, size int64) variableID {
	address := a.operand(in, n.Args[operand])
	if address != none && size > 0 {
		in.accesses = append(in.accesses, access{n, how, address, n.Offset, size})
	}
	return address
}

func (a *analysis) assign(in *instance, n *icfg.Node, dst variableID) {
	register, args := in.function.Regs[n.Dst], n.Args
	switch op := n.Op; {
	case op.IsComparison():
		return
	case op == term.OpIte || op == term.OpZExt || op == term.OpSExt || op == term.OpTrunc:
		for _, arg := range args[len(args)/2:] { // all but the condition
			a.flow(a.operand(in, arg), dst)
		}
		return
	case op == term.OpAdd || op == term.OpSub:
		if by, ok := in.constant(args[1]); ok && int64(register.Width/8) == a.pointerSize {
			if op == term.OpSub {
				by = -by
			}
			if by == 0 {
				a.flow(a.operand(in, args[0]), dst)
			} else {
				a.forEach(a.operand(in, args[0]), rule{kind: shiftRule, other: dst, offset: by})
			}
			return
		}
	}
	for _, arg := range args {
		a.forEach(a.operand(in, arg), rule{kind: blurRule, other: dst})
	}
}

// copy moves what is stored at one variable to another, a word at a time if the
// size is known and small.
func (a *analysis) copy(to, from variableID, size int64) {
	step := a.pointerSize
	if size > mostCopied {
		step = size
	}
	for offset := int64(0); offset < size; offset += step {
		word := rule{kind: loadRule, other: a.newVariables(1), offset: offset, size: min(step, size-offset)}
		a.forEach(from, word)
		word.kind = storeRule
		a.forEach(to, word)
	}
}

func (a *analysis) intrinsic(in *instance, n *icfg.Node, dst variableID) {
	switch n.Primitive {
	case icfg.Symbolic:
		a.access(in, n, writes, 0, in.size(n.Args[1]))
		a.access(in, n, reads, 2, unbounded)
	case icfg.Refuse, icfg.Math:
		in.refuses = in.refuses || n.Primitive == icfg.Refuse
		a.access(in, n, reads, 0, unbounded)
	case icfg.HeapSize:
		a.access(in, n, reads, 0, 1)
	case icfg.Output:
		a.access(in, n, reads, 1, in.size(n.Args[2]))
	case icfg.FileRead:
		a.access(in, n, writes, 1, unbounded)
	case icfg.SetJump:
		a.access(in, n, writes, 0, jumpBufferSize)
		a.flow(a.thrown, dst)
	case icfg.LongJump:
		a.access(in, n, reads, 0, jumpBufferSize)
		a.flow(a.operand(in, n.Args[1]), a.thrown)
	case icfg.Split, icfg.Pin:
		a.flow(a.operand(in, n.Args[0]), dst)
	case icfg.Argument, icfg.FileName:
		if dst != none {
			a.include(dst, a.supplied.anywhere)
		}
	}
}
