package checker

import (
	"iter"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// Pass is one run of a checker over a program.
type Pass struct {
	// Program is to be read. It does not change until every checker has run.
	Program *icfg.Program

	editor *editor
	kind   symbolic.FaultKind
}

// Nodes yields the nodes of the user's functions, and not those of the C library.
func (p *Pass) Nodes() iter.Seq[*icfg.Node] {
	return func(yield func(*icfg.Node) bool) {
		for _, n := range p.Program.Nodes {
			if !n.Func.Model && !n.Func.IsExternal() && !yield(n) {
				return
			}
		}
	}
}

// Before returns a place for code that runs just before n, and after any that was added there
// earlier. If n is in the C library, a fault belongs to the user's call, and no state may be set.
func (p *Pass) Before(n *icfg.Node) *Code {
	if n.Kind == icfg.ReturnSite {
		failAt(n, "nothing can come between a call and its return site")
	}
	return p.newCode(p.editor.before, n, n)
}

// After is like Before, for code that runs once n is done. n must have one successor. A call is
// done when it has returned, and its result is the Dst of its successor.
func (p *Pass) After(n *icfg.Node) *Code {
	switch {
	case len(n.Succs) != 1 || n.Kind == icfg.Switch:
		failAt(n, "nothing can come after this %s, which has no one successor", n.Kind)
	case n.Kind == icfg.Call:
		return p.newCode(p.editor.after, n.Succs[0], n)
	}
	return p.newCode(p.editor.after, n, n)
}

func (p *Pass) newCode(places map[*icfg.Node][]*Code, place, subject *icfg.Node) *Code {
	if nodes := p.Program.Nodes; int(place.ID) >= len(nodes) || nodes[place.ID] != place {
		failAt(place, "the node belongs to another program; take nodes from the pass")
	}
	if place.Func.IsExternal() {
		failAt(place, "%s has no body to add code to; match its calls", place.Func.Name)
	}
	c := &Code{pass: p, at: subject}
	places[place] = append(places[place], c)
	return c
}

// Call is a call of a function that [Pass.Calls] was asked for.
type Call struct {
	Node   *icfg.Node
	Callee *icfg.Function
	// Args are the arguments, from the first. That of a struct is the address of a copy.
	Args []icfg.Operand
	// Before runs when the arguments have been evaluated, and After once the call has returned.
	Before, After *Code
}

// Result returns what the callee has returned, for use in After. It is zero if that is nothing,
// or a struct.
func (c Call) Result() icfg.Operand {
	site := c.Node.Succs[0]
	if site.Dst == icfg.NoReg {
		i := slices.IndexFunc(c.Callee.Nodes, func(n *icfg.Node) bool { return n.Kind == icfg.Return && len(n.Args) > 0 })
		if i < 0 {
			return Const(0)
		}
		site.Dst = newRegister(site.Func, c.Callee.Nodes[i].Args[0].Width).Reg
	}
	return site.Result()
}

// Calls yields the user's calls of the functions that have one of some names. It also yields each
// call through a pointer that may be one, and its code then runs only when it is.
func (p *Pass) Calls(names ...string) iter.Seq[Call] {
	return func(yield func(Call) bool) {
		var taken []*icfg.Function
		for _, f := range p.Program.Functions {
			if f.AddressTaken && slices.Contains(names, f.Name) {
				taken = append(taken, f)
			}
		}
		for _, n := range p.Program.Nodes {
			var callees []*icfg.Function
			switch f := n.Callee(); {
			case n.Kind == icfg.Call && f == nil:
				callees = taken
			case f != nil && !n.Func.Model && slices.Contains(names, f.Name):
				callees = []*icfg.Function{f}
			}
			for _, f := range callees {
				if !yield(p.newCall(n, f)) {
					return
				}
			}
		}
	}
}

func (p *Pass) newCall(n *icfg.Node, f *icfg.Function) Call {
	c := Call{Node: n, Callee: f, Before: p.Before(n), After: p.After(n)}
	// The result may overwrite an argument's register. A parameter that is given nothing gets zero.
	for i := semantics.OperandAt(f, 1); i < max(len(n.Args), len(f.Params)+1); i++ {
		arg := Const(0)
		if i < len(n.Args) {
			arg = c.Before.snapshot(n.Args[i])
		}
		c.Args = append(c.Args, arg)
	}
	if n.Callee() == nil {
		isCallee := c.Before.SameObject(n.Args[0], icfg.Operand{Kind: icfg.FuncAddress, Width: p.editor.pointerWidth, Func: f})
		c.Before, c.After = c.Before.If(isCallee), c.After.If(isCallee)
	}
	return c
}

// Access is a read or a write of memory.
type Access struct {
	Node          *icfg.Node
	Address, Size icfg.Operand
	Writes        bool
	// Before runs before the access, which may yet fault.
	Before *Code
}

// Accesses yields those of the user's functions; a copy is a read and a write. What the C library
// does is to be matched by its calls. A scalar variable whose address is never taken is in a
// register, and not in memory.
func (p *Pass) Accesses() iter.Seq[Access] {
	return func(yield func(Access) bool) {
		for n := range p.Nodes() {
			for _, a := range semantics.EffectOf(n).Accesses {
				bytes, isFixed := a.Bytes(n)
				site := n.Args[a.Pointer].Site
				if !isFixed && a.Extent != semantics.OperandBytes || site != nil && site.Ghost {
					continue
				}
				access := Access{Node: n, Address: n.Args[a.Pointer], Size: Const(int64(bytes)), Writes: a.Mode == semantics.Writes, Before: p.Before(n)}
				if !isFixed {
					access.Size = n.Args[a.Length]
				}
				if by := semantics.Displacement(n); by != 0 {
					access.Address = access.Before.Op(term.OpAdd, access.Address, Const(by))
				}
				if !yield(access) {
					return
				}
			}
		}
	}
}
