package semantics

import "github.com/lutra/lutra/icfg"

// An object is leaked if it is on the heap and live when the run ends, and no chain of
// pointers leads to it from a root. A pointer to any offset of an object leads to it.

// FindsLeaks reports whether a run that executes n may end there, and be searched for
// leaks: at an exit, or at the return of the function where it began. At that return,
// the result is the only root among the registers, and the function's objects are dead.
// A run that aborts or faults leaks nothing.
func FindsLeaks(n *icfg.Node, entry *icfg.Function) bool {
	return n.Is(icfg.Exit) || n.Kind == icfg.Return && n.Func == entry
}

// IsLeakRoot reports whether the pointers in a live object of this storage are roots.
func IsLeakRoot(storage icfg.Storage) bool { return storage != icfg.Heap }

// IsLeakRootRegister reports whether r is a root, at an exit, in a frame that stands at
// n. A variable is one for as long as its function runs. A temporary is one while it is
// live before n, as the arguments of a call under way are; the register that awaits the
// result of that call holds nothing yet.
func IsLeakRootRegister(n *icfg.Node, r icfg.Reg, live *icfg.Live) bool {
	if n.Func.Regs[r].Name != "" {
		return true
	}
	awaitsResult := n.Kind == icfg.Call && n.Succs[0].Dst == r
	return !awaitsResult && live.IsLive(n, r)
}
