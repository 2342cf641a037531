package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
)

// instr is a node, decoded for the case that its operands are plain. Each search
// has its own, and patches them to trap.
type instr struct {
	op, fast  opcode // op is fast, or opTrap
	traps     trap
	size      uint8 // of an access, in bytes; or 64 less the width, for signed operations
	dst, a, b int32 // slots; an operand that is a constant has none
	k, mask   uint64
	next      *instr
	other     *instr // where a branch goes when it fails
	limit     uint64
	node      *icfg.Node
	x, y      memory.Value // the operands that are constants
	call      *callPlan
	watchers  []*watcher
	exempt    bool // see Search.Exempt
}

type opcode uint8

// In these names K is a constant right operand, and a bare name has two registers.
const (
	opSlow opcode = iota // always interpret the node
	opTrap
	opNop
	opMove
	opConstant
	opAdd
	opAddK
	opIndex // a constant address plus a register
	opSub
	opMul
	opMulK
	opAnd
	opAndK
	opOr
	opOrK
	opXor
	opXorK
	opShlK
	opLShrK
	opAShrK
	opSExt
	opInRange // a comparison with a constant, as a value
	opApply   // any other operation that cannot fault
	opGuarded // a division or a shift
	opSelect
	opMay
	opIsConcrete
	opLoad
	opStore
	opIfInRange // (a-k)&mask <= limit, which is any comparison with a constant
	opIfNull
	opIfEqual
	opIfLess // unsigned, after xor with k
	opSwitch
	opCall
	opReturn
)

type trap uint8

const (
	trapUncovered trap = 1 << iota
	trapTarget
	trapWatch
	trapLoop
)

func (in *instr) setTrap(t trap, on bool) {
	if in.traps &^= t; on {
		in.traps |= t
	}
	if in.op = in.fast; in.traps != 0 {
		in.op = opTrap
	}
}

// callPlan is a direct call whose arguments fit the parameters.
type callPlan struct {
	callee      *icfg.Function
	layout      *layout // with entry and the moves' targets, set at the first call
	entry       *instr
	moves       []move
	counter     int32
	resultWidth uint8
}

type move struct {
	from, to int32
	constant memory.Value
}

// instr returns the code for n.
func (x *Search) instr(n *icfg.Node) *instr {
	if x.code[n.ID] == nil {
		x.compile(n.Func)
	}
	return x.code[n.ID]
}

func (x *Search) compile(f *icfg.Function) {
	l, code := x.engine.layout(f), make([]instr, len(f.Nodes))
	var loops *icfg.BackEdges
	if x.options.LoopBound > 0 && x.planRun != nil && !f.Model {
		loops = icfg.Loops(f)
	}
	for i, n := range f.Nodes {
		in := &code[i]
		x.code[n.ID] = in
		in.node, in.dst, in.watchers = n, none, x.watchers[n]
		if n.Dst != icfg.NoReg {
			in.dst = l.slots[n.Dst]
		}
		in.a, in.x = x.place(l, n, 0)
		in.b, in.y = x.place(l, n, 1)
		if len(n.Succs) > 0 {
			in.next = &code[n.Succs[0].Index]
		}
		if len(n.Succs) > 1 {
			in.other = &code[n.Succs[1].Index]
		}
		in.fast = x.decode(l, in)
		in.setTrap(trapUncovered, x.planRun != nil || x.replay != nil && x.replay.covered != nil)
		in.setTrap(trapTarget, len(x.run.nodeTargets[n]) > 0)
		in.setTrap(trapWatch, len(in.watchers) > 0)
		in.setTrap(trapLoop, loops != nil && loops.IsHead(n))
	}
}

// place returns the slot of an operand, or none and its value.
func (x *Search) place(l *layout, n *icfg.Node, i int) (int32, memory.Value) {
	switch {
	case i >= len(n.Args):
		return none, memory.Value{}
	case n.Args[i].Kind == icfg.InRegister:
		return l.slots[n.Args[i].Reg], memory.Value{}
	}
	return none, x.engine.space.Constant(n.Args[i])
}

func (x *Search) link(call *callPlan) {
	call.layout, call.entry = x.engine.layout(call.callee), x.instr(call.callee.Entry())
	for i, param := range call.callee.Params {
		call.moves[i].to = call.layout.slots[param]
	}
}
