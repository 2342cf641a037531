package semantics

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// ComparesMemory reports whether f is the model behind memcmp and bcmp. C lets those read all
// the bytes that they are given, but their result depends on none after the first difference.
func ComparesMemory(f *icfg.Function) bool { return f.Model && f.Name == "__lutra_memcmp" }

// OnlyChecksBounds reports whether a model makes a Load for its fault alone, and computes
// nothing from what it reads.
func OnlyChecksBounds(load *icfg.Node) bool {
	isResult := func(o icfg.Operand) bool { return o.Kind == icfg.InRegister && o.Reg == load.Dst }
	return !slices.ContainsFunc(load.Func.Nodes, func(n *icfg.Node) bool {
		return n.Kind != icfg.Store && slices.ContainsFunc(n.Args, isResult)
	})
}
