package checks

import (
	"path"

	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// overlap finds memcpy, strcpy and their kin with operands that overlap. It checks the copy in the
// model, where the length is known, and once both operands have proved valid.
func overlap(pass *checker.Pass) {
	const detail = "the source and the destination overlap"
	for _, n := range pass.Program.Nodes {
		if n.Kind != icfg.Copy || !n.Func.Model {
			continue
		}
		file, name := path.Base(n.Pos.File), n.Func.Name
		copiesBlock := name == "memcpy" || name == "mempcpy" || file == "fortified.c" && name == "copy"
		if !copiesBlock && file != "string_copy.c" && (file != "wide_string.c" || name != "copy") {
			continue
		}
		c, to, from, size := pass.After(n), n.Args[0], n.Args[1], n.Args[2]
		ahead, behind := c.Op(term.OpSub, c.Offset(to), c.Offset(from)), c.Op(term.OpSub, c.Offset(from), c.Offset(to))
		overlaps := and(c, c.SameObject(to, from), or(c, c.Op(term.OpUlt, ahead, size), c.Op(term.OpUlt, behind, size)))
		if copiesBlock { // compilers themselves copy a struct onto itself so, and sanitizers allow it
			overlaps = and(c, overlaps, c.Op(term.OpNe, ahead, never))
		}
		c.Report(overlaps, detail)
	}
	flow := newDataflow()
	for call := range pass.Calls("sprintf", "snprintf", "__sprintf_chk", "__snprintf_chk") {
		c, to := call.Before, call.Args[0]
		for _, conversion := range conversionsOf(flow, call.Node, call.Callee) {
			if conversion.letter != 's' || conversion.index >= len(call.Args) {
				continue
			}
			from := call.Args[conversion.index]
			isSame := and(c, c.SameObject(to, from), c.Op(term.OpEq, c.Offset(to), c.Offset(from)))
			if limit := semantics.ContractOf(call.Callee).Parameters[0].Size; limit != 0 {
				isSame = and(c, isSame, c.Op(term.OpNe, call.Args[limit-1], never))
			}
			c.Report(and(c, isSame, not(c, c.SameObject(to, never))), detail)
		}
	}
}
