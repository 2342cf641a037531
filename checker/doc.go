// Package checker defines faults of one's own kind.
//
// A [Checker] is a pass over the IR. It matches calls, accesses or any other nodes, and adds
// ghost code before and after them: code that reads the program's values, keeps state of its
// own and reports faults, but changes nothing that the program can see. This one finds a lock
// that is taken twice:
//
//	var doubleLock = &checker.Checker{Kind: "double-lock", Run: func(pass *checker.Pass) {
//		held := pass.NewMap()
//		for call := range pass.Calls("lock") {
//			call.Before.Report(held.Get(call.Before, call.Args[0]), "the lock is held already")
//			held.Set(call.After, call.Args[0], checker.Const(1))
//		}
//		for call := range pass.Calls("unlock") {
//			held.Set(call.After, call.Args[0], checker.Const(0))
//		}
//	}}
//
//	program, err := lutra.Load(ctx, lutra.Files("queue.c"), lutra.Checkers(doubleLock))
//
// Run executes once, when the program is loaded. The ghost code executes with the program, on
// every path. To each technique it is part of the program, so the fault has a witness that a
// concrete run confirms, and its absence has a proof, as for any other.
//
// # Values
//
// A value is an [icfg.Operand]: an operand of the program's, a [Const], or the result of a method
// of [Code]. It is a number or a pointer, and it is true if it is not zero. A result may be used
// later in its function, wherever it is sure to have been computed.
//
// # State
//
// A [Var] holds one number for the run, and a [Map] one for each address. Both start as zero, and
// threads share them. A search that starts at another function than main supposes that they are
// still zero there, and says so by the premise [symbolic.OnLibraryState].
package checker
