// Package triage judges the warnings of static analysers.
//
//	report, err := triage.Read(data)
//	...
//	findings, err := triage.Judge(ctx, program, report.Warnings, triage.Options{})
//	...
//	err = findings.WriteSARIF(os.Stdout, report)
//
// A warning is [Confirmed] when a witness has its fault, of its kind and on the value that
// it names; reaching the line is not enough. It is [Conditional] if that witness rests on
// arguments that were made up. It is [Refuted] when no run can have the fault, whatever the
// input and whichever allocations and library calls fail. Otherwise it is [Undecided], and
// the result says why and what to try.
//
// A warning may stand at its fault, at a call above it, at an allocation or where an object
// is lost. A refutation covers every reading that its rule and its words leave open, by one of
// two proofs. One explores the program from its entry. The other starts at the enclosing
// function, or at each of its callers, and takes all that it cannot see to be anything.
package triage
