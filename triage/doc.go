// Package triage judges the warnings of static analysers.
//
//	report, err := triage.Read(data)
//	...
//	findings, err := triage.Judge(ctx, program, report.Warnings, triage.Options{})
//	...
//	err = findings.WriteSARIF(os.Stdout, report)
//
// A warning is confirmed ([lutra.Reachable]) when a witness has a fault of its kind
// in its statement; reaching the line is not enough. It is refuted
// ([lutra.Unreachable]) when no run can, whatever the arguments, the standard input,
// the files and the environment, and whichever allocations fail. Otherwise it is
// undecided ([lutra.Unknown]), and the result says why and what to try.
//
// A refutation is one of two proofs. One explores the program from its entry. The
// other starts at the enclosing function, or at each of its callers, and takes all
// that it cannot see to be anything.
package triage
