package canon

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// LoopHeads returns those of the functions that can run.
func LoopHeads(x *symbolic.Search) (heads []*icfg.Node) {
	for _, f := range x.Engine().Graph().Reachable(x.Entry()) {
		loops := icfg.Loops(f)
		for _, n := range f.Nodes {
			if loops.IsHead(n) {
				heads = append(heads, n)
			}
		}
	}
	return heads
}

// IsPrunable is false for a state of a backward search, which proves nothing, and for
// one whose memory lacks the effects of a skipped call.
func IsPrunable(s *symbolic.State) bool { return !s.IsAuxiliary() && !s.IsIntercepted() }
