package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// A fault inside a model is blamed on one of the user's arguments. A backward slice of
// the faulting operand, frame by frame and over registers alone, gives the arguments that
// it may come from. Their values then have to agree with it, and leave just one.

// subjectOf returns the subject of a fault of s, as an operand of its user's node.
func (m *machine) subjectOf(s *State, o semantics.Obligation) *Subject {
	user := s.UserNode()
	switch {
	case isLibrary(user.Func):
		return nil
	case o.Subject.Node == user || o.Subject.Operand == WholeNode:
		return newSubject(user, o.Subject.Operand)
	}
	f, operands, known := s.top, []int{o.Subject.Operand}, true
	if o.Subject.Node != f.at { // a Go function, which names an argument of its caller
		f = f.caller
	}
	value := m.operand(f, f.at.Args[o.Subject.Operand])
	var callee *icfg.Function
	for ; isLibrary(f.at.Func); f = f.caller {
		if known {
			operands, known = argumentsBehind(f.at, operands)
		}
		callee = f.at.Func
	}
	isArithmetic := o.Subject.Node.Kind == icfg.Assign
	var found *Subject
	for i := 1; i < len(user.Args); i++ {
		switch {
		case known && !slices.Contains(operands, i) || !known && isArithmetic:
		case !isArithmetic && (!m.mayBePointer(callee, user, i) || !mayShareBase(m.operand(f, user.Args[i]), value)):
		case found != nil:
			return nil
		default:
			found = newSubject(user, i)
		}
	}
	return found
}

func newSubject(n *icfg.Node, operand int) *Subject {
	e := n.Expr
	if operand != WholeNode {
		e = n.Source(operand)
	}
	if e == nil {
		return &Subject{Operand: operand}
	}
	return &Subject{Text: e.Text, Line: int(e.Line), Column: int(e.Col), EndLine: int(e.EndLine), EndColumn: int(e.EndCol), Operand: operand}
}

// argumentsBehind returns the operands of a call of n's function from which some operands
// of n may come. known is false if they may come from memory or from another call.
func argumentsBehind(n *icfg.Node, operands []int) (arguments []int, known bool) {
	f := n.Func
	var registers []icfg.Reg
	add := func(sources ...icfg.Operand) {
		for _, o := range sources {
			if o.Kind == icfg.InRegister && !slices.Contains(registers, o.Reg) {
				registers = append(registers, o.Reg)
			}
		}
	}
	for _, i := range operands {
		if i < len(n.Args) {
			add(n.Args[i])
		}
	}
	for i := 0; i < len(registers); i++ {
		if param := slices.Index(f.Params, registers[i]); param >= 0 {
			arguments = append(arguments, param+1)
		}
		for _, def := range f.Nodes {
			switch from := semantics.EffectOf(def).Result; {
			case def.Dst != registers[i] || from == semantics.Indeterminate || from == semantics.NewObject:
			case from == semantics.Forwarded || from == semantics.Computed && def.Pointers == icfg.Advance:
				add(def.Args[0])
			case from == semantics.Computed && def.Op == term.OpIte:
				add(def.Args[1:]...)
			case from == semantics.Computed:
				add(def.Args...)
			default:
				return nil, false
			}
		}
	}
	return arguments, true
}

// mayBePointer reports whether operand i of a call may be a pointer. A variable argument
// has only its width to go by.
func (m *machine) mayBePointer(callee *icfg.Function, call *icfg.Node, i int) bool {
	if i <= len(callee.Params) {
		if t := callee.Regs[callee.Params[i-1]].Type; t != nil {
			return t.Kind == icfg.Pointer
		}
	}
	return call.Args[i].Width == m.pointerWidth()
}

// mayShareBase reports whether b may be a moved by some offset.
func mayShareBase(a, b memory.Value) bool {
	switch {
	case a.Alternatives() != nil:
		return slices.ContainsFunc(a.Alternatives(), func(x memory.Alternative) bool { return mayShareBase(x.Value, b) })
	case b.Alternatives() != nil:
		return mayShareBase(b, a)
	case a.IsPlain() && b.IsPlain():
		return max(a.Bits(), b.Bits())-min(a.Bits(), b.Bits()) < memory.NullPage
	}
	return a.Object().Is(b.Object())
}
