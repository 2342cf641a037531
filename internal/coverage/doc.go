// Package coverage turns the lines and branches of a program into targets, and
// picks the few tests that cover what many do.
//
// A target is a set of nodes, and a branch is an edge. So the search runs on a copy
// of the program in which each edge that leaves a branch has a node of its own. A
// witness names no node, and means the same for the original.
package coverage
