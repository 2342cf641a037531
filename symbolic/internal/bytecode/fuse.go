package bytecode

import (
	"math"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Superinstructions (Proebsting, 1995). The instruction of each node is replaced by one
// for the longest run of nodes from there that fits
//
//	[form] [add [add constant]] operation [form] [branch] [nops]
//
// where each node passes its result to the next, and nothing else reads it. Only the last
// result is written. A load may also take in the mask of its index, or the step of its pointer.
//
// A fused instruction does all of its work or none, and every node keeps an instruction of its
// own, so a state may stop, fork or leave the fast loop anywhere.

// MostFused is the most nodes that one instruction runs.
const MostFused = 12

// Fuse fuses what it can of a [Code.Clone], and passes over no node that has a trap. With
// dropsDead, a variable that is dead is treated like a temporary.
func (c Code) Fuse(l *Layout, pointerWidth uint8, dropsDead bool) {
	c.Unfuse()
	keepsVariables := !dropsDead || l.setsJump // what follows a longjmp may read any
	for i := range c {
		head := &c[i]
		if head.Traps != 0 || head.NeedsHelper() && head.Call == nil {
			continue
		}
		f := fusion{layout: l, pointerWidth: pointerWidth, keepsVariables: keepsVariables, in: *head, last: head.Node}
		if f.run() {
			single := *head
			*head = f.in
			head.Op, head.Single = head.Fast, &single
		}
	}
}

// Unfuse undoes Fuse.
func (c Code) Unfuse() {
	for i := range c {
		if in := &c[i]; in.Single != nil {
			exempt := in.Exempt
			*in = *in.Single
			in.Exempt = exempt
		}
	}
}

// fusion grows one instruction.
type fusion struct {
	layout         *Layout
	pointerWidth   uint8
	keepsVariables bool

	in   Instruction
	last *icfg.Node // whose result in writes
}

// run reports whether it has added any node.
func (f *fusion) run() bool {
	if f.in.Fast == OpAnd {
		f.fuseMask()
	}
	f.fuseStep()
	if f.last == f.in.Node && f.in.producesValue() {
		if form, ok := extend(identity, &f.in, f.mayBePointer(f.last)); ok {
			f.fuseOperand(form)
		}
	}
	if f.in.Fast == OpAdd || f.in.Fast == OpAddK || f.in.Fast == OpAddIndexed {
		f.fuseAddress()
	}
	if f.in.producesValue() {
		f.fuseTail()
	}
	f.in.ownSwitch()
	grew := false
	for way := range f.in.Ways {
		if f.in.Call == nil || way == &f.in.Other {
			*way = skipNops(*way)
		}
		grew = grew || way.Nodes > 1
	}
	return grew
}

// producesValue reports whether the opcode writes Dst, and heeds Tail.
func (in *Instruction) producesValue() bool {
	switch in.Fast {
	case OpMove, OpConstant, OpAdd, OpAddK, OpAddIndexed, OpSub, OpMul, OpMulK, OpAnd, OpAndK, OpOr, OpOrK, OpXor, OpXorK,
		OpShl, OpLShr, OpLShrK, OpAShr, OpSExt, OpUDiv, OpURem, OpSDiv, OpSRem, OpInRange, OpEqual, OpLess, OpSelect, OpSelectK,
		OpIsConcrete, OpIsNumber, OpLoad, OpLoadIndexed, OpLoadMasked, OpLoadStatic,
		OpLoadWord, OpLoadWordIndexed, OpLoadWordMasked, OpLoadWordStatic:
		return true
	}
	return false
}

func skipNops(way Way) Way {
	for way.Nodes < MostFused && way.To.Op == OpNop {
		way.To, way.Nodes = way.To.Unfused().Next.To, way.Nodes+1
	}
	return way
}

// peek returns the unfused instruction that may be added next, and the nodes that have then run.
func (f *fusion) peek() (next *Instruction, nodes int32) {
	way := skipNops(f.in.Next)
	if way.Nodes == MostFused || way.To.Op == OpTrap || way.To.NeedsHelper() {
		return nil, 0
	}
	return way.To.Unfused(), way.Nodes + 1
}

// consumer is peek for an instruction that reads the result once, and is the last to.
func (f *fusion) consumer() (next *Instruction, nodes int32) {
	next, nodes = f.peek()
	if next == nil {
		return nil, 0
	}
	n, result, uses := next.Node, f.last.Dst, 0
	for _, o := range n.Args {
		if o.Kind == icfg.InRegister && o.Reg == result {
			uses++
		}
	}
	isRead := func(after *icfg.Node) bool { return f.layout.Live.IsLive(after, result) }
	isKept := f.keepsVariables && n.Func.Regs[result].Name != ""
	if uses != 1 || n.Dst != result && (isKept || slices.ContainsFunc(n.Succs, isRead)) {
		return nil, 0
	}
	return next, nodes
}

// add makes the instruction end where next does.
func (f *fusion) add(next *Instruction, nodes int32) {
	f.in.Dst, f.in.Next, f.last = next.Dst, next.Next, next.Node
	f.in.Next.Nodes = nodes
}

// become is add for an instruction that takes over, with the nodes so far as an operand.
func (f *fusion) become(next *Instruction, nodes int32) {
	head, exempt := f.in.Node, f.in.Exempt
	f.in = *next
	f.in.Node, f.in.Exempt = head, exempt
	f.add(next, nodes)
}

// extend returns form followed by what in does to its one register, if that has a form. An
// addition to what may be a pointer has none, since a form takes only numbers.
func extend(form Form, in *Instruction, mayBePointer bool) (Form, bool) {
	n := in.Node
	if n.Kind != icfg.Assign || in.A == None || in.B != None || !in.producesValue() || !in.X.IsPlain() ||
		mayBePointer && in.Fast == OpAddK {
		return form, false
	}
	isSwapped := n.Args[0].Kind != icfg.InRegister // which only an operation that commutes is
	k := n.Args[len(n.Args)-1].Value
	if isSwapped {
		k = n.Args[0].Value
	}
	if in.Fast == OpShl || in.Fast == OpLShr { // by a constant that faults
		return form, false
	}
	return form.then(n.Op, k, n.Args[0].Width, n.Func.Regs[n.Dst].Width)
}

// mayBePointer reports whether real programs often have a pointer as the result of n. Fusing
// what needs a number is still right then, but slow.
func (f *fusion) mayBePointer(n *icfg.Node) bool {
	if n.Func.Regs[n.Dst].Width != f.pointerWidth {
		return false
	}
	isSum := (n.Op == term.OpAdd || n.Op == term.OpSub) && n.Pointers != icfg.Distance && !n.Signed
	return n.Kind == icfg.Load || n.Kind == icfg.Move || n.Kind == icfg.Assign && (isSum || n.Op == term.OpIte)
}

// fuseMask makes one instruction of "table[hash & mask]".
func (f *fusion) fuseMask() {
	trial := *f
	trial.fuseOperand(identity)
	if trial.in.Fast == OpAddIndexed {
		trial.fuseAddress()
	}
	if op, ok := masked[trial.in.Fast]; ok {
		trial.in.Fast, trial.in.C = op, f.in.B
		*f = trial
	}
}

var masked = map[Opcode]Opcode{OpLoadIndexed: OpLoadMasked, OpLoadWordIndexed: OpLoadWordMasked}

// fuseStep makes one instruction of "*++p" or "*p++", where an address need not be wrapped.
func (f *fusion) fuseStep() {
	trial, step := *f, &f.in
	if f.in.Fast == OpMove {
		var nodes int32
		if step, nodes = f.peek(); step == nil {
			return
		}
		trial.in.Next = Way{To: step.Next.To, Nodes: nodes, Edge: None}
	}
	pointer := f.in.A
	if step.Fast != OpAddK || step.A != pointer || step.Dst != pointer || step.Mask != math.MaxUint64 {
		return
	}
	load, nodes := trial.peek()
	before := step.K
	if f.in.Fast == OpMove {
		load, nodes = trial.consumer()
		before = 0
	}
	if load == nil || load.Fast != OpLoad || load.A != f.in.Dst || load.Dst == pointer || f.in.Fast == OpMove && f.in.Dst == pointer {
		return
	}
	after := step.K - before - load.K
	f.become(load, nodes)
	f.in.A, f.in.K, f.in.Imm, f.in.Tail = pointer, load.K+before, after, Advances
}

// fuseOperand makes the form that starts with what the head does to A into the index of an
// addition, or the value of a store.
func (f *fusion) fuseOperand(form Form) {
	trial, source := *f, f.in.A
	for {
		next, nodes := trial.consumer()
		if next == nil {
			return
		}
		if longer, ok := extend(form, next, false); ok {
			form = longer
			trial.add(next, nodes)
			continue
		}
		switch result := trial.in.Dst; {
		case next.Fast == OpAdd:
			f.become(next, nodes)
			if next.A == result {
				f.in.A = next.B
			}
			f.in.Fast, f.in.B, f.in.K, f.in.Index = OpAddIndexed, source, 0, new(form)
		case next.Fast == OpAddIndexed:
			f.become(next, nodes)
			f.in.B, f.in.Index = source, new(form)
		case (next.Fast == OpStore || next.Fast == OpStoreWord) && next.C == result:
			f.become(next, nodes)
			f.in.C, f.in.Value, f.in.Tail = source, new(form), Computes
		}
		return
	}
}

// indexed gives the indexed opcode of each access.
var indexed = map[Opcode]Opcode{OpLoad: OpLoadIndexed, OpLoadWord: OpLoadWordIndexed, OpStore: OpStoreIndexed, OpStoreWord: OpStoreWordIndexed}

// fuseAddress adds constants to an addition, and then the access that it is the address of.
func (f *fusion) fuseAddress() {
	next, nodes := f.consumer()
	for ; next != nil && next.Fast == OpAddK; next, nodes = f.consumer() {
		if f.in.Fast == OpAdd {
			f.in.Fast, f.in.K, f.in.Index = OpAddIndexed, 0, &identity
		}
		f.in.K += next.K
		f.add(next, nodes)
	}
	if next == nil || next.A != f.in.Dst || indexed[next.Fast] == OpSlow {
		return
	}
	// The sum is not wrapped. If it is within an object, wrapping would not change it.
	address := f.in
	if address.Fast == OpAdd {
		address.K, address.Index = 0, &identity
	}
	f.become(next, nodes)
	f.in.A, f.in.X = address.A, address.X
	f.in.K += uint64(term.Signed(f.pointerWidth, address.K&address.Mask))
	if address.Index != nil {
		f.in.Fast, f.in.B, f.in.Index = indexed[next.Fast], address.B, address.Index
	}
	f.in.separateStatic()
}

// fuseTail adds the moves and the form that the result goes through, and a branch on it.
func (f *fusion) fuseTail() {
	form, mayBePointer := identity, f.mayBePointer(f.last)
	for next, nodes := f.consumer(); next != nil; next, nodes = f.consumer() {
		if next.Fast != OpMove {
			longer, ok := extend(form, next, mayBePointer)
			if !ok {
				break
			}
			// Even an empty form keeps out what is not a plain number.
			if longer != identity || f.in.Value != nil || f.in.passesValues() {
				f.in.Tail, f.in.Value = f.in.Tail|Computes, new(longer)
			}
			form, mayBePointer = longer, false
		}
		f.add(next, nodes)
	}
	f.fuseBranch(mayBePointer)
}

// fuseBranch adds a branch on the result.
func (f *fusion) fuseBranch(mayBePointer bool) {
	next, nodes := f.peek()
	if next == nil || next.Node.Kind != icfg.Branch || (next.A == f.in.Dst) == (next.B == f.in.Dst) {
		return
	}
	against, key := next.B, next.K
	if against == f.in.Dst {
		against, key = next.A, ^key // which reverses the order
	}
	isCounter := f.last.Kind == icfg.Assign && f.last.Op != term.OpIte && f.last.Pointers != icfg.Advance
	switch {
	case next.Fast == OpIfInRange, next.Fast == OpIfNull && !mayBePointer:
		f.in.Tail, f.in.Test = f.in.Tail|Tests, next.Test
	case against == None, mayBePointer && !isCounter, f.in.Tail&Advances != 0 && against == f.in.A:
		return
	case next.Fast == OpIfEqual:
		f.in.Tail, f.in.Against = f.in.Tail|IsEqual, against
	case next.Fast == OpIfLess:
		f.in.Tail, f.in.Against, f.in.Test.Low = f.in.Tail|IsLess, against, key
	default:
		return
	}
	if reader, _ := f.consumer(); reader != nil {
		f.in.Dst = None
	}
	f.in.Next, f.in.Other = next.Next, next.Other
	f.in.Next.Nodes, f.in.Other.Nodes = nodes, nodes
}

// passesValues reports whether the result may be other than a plain number.
func (in *Instruction) passesValues() bool {
	switch in.Fast {
	case OpMove, OpConstant, OpAdd, OpAddK, OpAddIndexed, OpSub, OpSelect, OpLoadWord, OpLoadWordIndexed, OpLoadWordMasked, OpLoadWordStatic:
		return true
	}
	return false
}
