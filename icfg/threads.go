package icfg

import "slices"

// MayStartThread reports whether a run of p may have a second thread. It is the one definition
// of that. Another thread may then change memory between any two nodes, and may get to a target
// that the running one cannot, so a technique that reasons from one stack must stand down.
//
// It looks at every function: ask once, and keep the answer.
func (p *Program) MayStartThread() bool { return slices.ContainsFunc(p.Functions, startsThread) }

// startsThread reports whether f is one of the library's functions that start a thread.
func startsThread(f *Function) bool {
	return (f.Model || f.IsExternal()) && (f.Name == "pthread_create" || f.Name == "thrd_create")
}

// NewUnseenBesideThreads is [NewUnseen] for a client that runs the program's threads itself, as
// the engine does. What they write is then not unseen.
func NewUnseenBesideThreads(p *Program) *Unseen {
	u := NewUnseen(p)
	u.runsThreads = true
	return u
}

// Referents returns a function that gives the one site into whose objects an operand of f
// points, or nil if f alone does not show that.
func Referents(f *Function) func(Operand) *Site { return findBases(f).of }
