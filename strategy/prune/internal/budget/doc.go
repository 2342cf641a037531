// Package budget counts what pruning costs, and holds each technique to a share of the
// search's work. Costs are estimates in the units of Search.Work, so that runs repeat.
package budget
