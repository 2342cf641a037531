// Package prune proves targets unreachable without exploring every path. It has three
// techniques, and [New] attaches the first two to a search.
//
//   - Interpolation works out why a finished subtree hit no target, and ends any later
//     state for which that reason holds. It follows Jaffar et al., "TracerX: Dynamic
//     Symbolic Execution with Interpolation".
//   - Covering ends a state whose live part is an instance of an earlier state's. That
//     closes the loops of reactive programs.
//   - Widening, which [Generalise] attaches, replaces the state at the head of a loop by
//     an inductive invariant. That closes loops with counters.
//
// For example:
//
//	report, err := lutra.Reach(ctx, program, lutra.Options{
//		Targets:    targets,
//		Strategy:   forward.DFS(),
//		Extensions: []symbolic.Extension{prune.New()},
//	})
//
// None gives a wrong verdict, under any strategy. Interpolation needs finished subtrees,
// and so does best with depth-first search or with [Random].
package prune
