// Package writeset instruments a program to check the assigns and frees clauses of CBMC's contracts.
// The sets of what may be written are kept at run time, by the model cbmc_contract.c.
package writeset

import (
	"path"
	"strings"

	"github.com/lutra/lutra/cfront/internal/splice"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Hooks are the addresses of the model's functions.
type Hooks struct{ NoteObject, CheckWrite, CheckOwnWrite, CheckFree icfg.Operand }

// Instrument has p report each object that it makes, and ask before each write and each free.
func Instrument(p *icfg.Program, h Hooks) {
	for _, f := range p.Functions {
		if !keepsSets(f) {
			splice.After(f, h.afterAllocation)
			splice.Before(f, func(n *icfg.Node) []*icfg.Node { return h.beforeChange(f, n) })
		}
	}
}

// keepsSets reports whether f is a model that writes only the records of CBMC's built-in functions.
func keepsSets(f *icfg.Function) bool {
	return f.Model && strings.HasPrefix(path.Base(f.Pos.File), "cbmc") && f.Name != "__lutra_havoc"
}

func call(n *icfg.Node, args ...icfg.Operand) []*icfg.Node {
	return []*icfg.Node{splice.Beside(n, icfg.Call, args...), splice.Beside(n, icfg.ReturnSite)}
}

func (h Hooks) word(n uint64) icfg.Operand {
	width := h.CheckWrite.Width
	return icfg.Operand{Kind: icfg.Constant, Width: width, Value: n & term.Mask(width)}
}

func (h Hooks) afterAllocation(n *icfg.Node) []*icfg.Node {
	if n.Kind != icfg.Alloc || n.Dst == icfg.NoReg {
		return nil
	}
	return call(n, h.NoteObject, icfg.Operand{Kind: icfg.InRegister, Width: h.NoteObject.Width, Reg: n.Dst})
}

func (h Hooks) beforeChange(f *icfg.Function, n *icfg.Node) (before []*icfg.Node) {
	for _, a := range semantics.EffectOf(n).Accesses {
		switch p := n.Args[a.Pointer]; {
		case p.Kind == icfg.SiteAddress && p.Site.Model:
			if a.Mode == semantics.Writes && p.Site.Name != "__lutra_errno" {
				before = append(before, call(n, h.CheckOwnWrite)...)
			}
		case a.Mode == semantics.Frees:
			before = append(before, call(n, h.CheckFree, p)...)
		case a.Mode == semantics.Writes:
			size := h.word(^uint64(0))
			if bytes, isFixed := a.Bytes(n); isFixed {
				size = h.word(bytes)
			} else if a.Extent == semantics.OperandBytes {
				size = n.Args[a.Length]
			}
			// A model may store to the library's own memory, which no contract lists.
			mayBeOwn := h.word(0)
			if f.Model && n.Kind != icfg.Copy && n.Kind != icfg.Fill {
				mayBeOwn = h.word(1)
			}
			before = append(before, call(n, h.CheckWrite, p, h.word(uint64(semantics.Displacement(n))), size, mayBeOwn)...)
		}
	}
	return before
}
