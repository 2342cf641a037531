package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// contextDepth is the least number of enclosing calls that a heap object records.
const contextDepth = 6

// allocate makes an object in the innermost frame of s.
func (m *machine) allocate(s *State, site *icfg.Site, name uint64, size memory.Value) *memory.Object {
	f := s.top
	var calls []*icfg.Node
	if site.Storage == icfg.Heap {
		var buffer [2 * contextDepth]*icfg.Node
		calls = buffer[:0]
		inUserCode := false
		for g := f.caller; g != nil && (len(calls) < contextDepth || !inUserCode); g = g.caller {
			calls, inUserCode = append(calls, g.at), inUserCode || !g.at.Func.Model
		}
	}
	var tag uint64
	if m.replay != nil && !m.sampling {
		at := f.at
		if site.Storage == icfg.Heap {
			at = s.UserNode()
		}
		tag = m.replay.tag(AssumesUninitialised, at, site.Name)
	}
	o := m.mmu.New(name, site, m.simplify(s, size, m.pointerWidth()), calls, tag, m.sampling && !m.detect.Uninitialised)
	if site.Storage == icfg.Stack {
		f.objects = &objectList{o, f.objects}
		if s.stackBytes += stackShare(o); s.stackBytes > semantics.StackLimit && m.seeksOverflow(s) {
			m.rely(s, semantics.OnStack)
		}
	} else {
		m.changed(s, Access{Kind: Allocates, Object: o})
	}
	return o
}

// stackShare is the room that a stack object takes, up to just over the limit. One whose size is
// symbolic counts for nothing, and is left to checkSize.
func stackShare(o *memory.Object) uint32 {
	if !o.Size().IsPlain() {
		return 0
	}
	return uint32(min(o.Size().Bits(), semantics.StackLimit+1))
}

// seeksOverflow reports whether a search would want to know that s has run out of stack.
func (m *machine) seeksOverflow(s *State) bool {
	return m.replay == nil && m.supervisor.wants(OutOfBounds, s.UserNode())
}

// checkSize deals with the faults of a variable-length array, or of alloca.
func (m *machine) checkSize(s *State, n *icfg.Node, size memory.Value) bool {
	if n.Site.Sizing == icfg.PlainSize {
		return true
	}
	width := m.pointerWidth()
	if !m.forbid(s, semantics.Obligations{}.OfAllocation(n, size.Term(width)), nil) {
		return false
	}
	least, most := m.bounds(s, size)
	if least > semantics.StackLimit {
		return m.notice(s, m.certain(semantics.StackExhausted))
	}
	if most > semantics.StackLimit && m.seeksOverflow(s) && m.mayHold(s, semantics.ExceedsStack(size.Term(width))) {
		m.rely(s, semantics.OnStack)
	}
	return true
}

// allocator returns the user's call that allocated a heap object, or else the
// nearest node that is known.
func allocator(o *memory.Object) *icfg.Node {
	calls := o.Calls()
	if i := slices.IndexFunc(calls, func(n *icfg.Node) bool { return !n.Func.Model }); i >= 0 {
		return calls[i]
	}
	if len(calls) > 0 {
		return calls[0]
	}
	return &icfg.Node{Pos: o.Site().Pos, Func: &icfg.Function{Model: true}}
}

func (m *machine) release(s *State, n *icfg.Node, p memory.Value) bool {
	if n.Site != nil {
		if o := p.Object(); o != nil {
			m.mmu.Free(o)
			if rest := s.top.objects.without(o); rest != s.top.objects {
				s.top.objects, s.stackBytes = rest, s.stackBytes-stackShare(o)
			}
		}
		return true
	}
	o, ok := m.heapObject(s, m.useOf(semantics.Frees), p)
	if ok && o != nil {
		m.mmu.Free(o)
		m.changed(s, Access{Kind: Frees, Object: o})
	}
	return ok
}

// heapObject returns the object that free would free, and nil for a null pointer.
func (m *machine) heapObject(s *State, u use, p memory.Value) (*memory.Object, bool) {
	p, ok := m.based(s, u, p)
	o := p.Object()
	switch {
	case !ok || o == nil:
		return nil, ok
	case !m.intercept(s, Access{Kind: Frees, Object: o}):
		return nil, false
	case o.IsMadeUp() && s.heap.IsLive(o):
		return o, m.relyOnMadeUp(s) && m.assume(s, term.Not(m.isNonZero(p.Offset(), m.pointerWidth())))
	case p == o.Start() && o.Storage() == icfg.Heap && s.heap.IsLive(o) && !semantics.IsReservedFrom(s.top.at, o.Site()):
		return o, true
	}
	r := m.referent(s, nil, p)
	if semantics.IsReservedFrom(s.top.at, o.Site()) {
		r.Storage = icfg.Static
	}
	return o, m.forbid(s, semantics.Obligations{}.OfObject(u.Subject, u.mode, r, nil), o)
}
