package checks

import (
	"fmt"

	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// arrayIndex finds an index that leaves a member array or a row. A struct's last array is exempt,
// since programs allocate more than its length. So is an empty one, which only marks a place.
func arrayIndex(pass *checker.Pass) {
	for n := range pass.Nodes() {
		a := n.Array
		if a == nil || a.Last || a.Length <= 0 || a.Use != icfg.Subscript && a.Use != icfg.ElementAddress {
			continue
		}
		leaves := term.OpUle
		if a.Use == icfg.ElementAddress {
			leaves = term.OpUlt
		}
		c := pass.Before(n)
		c.Report(c.Op(leaves, checker.Const(a.Length), n.Args[a.Index]), fmt.Sprintf("the index is outside an array of %d elements", a.Length))
	}
}
