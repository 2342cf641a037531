package checks

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// arrayIndex finds an index that leaves a member array or a row. A struct's last array is exempt,
// since programs allocate more than its length. So is an empty one, which only marks a place.
//
// It also finds "a + i" outside an array variable, unless an access then has that fault.
func arrayIndex(pass *checker.Pass) {
	flow := newDataflow()
	for n := range pass.Nodes() {
		if array := wholeArray(flow, n); array != nil && !flow.isOnlyAccessed(n) {
			c := pass.After(n)
			c.Report(c.Op(term.OpUlt, checker.Const(array.Size), c.Offset(n.Result())), "the pointer is moved outside its array")
		}
		a := n.Array
		if a == nil || a.Last || a.Length <= 0 || a.Use != icfg.Subscript && a.Use != icfg.ElementAddress {
			continue
		}
		leaves := term.OpUle
		if a.Use == icfg.ElementAddress || givesRowAddress(flow, n) {
			leaves = term.OpUlt
		}
		c := pass.Before(n)
		c.Report(c.Op(leaves, checker.Const(a.Length), n.Args[a.Index]), fmt.Sprintf("the index is outside an array of %d elements", a.Length))
	}
}

// wholeArray returns the type of the array variable whose address n moves, or nil.
func wholeArray(flow *dataflow, n *icfg.Node) *icfg.Type {
	if !movesPointer(n) {
		return nil
	}
	site := n.Args[0].Site
	if def := flow.definition(n.Func, n.Args[0]); def != nil && def.Kind == icfg.Alloc && n.Func.Regs[def.Dst].Name == "" {
		site = def.Site
	}
	if site == nil || site.Type == nil || site.Type.Kind != icfg.Array || site.Type.Size == 0 || site.Undefined {
		return nil
	}
	return site.Type
}

// givesRowAddress reports whether the subscript n picks a row that decays, as in "p < s.grid[n]".
func givesRowAddress(flow *dataflow, n *icfg.Node) bool {
	readers := flow.of(n.Func, n.Dst).readers
	if n.Op == term.OpMul && len(readers) == 1 && readers[0].Dst != icfg.NoReg {
		readers = flow.of(n.Func, readers[0].Dst).readers
	}
	return slices.ContainsFunc(readers, func(use *icfg.Node) bool {
		row := use.Array
		return row != nil && row.Use == icfg.Decay && row.Length*row.ElemSize == n.Array.ElemSize
	})
}
