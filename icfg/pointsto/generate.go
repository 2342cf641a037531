package pointsto

import (
	"slices"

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
			a.define(in, n.Dst, a.operand(in, n.Args[0]))
		case icfg.Assign:
			if dst != none {
				a.assign(in, n)
			}
		case icfg.Load:
			size := int64(f.Regs[n.Dst].Width / 8)
			if address := a.access(in, n, reads, 0, size); dst != none {
				a.define(in, n.Dst, a.derive(address, rule{kind: loadRule, offset: n.Offset, size: size}))
			}
		case icfg.Store:
			size, value := int64(n.Args[1].Width/8), a.operand(in, n.Args[1])
			a.store(a.access(in, n, writes, 0, size), n.Offset, size, value)
		case icfg.Copy:
			size := in.size(n.Args[2])
			to, from := a.access(in, n, writes, 0, size), a.access(in, n, reads, 1, size)
			if a.sound == nil || size != unbounded || fillsNewObject(n) {
				a.copy(to, from, size)
			}
		case icfg.Fill:
			size := in.size(n.Args[2])
			a.store(a.access(in, n, writes, 0, size), 0, size, a.operand(in, n.Args[1]))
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
	if o := a.objectOf(key); dst != none {
		a.include(dst, a.locate(location{object: o, exact: true}))
	}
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

// define says that a node gives r what a variable holds. A register that nothing
// else writes needs no variable of its own.
func (a *analysis) define(in *instance, r icfg.Reg, from variableID) {
	if dst := in.register(r); dst != none && from != none && in.survey.writers[r] == 1 {
		a.unify(from, dst)
	} else {
		a.flow(from, dst)
	}
}

func (a *analysis) store(address variableID, offset, size int64, value variableID) {
	if value != none {
		a.flow(value, a.derive(address, rule{kind: storeRule, offset: offset, size: size}))
	}
}

func (a *analysis) assign(in *instance, n *icfg.Node) {
	sources, result := in.survey.sources(n), rule{kind: blurRule}
	switch op := n.Op; {
	case op == term.OpIte || op == term.OpZExt || op == term.OpSExt || op == term.OpTrunc:
		result.kind = noRule
	case (op == term.OpAdd || op == term.OpSub) && int64(n.Args[1].Width/8) == a.pointerSize:
		by, ok := in.constant(n.Args[1])
		if !ok {
			break
		}
		if op == term.OpSub {
			by = -by
		}
		sources, result = n.Args[:1], rule{kind: shiftRule, offset: by}
		if n.Pointers == icfg.Text && a.sound != nil {
			result.size = n.Offset
		} else if by == 0 {
			result.kind = noRule
		}
	}
	var inputs []variableID
	for _, source := range sources {
		if id := a.operand(in, source); id != none {
			inputs = append(inputs, a.derive(id, result))
		}
	}
	for _, id := range inputs {
		if len(inputs) == 1 {
			a.define(in, n.Dst, id)
		} else {
			a.flow(id, in.register(n.Dst))
		}
	}
}

// fillsNewObject reports whether a Copy is like that of realloc.
func fillsNewObject(n *icfg.Node) bool {
	return n.Args[0].Kind == icfg.InRegister &&
		slices.ContainsFunc(n.Func.Nodes, func(m *icfg.Node) bool { return m.Kind == icfg.Alloc && m.Dst == n.Args[0].Reg })
}

// copy moves what is stored at one variable to another, a word at a time if the
// size is known and small.
func (a *analysis) copy(to, from variableID, size int64) {
	step := a.pointerSize
	if size > mostCopied {
		step = size
	}
	for offset := int64(0); offset < size; offset += step {
		length := min(step, size-offset)
		a.store(to, offset, length, a.derive(from, rule{kind: loadRule, offset: offset, size: length}))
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
