package icfg

import (
	"errors"
	"fmt"
	"slices"
)

// Verify checks the invariants that the comments of this package state: the
// numbering, the shape and widths of every node, and that each register is
// written before it is read. It returns nil, or an error that lists the first
// few violations.
func Verify(p *Program) error {
	v := verifier{program: p, pointer: uint8(8 * p.PointerSize)}
	v.require(p.PointerSize == 4 || p.PointerSize == 8, "the pointer size is neither 4 nor 8")
	v.require(p.Start == nil || holds(p.Functions, p.Start.Index, p.Start), "Start is not in the program")
	for i, s := range p.Sites {
		v.at = place{site: s}
		v.require(s.Index == i, "wrong Index")
		v.site(s)
	}
	count := 0
	for i, f := range p.Functions {
		v.at = place{function: f}
		v.require(f.Index == i, "wrong Index")
		v.function(f, count)
		count += len(f.Nodes)
	}
	v.at = place{}
	v.require(count == len(p.Nodes), "Nodes does not match the functions")
	return errors.Join(v.problems[:min(len(v.problems), mostProblems)]...)
}

const mostProblems = 10

type verifier struct {
	program  *Program
	pointer  uint8 // its width
	at       place
	problems []error
}

// place is what is being checked.
type place struct {
	site     *Site
	function *Function
	node     *Node
}

func (at place) String() string {
	switch {
	case at.node != nil:
		return fmt.Sprintf("%s: %s, node %d (%s)", at.node.Pos, at.function.Name, at.node.Index, at.node.Kind)
	case at.function != nil:
		return fmt.Sprintf("%s: %s", at.function.Pos, at.function.Name)
	case at.site != nil:
		return fmt.Sprintf("%s: site %d %q", at.site.Pos, at.site.Index, at.site.Name)
	}
	return "program"
}

// require notes a problem unless ok, which it returns.
func (v *verifier) require(ok bool, problem string) bool {
	if !ok {
		v.problems = append(v.problems, fmt.Errorf("%s: %s", v.at, problem))
	}
	return ok
}

// holds reports whether all[i] is x.
func holds[T comparable](all []T, i int, x T) bool { return i >= 0 && i < len(all) && all[i] == x }

func validWidth(w uint8) bool { return w == 8 || w == 16 || w == 32 || w == 64 }

func (v *verifier) hasSite(s *Site) bool { return s != nil && holds(v.program.Sites, s.Index, s) }

func (v *verifier) site(s *Site) {
	v.require(s.Storage <= Heap, "unknown storage")
	v.require(s.Align >= 0 && s.Align&(s.Align-1) == 0, "the alignment is not a power of two")
	if s.Storage != Static {
		v.require(s.Init == nil && s.Relocs == nil, "only a static site has an initial value")
		return
	}
	v.require(int64(len(s.Init)) <= s.Size, "Init is longer than the object")
	for _, r := range s.Relocs {
		v.require(r.Offset >= 0 && r.Offset+int64(r.Value.Width/8) <= s.Size, "a relocation lies outside the object")
		if v.require(r.Value.Kind == SiteAddress || r.Value.Kind == FuncAddress, "a relocation is not an address") {
			v.operand(r.Value, true)
		}
	}
}

func (v *verifier) hasReg(r Reg) bool { return r >= 0 && int(r) < len(v.at.function.Regs) }

// operand checks o. taken says that a function's address would escape here.
func (v *verifier) operand(o Operand, taken bool) {
	v.require(validWidth(o.Width), "an operand has no valid width")
	switch o.Kind {
	case Constant:
		v.require(o.Value>>o.Width == 0, "a constant is wider than its operand")
	case InRegister:
		if v.require(v.hasReg(o.Reg), "an operand is no register of the function") {
			v.require(v.at.function.Regs[o.Reg].Width == o.Width, "an operand's width differs from its register's")
		}
	case SiteAddress:
		v.require(v.hasSite(o.Site) && o.Site.Storage == Static, "an operand is no static site of the program")
		v.require(o.Width == v.pointer, "an address is not as wide as a pointer")
	case FuncAddress:
		if v.require(o.Func != nil && holds(v.program.Functions, o.Func.Index, o.Func), "an operand is no function of the program") {
			v.require(!taken || o.Func.AddressTaken, "a function's address is taken, but it is not marked")
		}
		v.require(o.Width == v.pointer, "an address is not as wide as a pointer")
	default:
		v.require(false, "unknown kind of operand")
	}
}

// function checks f, whose first node should have the given ID.
func (v *verifier) function(f *Function, firstID int) {
	before := len(v.problems)
	v.require(len(f.Nodes) > 0, "no nodes")
	for _, r := range f.Regs {
		v.require(validWidth(r.Width), "a register has no valid width")
	}
	received := slices.Clone(f.Params)
	if f.Varargs != NoReg {
		received = append(received, f.Varargs)
		v.require(v.hasSite(f.VarargsSite), "Varargs has no site")
	}
	for i, r := range received {
		v.require(v.hasReg(r) && slices.Index(received, r) == i, "a parameter has no register of its own")
	}
	v.require(!f.ReturnsObject || len(f.Params) > 0, "it returns an object, but has no parameter for it")

	entered := make([]int, len(f.Nodes))
	for i, n := range f.Nodes {
		v.at.node = n
		v.require(n.Func == f && int(n.Index) == i && int(n.ID) == firstID+i && holds(v.program.Nodes, firstID+i, n),
			"wrong Func, Index or ID")
		ok := v.require(n.Dst == NoReg || v.hasReg(n.Dst), "Dst is no register of the function")
		for _, s := range n.Succs {
			if !v.require(s != nil && holds(f.Nodes, int(s.Index), s), "a successor is not in the function") {
				ok = false
				continue
			}
			entered[s.Index]++
			v.require((s.Kind == ReturnSite) == (n.Kind == Call), "a call, and only a call, leads to a return site")
		}
		for k, arg := range n.Args {
			v.operand(arg, n.Kind != Call || k > 0)
		}
		if ok {
			v.node(n)
		}
	}
	for i, n := range f.Nodes {
		v.at.node = n
		v.require(i > 0 || entered[i] == 0, "the entry has a predecessor")
		v.require(n.Kind != ReturnSite || entered[i] == 1, "a return site needs exactly one predecessor")
	}
	v.at.node = nil
	if len(v.problems) > before {
		return // the analysis needs a well-formed function
	}
	for _, r := range liveness(f, nil).In(f.Entry()) {
		v.require(slices.Contains(received, r), f.regName(r)+" may be read before it is written")
	}
}
