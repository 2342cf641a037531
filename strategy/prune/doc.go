// Package prune proves targets unreachable without exploring every path.
//
// [New] attaches two techniques to a search. Interpolation, after Jaffar et al.,
// "TracerX: Dynamic Symbolic Execution with Interpolation", works out why a finished
// subtree hit no target, and ends any later state for which that reason holds.
// Covering ends a state whose live part repeats that of an earlier one, which closes
// the loops of reactive programs.
//
//	report, err := lutra.Reach(ctx, program, lutra.Options{
//		Targets:    targets,
//		Strategy:   forward.DFS(),
//		Extensions: []symbolic.Extension{prune.New()},
//	})
//
// Neither changes a verdict, under any strategy. Interpolation needs finished
// subtrees, and so does best with depth-first search or with [Random].
package prune
