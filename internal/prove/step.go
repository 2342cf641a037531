package prove

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

func (a *analysis) operand(s *state, o icfg.Operand) value {
	switch o.Kind {
	case icfg.Constant:
		return number(term.Const(o.Width, o.Value))
	case icfg.InRegister:
		if v, ok := s.registers[o.Reg]; ok {
			return v
		}
		return a.garbage(o.Width)
	}
	return a.address(o)
}

func (a *analysis) address(o icfg.Operand) value {
	if o.Kind == icfg.FuncAddress {
		code := a.objectAt(point{node: o.Func.Entry()}, nil, nil)
		return value{bits: code.address, unknownProvenance: true, null: term.Bool(false), undefined: term.Bool(false)}
	}
	static := a.objectAt(point{}, o.Site, term.Const(a.width, uint64(o.Site.Size)))
	return static.start().plus(term.Const(a.width, o.Value))
}

// step executes n, and passes s on.
func (a *analysis) step(act *activation, n *icfg.Node, s *state) {
	at := point{act.invocation, n}
	args := make([]value, len(n.Args))
	for i, o := range n.Args {
		args[i] = a.operand(s, o)
	}
	if (n.Kind == icfg.Load || n.Kind == icfg.Store) && n.Offset != 0 {
		args[0] = args[0].plus(term.Const(a.width, uint64(n.Offset)))
	}
	a.checkBefore(at, s, args)
	var width uint8
	if n.Dst != icfg.NoReg {
		width = n.Func.Regs[n.Dst].Width
	}
	switch n.Kind {
	case icfg.Move:
		s.registers[n.Dst] = args[0]
	case icfg.Assign:
		s.registers[n.Dst] = a.assign(s, n, args, width)
	case icfg.Undefine:
		s.registers[n.Dst] = a.garbage(width)
	case icfg.Load:
		s.registers[n.Dst] = a.load(at, s, args[0], width)
		a.checkLoaded(at, s, s.registers[n.Dst])
	case icfg.Store:
		a.write(s, cell{byteRange: rangeAt(args[0], int64(n.Args[1].Width/8)), value: args[1], source: at})
	case icfg.Copy:
		a.copyMemory(at, s, args[0], args[1], args[2].bits)
	case icfg.Fill:
		a.write(s, cell{byteRange: rangeAt(args[0], sizeOf(args[2].bits)), value: a.resized(s, args[1], 8), fills: true, source: at})
	case icfg.Alloc:
		o := a.objectAt(at, n.Site, resize(args[0].bits, a.width))
		s.objects[o], s.registers[n.Dst] = status{dead: term.Bool(false)}, o.start()
	case icfg.Free:
		a.release(act, s, n, args[0])
	case icfg.Branch:
		holds := term.Binary(n.Op, args[0].bits, args[1].bits)
		a.flowIf(act, n, n.Succs[0], s, holds)
		a.flowIf(act, n, n.Succs[1], s, term.Not(holds))
		return
	case icfg.Switch:
		a.switchOn(act, n, s, args[0].bits)
		return
	case icfg.Call:
		s = a.call(at, s, args)
	case icfg.Return:
		a.leave(act, s, args)
	case icfg.Intrinsic:
		a.intrinsic(at, s, args, width)
	case icfg.Nop, icfg.ReturnSite:
	default:
		a.failure = unsupported(n, n.Text+" is not supported")
		return
	}
	if s != nil && len(n.Succs) > 0 {
		a.flow(act, n, n.Succs[0], s)
	}
}

// resized converts an argument or a result to the width that its receiver has.
func (a *analysis) resized(s *state, v value, width uint8) value {
	if v.bits.Width() == width {
		return v
	}
	s.escape(v)
	w := number(resize(v.bits, width))
	w.undefined = v.undefined
	return w
}

func (a *analysis) assign(s *state, n *icfg.Node, args []value, width uint8) value {
	x, undefined := args[0], term.Bool(false)
	for _, v := range args {
		undefined = term.Or(undefined, v.undefined)
	}
	var v value
	switch op := n.Op; {
	case op == term.OpIte:
		v = choose(isZero(x.bits), args[2], args[1])
	case op.IsUnary():
		s.escape(x)
		v = number(term.Unary(op, width, x.bits))
	case op.IsComparison():
		v = number(resize(term.Binary(op, x.bits, args[1].bits), width))
	case op == term.OpAdd && width == a.width && len(x.referents) == 0 && len(args[1].referents) > 0:
		v = args[1].plus(x.bits)
		v.unknownProvenance = true // x may be the pointer, and the other a distance
	case (op == term.OpAdd || op == term.OpSub) && width == a.width && len(args[1].referents) == 0:
		offset := args[1].bits
		if op == term.OpSub {
			offset = term.Unary(term.OpNeg, width, offset)
		}
		if v = x.plus(offset); len(x.referents) == 0 && isInteger(n, 0) {
			v.null = term.Bool(true) // it is not known which operand is the pointer
		}
	default:
		s.escape(x)
		s.escape(args[1])
		v = number(term.Binary(op, x.bits, resize(args[1].bits, x.bits.Width())))
	}
	v.undefined = undefined
	return v
}

// isInteger reports whether an operand is declared as something other than a pointer.
func isInteger(n *icfg.Node, i int) bool {
	if o := n.Args[i]; o.Kind == icfg.InRegister {
		t := n.Func.Regs[o.Reg].Type
		return t != nil && t.Kind != icfg.Pointer
	}
	return n.Args[i].Kind == icfg.Constant
}

func (a *analysis) release(act *activation, s *state, n *icfg.Node, p value) {
	if n.Site == nil {
		a.free(s, p)
		return
	}
	// The site tells the object, whatever a loop has made of the pointer.
	a.endScope(s, func(o *object) bool { return o.site == n.Site && o.owner == act.invocation })
}

func (a *analysis) endScope(s *state, ends func(*object) bool) {
	for _, o := range a.objectsOf(s) {
		if o.site.Storage == icfg.Stack && ends(o) {
			s.killIf(o, term.Bool(true))
		}
	}
}

func (a *analysis) switchOn(act *activation, n *icfg.Node, s *state, x *term.Term) {
	takes := make([]*term.Term, len(n.Succs))
	for i := range takes {
		takes[i] = term.Bool(false)
	}
	some := term.Bool(false)
	for _, c := range n.Cases {
		within := term.Binary(term.OpUle, term.Binary(term.OpSub, x, term.Const(x.Width(), c.Low)), term.Const(x.Width(), c.High-c.Low))
		takes[c.Succ], some = term.Or(takes[c.Succ], within), term.Or(some, within)
	}
	takes[0] = term.Or(takes[0], term.Not(some))
	for i, next := range n.Succs {
		a.flowIf(act, n, next, s, takes[i])
	}
}

func (a *analysis) intrinsic(at point, s *state, args []value, width uint8) {
	n := at.node
	switch n.Primitive {
	case icfg.Assume:
		s.assume(term.Not(isZero(args[0].bits)))
	case icfg.Split, icfg.Pin:
		if width != 0 {
			s.registers[n.Dst] = a.resized(s, args[0], width)
		}
		return
	case icfg.Exit, icfg.Abort, icfg.Fail, icfg.LongJump:
		a.checkNothingLost(s, nil)
	case icfg.Input, icfg.May, icfg.IsConcrete, icfg.AllocFails, icfg.HeapSize:
	case icfg.Refuse:
		a.failure = unsupported(n, "a model refuses")
	default:
		a.havoc(s, args, a.effectsOf(nil))
	}
	if width != 0 {
		s.registers[n.Dst] = a.unknown(width)
	}
}
