// Package chop skips calls, and runs one only when a path needs what it did:
// chopped symbolic execution, after Trabish, Mattavelli, Rinetzky and Cadar (ICSE
// 2018). It works with any strategy.
//
// At a skipped call the state takes a snapshot and goes on. Points-to analysis
// says what the call may modify. A dependent load is one that may see such a
// change and has not been overwritten since; a use of the call's result is one too.
// There the state becomes dependent, and a recovery runs the call from the
// snapshot, under the dependent state's path condition: its guiding constraints.
// Each path on which the call returns carries on a copy of the dependent state.
//
// Skipping never changes a verdict. A call that may reach a target is not skipped,
// and the calls that a path left out are completed when its witness needs them.
// Faults inside skipped code are not looked for, so a search for all faults is
// reported as incomplete.
package chop
