package triage

// This file tells when a witness gives a static variable a value that the program may never give it.
// A byte is known to have its initial value, and the constants that are stored to it by name.

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// withPossibleStatics returns a copy of a witness in which such bytes have their initial values, or
// nil if there are none.
func (p *facts) withPossibleStatics(w *lutra.Witness) *lutra.Witness {
	mended, differs := *w, false
	mended.Assumes = slices.Clone(w.Assumes)
	for i, a := range w.Assumes {
		site := p.privateStatic(a)
		if site == nil {
			continue
		}
		writers := nodesWhere(p.ir.Nodes, func(n *icfg.Node) bool {
			return n.Kind != icfg.Load && slices.ContainsFunc(n.Args, func(o icfg.Operand) bool { return o.Kind == icfg.SiteAddress && o.Site == site })
		})
		mended.Assumes[i].Bytes = slices.Clone(a.Bytes)
		for j, b := range a.Bytes {
			at := int64(a.Offset) + int64(j)
			if values := p.valuesOfByte(site, at, writers); !slices.Contains(values, b) {
				mended.Assumes[i].Bytes[j], differs = values[0], true
			}
		}
	}
	if !differs {
		return nil
	}
	return &mended
}

// privateStatic returns the variable that an assumption makes up, if only the program can name it.
func (p *facts) privateStatic(a symbolic.Assumption) *icfg.Site {
	if a.Kind != symbolic.AssumesEntryValue {
		return nil
	}
	for _, s := range p.ir.Sites {
		isPrivate := s.Storage == icfg.Static && s.Internal && !s.Model && !s.Volatile && s.Name != ""
		if isPrivate && a.Site == fmt.Sprintf("%s:%d %s", path.Base(filepath.ToSlash(s.Pos.File)), s.Pos.Line, s.Name) {
			return s
		}
	}
	return nil
}

// valuesOfByte returns the known ones of a byte of a variable, the initial one first, given the nodes that name it.
func (p *facts) valuesOfByte(site *icfg.Site, at int64, writers []*icfg.Node) []byte {
	isAddress := slices.ContainsFunc(site.Relocs, func(r icfg.Reloc) bool { return r.Offset <= at && at < r.Offset+int64(p.width/8) })
	values := []byte{0}
	if at < int64(len(site.Init)) {
		values[0] = site.Init[at]
	}
	if isAddress {
		values[0] = 1 // a witness's first element
	}
	for _, n := range writers {
		if n.Kind != icfg.Store || n.Args[0].Site != site {
			continue
		}
		stored, within := n.Args[1], at-int64(n.Args[0].Value)-n.Offset
		if stored.Kind == icfg.Constant && within >= 0 && within < int64(stored.Width/8) {
			values = append(values, byte(stored.Value>>(8*within)))
		}
	}
	return values
}
