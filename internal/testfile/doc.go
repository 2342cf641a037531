// Package testfile reads and writes tests in the formats of other tools: KLEE's
// .ktest, and the XML of the Test-Comp competition.
package testfile
