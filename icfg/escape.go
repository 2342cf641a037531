package icfg

// This file is an intraprocedural, flow-insensitive escape analysis. It follows an
// address only through registers that one node writes; any other use is an escape.

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/solve/term"
)

// siteUses is what some functions do with the objects of each site, by Site.Index.
type siteUses struct {
	escaped []bool
	written []bool // where they are named
	// writesThroughPointers says that the functions may write any object that has escaped.
	writesThroughPointers bool
}

func findSiteUses(p *Program, functions []*Function) *siteUses {
	u := &siteUses{escaped: make([]bool, len(p.Sites)), written: make([]bool, len(p.Sites))}
	// The bounds of a section lead to the variables in it, of which none is Internal.
	namesSection := slices.ContainsFunc(p.Sites, isSectionBound)
	for _, s := range p.Sites {
		if namesSection && s.Storage == Static && !s.Internal && !s.Model {
			u.escaped[s.Index] = true
		}
		for _, r := range s.Relocs {
			if r.Value.Kind == SiteAddress {
				u.escaped[r.Value.Site.Index] = true
			}
		}
	}
	for _, f := range functions {
		if f.VarargsSite != nil {
			u.escaped[f.VarargsSite.Index] = true
		}
		bases := findBases(f)
		for _, n := range f.Nodes {
			u.add(n, bases)
			if f.Model {
				u.addNamedByLibrary(n)
			}
		}
	}
	return u
}

func isSectionBound(s *Site) bool {
	return s.Undefined && (strings.HasPrefix(s.Name, "__start_") || strings.HasPrefix(s.Name, "__stop_"))
}

// bases gives, by register, the one site into whose object it points, or nil.
type bases []*Site

func (b bases) of(o Operand) *Site {
	switch o.Kind {
	case InRegister:
		return b[o.Reg]
	case SiteAddress:
		return o.Site
	}
	return nil
}

func findBases(f *Function) bases {
	writers := f.countWriters()
	b := make(bases, len(f.Regs))
	for _, n := range f.Nodes {
		switch {
		case n.Dst == NoReg || writers[n.Dst] > 1:
		case n.Kind == Alloc:
			b[n.Dst] = n.Site
		case n.Kind == Move, n.Is(ThreadLocal) && n.Args[0].Kind == SiteAddress && n.Args[0].Site.Ghost, n.Kind == Assign && n.Pointers == Advance,
			n.Kind == Assign && n.Op == term.OpAdd && n.Args[1].Kind == Constant:
			b[n.Dst] = b.of(n.Args[0])
		}
	}
	return b
}

// countWriters counts the nodes that write each register. The call writes a parameter.
func (f *Function) countWriters() []int32 {
	writers := make([]int32, len(f.Regs))
	for _, param := range f.Params {
		writers[param]++
	}
	if f.Varargs != NoReg {
		writers[f.Varargs]++
	}
	for _, n := range f.Nodes {
		if n.Dst != NoReg {
			writers[n.Dst]++
		}
	}
	return writers
}

func (u *siteUses) add(n *Node, b bases) {
	accessed := 0 // how many of the first operands are used without being kept
	switch n.Kind {
	case Load, Free:
		accessed = 1
	case Store, Fill:
		accessed = 1
		u.write(b.of(n.Args[0]))
	case Copy:
		accessed = 2
		u.write(b.of(n.Args[0]))
	case Branch, Switch:
		accessed = len(n.Args)
	case Move, Assign:
		if b[n.Dst] != nil {
			accessed = 1
		}
	case Alloc:
		u.escaped[n.Site.Index] = u.escaped[n.Site.Index] || n.Dst != NoReg && b[n.Dst] == nil
	case Nop, Undefine, Call, ReturnSite, Return:
	default:
		u.writesThroughPointers = true
	}
	for _, o := range n.Args[accessed:] {
		if s := b.of(o); s != nil {
			u.escaped[s.Index] = true
		}
	}
}

// addNamedByLibrary lets a variable of the library escape if the program defines it, as some do optind.
func (u *siteUses) addNamedByLibrary(n *Node) {
	for _, o := range n.Args {
		if o.Kind == SiteAddress && !o.Site.Model && !o.Site.Undefined {
			u.escaped[o.Site.Index] = true
		}
	}
}

func (u *siteUses) write(s *Site) {
	if s == nil {
		u.writesThroughPointers = true
	} else {
		u.written[s.Index] = true
	}
}
