// Package setup makes the parts of a search from their names and settings: the solver,
// the engine with its graph, the strategy and the portfolio. The library, symtest and
// triage all get theirs here, so that a setting means the same in each.
package setup
