package merge

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// The paths of a search come to the same branch with the same inputs again and again, and to encode
// costs far more than to fork. So summaries are memoised, each with all that it read of its state.

// reads are all that a summary depends on.
type reads struct {
	callers   []*icfg.Node // from the innermost
	registers []registerRead
	loads     []load
	writable  []cell
	// passed may be passed, and blocked may not.
	passed, blocked []*icfg.Node
}

type registerRead struct {
	frame int // by the returns that lead to it
	binding
}

type load struct {
	cell
	value memory.Value
}

// returnsTo returns how far out from the innermost frame f is.
func (e *encoder) returnsTo(f *symbolic.Frame) int { return e.state.Frame().Depth() - f.Depth() }

func (e *encoder) readRegister(f *symbolic.Frame, r icfg.Reg) memory.Value {
	read := registerRead{e.returnsTo(f), binding{r, f.Register(r)}}
	if !slices.Contains(e.registers, read) {
		e.registers = append(e.registers, read)
	}
	return read.value
}

// readCaller returns the call that made f, which is so many frames out from the innermost.
func (e *encoder) readCaller(f *symbolic.Frame, returns int) *icfg.Node {
	e.callers = append(e.callers[:returns], f.Caller().Node())
	return f.Caller().Node()
}

// readMemory notes no read that fails, and nor does mayWrite: to stop short of a node is always right.
func (e *encoder) readMemory(c cell) (memory.Value, bool) {
	if i := slices.IndexFunc(e.loads, func(l load) bool { return l.size == c.size && isSame(l.pointer, c.pointer) }); i >= 0 {
		return e.loads[i].value, true
	}
	v, ok := friend.Of(e.x).Peek(e.state, c.pointer, c.size)
	if ok {
		e.loads = append(e.loads, load{c, v})
	}
	return v, ok
}

func (e *encoder) mayWrite(c cell) bool {
	ok := e.mmu.CanWrite(c.pointer, c.size)
	if ok && !slices.Contains(e.writable, c) {
		e.writable = append(e.writable, c)
	}
	return ok
}

func (e *encoder) mayPass(n *icfg.Node) bool {
	ok, list := friend.Of(e.x).MayPass(e.state, n), &e.passed
	if !ok {
		list = &e.blocked
	}
	if len(*list) == 0 || (*list)[len(*list)-1] != n {
		*list = append(*list, n)
	}
	return ok
}

// holdIn reports whether s would give the same reads, but for the renaming that it leaves in objects.
func (r *reads) holdIn(x *symbolic.Search, s *symbolic.State, objects *renaming) bool {
	*objects = (*objects)[:0]
	frames := [mostReturns + 1]*symbolic.Frame{s.Frame()}
	for i, call := range r.callers {
		if frames[i+1] = frames[i].Caller(); frames[i+1] == nil || frames[i+1].Node() != call {
			return false
		}
	}
	for _, read := range r.registers {
		if !objects.match(read.value, frames[read.frame].Register(read.register)) {
			return false
		}
	}
	for _, l := range r.loads {
		if v, ok := friend.Of(x).Peek(s, objects.apply(l.pointer), l.size); !ok || !objects.match(l.value, v) {
			return false
		}
	}
	x.Charge(checkingCost * int64(len(r.passed)))
	return !slices.ContainsFunc(r.writable, func(c cell) bool { return !x.Memory(s).CanWrite(objects.apply(c.pointer), c.size) }) &&
		!slices.ContainsFunc(r.passed, func(n *icfg.Node) bool { return !friend.Of(x).MayPass(s, n) }) &&
		!slices.ContainsFunc(r.blocked, func(n *icfg.Node) bool { return friend.Of(x).MayPass(s, n) })
}

// renaming maps the objects that a summary met to those of a state. Each path makes its own local
// objects, and a summary knows no more of one than its site and size, and which others it is not.
type renaming []struct{ from, to *memory.Object }

// match reports whether a value that was read is, once renamed, one that is read now. It may add to r.
func (r *renaming) match(before, now memory.Value) bool {
	from, to := before.Object(), now.Object()
	if from == nil || to == nil || from.Site() == nil || from.Storage() == icfg.Static {
		return isSame(before, now)
	}
	if from.Site() != to.Site() || from.Size() != to.Size() || from.IsMadeUp() != to.IsMadeUp() || !before.Offset().Equal(now.Offset()) {
		return false
	}
	for _, pair := range *r {
		if pair.from == from || pair.to.Is(to) {
			return pair.from == from && pair.to == to
		}
	}
	*r = append(*r, struct{ from, to *memory.Object }{from, to})
	return true
}

func (r renaming) apply(v memory.Value) memory.Value {
	for _, pair := range r {
		if pair.from == v.Object() {
			return memory.Pointer(pair.to, v.Offset())
		}
	}
	return v
}

const cacheBits, cacheWays = 10, 8

// cache is set-associative, by the branch and the terms that it compares.
type cache [1 << cacheBits]cacheSet

// cacheSet has the summary that was used last first.
type cacheSet [cacheWays]*summary

func (c *cache) setFor(x *symbolic.Search, s *symbolic.State) *cacheSet {
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(s.Node().ID) * odd
	for _, o := range s.Node().Args {
		v := x.Operand(s.Frame(), o)
		if v.IsPlain() {
			hash = (hash + v.Bits()) * odd
		} else {
			hash = (hash + v.Term(o.Width).Hash()) * odd
		}
	}
	return &c[hash>>(64-cacheBits)]
}

func (set *cacheSet) find(x *symbolic.Search, s *symbolic.State, objects *renaming) *summary {
	for i, sum := range set {
		if sum != nil && sum.entry == s.Node() && sum.holdIn(x, s, objects) {
			copy(set[1:], set[:i])
			set[0] = sum
			return sum
		}
	}
	return nil
}

func (set *cacheSet) add(sum *summary) {
	copy(set[1:], set[:])
	set[0] = sum
}
