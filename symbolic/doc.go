// Package symbolic runs a program on symbolic input, and decides whether its
// targets can be reached. Most users want package lutra, which wires it up; this
// package is for those who write a strategy or an extension.
//
// An [Engine] explores [State]s. A state is one path: its frames, its heap and
// its path condition. It runs until it forks, ends or has used up its quantum, and then a
// [Searcher] picks the next. A [Strategy] makes searchers, and cannot change a
// verdict: at worst, it leaves one unknown.
//
// An [Extension] changes execution itself, through the [Search] that it is
// attached to. It can watch nodes, intercept accesses, trace steps, and suspend,
// copy and end states. It is trusted: a state that it ends as [Pruned] counts as
// explored. Its [Traits] say which other extensions it may run beside.
//
// A strategy that reasons about the whole program, and runs no state, answers through a [Decider].
//
// # Verdicts
//
// A target is reachable only once a concrete run from the entry, with no
// extension attached, has hit it. That run writes the witness. A target is
// unreachable once every path has ended and none that could still reach it was
// cut short. A plan records each cut, as [Search.CutShort] does, against the targets
// that lie ahead of it.
//
// # Forks
//
// A branch forks into states that stand at its successors. Any other node that
// must tell cases apart, such as an access that faults for some inputs, forks
// before it has any effect, and the new state executes that node again.
//
// # Files
//
// A [Search] has three parts. The machine executes nodes, by the reference interpreter
// (exec_*.go) or the fast loop (fast_*.go). The scheduler holds and forks states
// (sched_*.go). The verdicts confirm hits and record cuts (verdict_*.go). A runner is a
// machine alone, which makes concrete runs (replay_*.go).
package symbolic
