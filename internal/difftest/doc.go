// Package difftest holds the engine's verdicts against native runs.
//
// Generate writes a random C program that reads at most two input bytes, always
// ends or comes to repeat itself, and has no undefined behaviour but at the lines marked as checks. Answer
// builds a batch of programs with gcc and runs each on every input, which
// settles every target. Require then asks Lutra for exactly those verdicts.
//
//	for c := range difftest.Cases(t, difftest.Shape{}, 40) {
//		difftest.Require(t, c, lutra.Options{Strategy: sdse.New()})
//	}
//
// A test binary that imports this package takes -programs and -first-seed, for
// long runs and for repeating a failure.
//
// One text serves both sides, through three macros. MARK(n) is a line to reach.
// CHECK(n, safe) stands before a statement that faults unless safe holds: Lutra
// sees only the statement, and the native run tests the condition instead of
// faulting. Within it, LIVE(p) says whether p starts a live heap object.
// NATIVELY(statement) ends a native run that can come to nothing new.
//
// To tempt a technique with programs of a certain form, add a Statement to the
// Shape.
package difftest
