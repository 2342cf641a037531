// Package solve decides which way a path can go.
//
// A [Path] is a path condition together with a model, which is one choice of
// values that satisfies it. A [Solver] extends paths: [Solver.Branch] gives the
// feasible sides of a condition, each with its own path. The model settles one
// side. For the other, the solver tries these in turn:
//
//  1. the set of values that the path keeps for each variable and for each term
//     that has been compared with a constant, and intervals computed from those;
//  2. the contradictions that earlier queries found;
//  3. among the constraints that share variables with the condition: chains of
//     comparisons, a repair of the model, narrowing of intervals, the models of
//     earlier queries, bisection of floats, random values, and every choice of
//     values if there are few;
//  4. each [Backend], within a budget of work.
//
// Each of those [Layers] can be turned off. Every model is checked by evaluation. Work is
// counted and never timed, so the same calls give the same answers and the same models.
package solve
