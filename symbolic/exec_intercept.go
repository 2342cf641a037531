package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// intercept tells the extensions of an access that is about to be made.
func (m *machine) intercept(s *State, a Access) bool {
	if !s.intercepted {
		return true
	}
	n := s.top.at
	for _, h := range m.hooks.all {
		if h.Accessing != nil {
			h.Accessing(s, a)
			if !m.stays(s, n) {
				return false
			}
		}
	}
	return true
}

// interceptEquality tells the extensions that a test for equality depends on the
// lives of two objects, since a dead one may have left its address to the other.
func (m *machine) interceptEquality(s *State, n *icfg.Node, args []memory.Value) bool {
	if !s.intercepted || n.Op != term.OpEq && n.Op != term.OpNe {
		return true
	}
	right := allocatedObjects(args[1])
	for _, a := range allocatedObjects(args[0]) {
		for _, b := range right {
			if a.Is(b) || a.Storage() != b.Storage() {
				continue
			}
			if !m.intercept(s, Access{Kind: Reads, Object: a}) || !m.intercept(s, Access{Kind: Reads, Object: b}) {
				return false
			}
		}
	}
	return true
}

// allocatedObjects returns the objects that v may point to, but for static ones.
func allocatedObjects(v memory.Value) (objects []*memory.Object) {
	for _, a := range v.Alternatives() {
		objects = append(objects, allocatedObjects(a.Value)...)
	}
	if o := v.Object(); o != nil && o.Storage() != icfg.Static {
		objects = append(objects, o)
	}
	return objects
}

// changed tells the extensions of a change that has been made.
func (m *machine) changed(s *State, a Access) {
	if !s.intercepted {
		return
	}
	for _, h := range m.hooks.all {
		if h.Accessed != nil {
			h.Accessed(s, a)
		}
	}
	m.bind(s)
}

// extent returns the bytes that an access may touch.
func (m *machine) extent(s *State, kind AccessKind, p, size memory.Value) Access {
	low, high := m.bounds(s, p.Offset())
	least, most := m.bounds(s, size)
	if kind == Writes && (low != high || least != most) {
		kind = Updates
	}
	_, room := m.bounds(s, p.Object().Size())
	low = min(low, room)
	end := min(high, room)
	end += min(most, room-end)
	return Access{Kind: kind, Object: p.Object(), Offset: low, Size: end - low}
}
