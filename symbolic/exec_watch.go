package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

type watcher struct{ visit func(*State) }

// Watch calls visit whenever a state is about to execute n, until cancel is
// called. visit may end, suspend or move the state; one that it suspends visits
// again when it is resumed. Other nodes run no slower.
func (x *Search) Watch(n *icfg.Node, visit func(*State)) (cancel func()) {
	x.extensions.inferNeedsEveryPath()
	w := &watcher{visit}
	x.setWatchers(n, append(slices.Clip(x.watchers[n]), w))
	return func() {
		x.setWatchers(n, slices.DeleteFunc(slices.Clone(x.watchers[n]), func(other *watcher) bool { return other == w }))
	}
}

func (x *Search) setWatchers(n *icfg.Node, all []*watcher) {
	x.watchers[n] = all
	if in := x.code[n.ID]; in != nil {
		in.watchers = all
		in.setTrap(trapWatch, len(all) > 0)
	}
}

// Exempt says whether an intercepted state may execute n, a Load or a Store, without
// telling the hooks. It then runs at full speed. n must have run before.
func (x *Search) Exempt(n *icfg.Node, on bool) {
	if in := x.code[n.ID]; in != nil {
		in.exempt = on
	}
}
