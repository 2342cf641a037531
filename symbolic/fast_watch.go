package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

type watcher struct{ visit func(*State) }

func (m *machine) watch(n *icfg.Node, visit func(*State)) (cancel func()) {
	if m.watchers == nil {
		m.watchers = make([][]*watcher, len(m.code))
	}
	w := &watcher{visit}
	m.setWatchers(n, append(slices.Clip(m.watchers[n.ID]), w))
	return func() {
		m.setWatchers(n, slices.DeleteFunc(slices.Clone(m.watchers[n.ID]), func(other *watcher) bool { return other == w }))
	}
}

// isWatched reports whether a node of f has a watcher.
func (m *machine) isWatched(f *icfg.Function) bool {
	return m.watchers != nil && slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool { return len(m.watchers[n.ID]) > 0 })
}

func (m *machine) setWatchers(n *icfg.Node, all []*watcher) {
	m.watchers[n.ID] = all
	if in := m.code[n.ID]; in != nil {
		if len(all) > 0 && in.Traps == 0 {
			m.unfuse(n.Func)
		}
		in.SetTrap(bytecode.TrapWatch, len(all) > 0)
	}
}

func (m *machine) exempt(n *icfg.Node, on bool) {
	if in := m.code[n.ID]; in != nil {
		in.Exempt = on
	}
}
