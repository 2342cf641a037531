// Package coverage turns the lines and branches of a program into targets, measures
// tests against them, picks the few that cover what many do, and reads and writes suites.
//
// A target is a set of nodes, and a branch is an edge. So the search runs on a copy
// of the program in which each edge that leaves a branch has a node of its own. A
// witness names no node, and means the same for the original.
package coverage
