package pointsto

import (
	"cmp"
	"maps"
	"slices"

	"golang.org/x/tools/container/intsets"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// Effects is what some code, with all that it calls, may do to memory. It is
// immutable.
type Effects struct {
	Mod   Set // what it may write
	Ref   Set // what it may read
	Freed Set // the heap objects that it may free, whole
	// Unknown says that it may run an External or Unsupported node, or was not
	// analysed. The sets then leave out what that code does.
	Unknown bool
	// Refuses says that it may reach a model's refusal. The real function is then
	// taken to write whatever its arguments lead to, and the library's memory that
	// its model uses.
	Refuses bool
	// Coarse says that the analysis, to stay fast, merged many objects that the code
	// may change. The sets are then right, but much too large.
	Coarse bool
	// Functions are those whose code is included, in order of Index.
	Functions []*icfg.Function

	result    *Result
	instances []*instance // by the Index of their function
}

// Function returns the effects of any call of f. Like At, it takes time linear in
// the code that it covers, and keeps nothing.
func (r *Result) Function(f *icfg.Function) *Effects {
	c := r.newCollector(r.solution.instances[f.Index])
	for _, in := range r.solution.instances[f.Index] {
		c.enter(in)
	}
	return c.finish()
}

// At returns the effects of a node, and so for a call those of its callees.
func (r *Result) At(n *icfg.Node) *Effects { return r.at(n, r.solution.instances[n.Func.Index]) }

// At returns the effects that n, a node of one of e.Functions, has as a part of
// e: a copy in memcpy, say, has only the destinations that e's calls give it.
func (e *Effects) At(n *icfg.Node) *Effects {
	search := func(function int) int {
		i, _ := slices.BinarySearchFunc(e.instances, function, func(in *instance, index int) int { return in.function.Index - index })
		return i
	}
	return e.result.at(n, e.instances[search(n.Func.Index):search(n.Func.Index+1)])
}

func (r *Result) at(n *icfg.Node, instances []*instance) *Effects {
	c := r.newCollector(instances)
	c.notice(n)
	for _, in := range instances {
		first, _ := slices.BinarySearchFunc(in.accesses, n, func(a access, n *icfg.Node) int { return int(a.node.Index - n.Index) })
		for i := first; i < len(in.accesses) && in.accesses[i].node == n; i++ {
			c.add(in.accesses[i])
		}
		for _, callee := range in.callees {
			if callee.call == n {
				c.cross(in, callee)
			}
		}
	}
	return c.finish()
}

// collector gathers effects.
type collector struct {
	*Effects
	entered map[*instance]bool
	// The addresses of the accesses that differ in nothing else.
	addresses map[access][]variableID
	handed    []variableID // to models that may refuse
}

// newCollector starts on code that has the given instances.
func (r *Result) newCollector(instances []*instance) *collector {
	return &collector{
		Effects: &Effects{result: r, Unknown: len(instances) == 0},
		entered: map[*instance]bool{}, addresses: map[access][]variableID{},
	}
}

func (c *collector) notice(n *icfg.Node) {
	c.Unknown = c.Unknown || semantics.EffectOf(n).Opaque && !n.Is(icfg.Refuse)
	c.Refuses = c.Refuses || n.Is(icfg.Refuse)
}

func (c *collector) add(a access) {
	kind := access{mode: a.mode, offset: a.offset, size: a.size}
	c.addresses[kind] = append(c.addresses[kind], a.address)
}

func (c *collector) enter(in *instance) {
	if in == nil {
		c.Unknown = true
	}
	if in == nil || c.entered[in] {
		return
	}
	c.entered[in] = true
	for _, a := range in.accesses {
		c.add(a)
	}
	for _, callee := range in.callees {
		c.cross(in, callee)
	}
}

// cross enters a callee, and remembers the arguments of a model that may refuse.
func (c *collector) cross(caller *instance, to callee) {
	if to.instance != nil && to.instance.refuses && to.instance.function.Model && !caller.function.Model {
		c.handed = append(c.handed, to.args...)
	}
	c.enter(to.instance)
}

func (c *collector) finish() *Effects {
	delete(c.entered, c.result.solution.dispatcher)
	c.instances = slices.SortedFunc(maps.Keys(c.entered), func(x, y *instance) int { return x.function.Index - y.function.Index })
	for i, in := range c.instances {
		if i == 0 || c.instances[i-1].function != in.function {
			c.Functions = append(c.Functions, in.function)
			for _, n := range in.function.Nodes {
				c.notice(n)
			}
		}
	}

	c.result.mu.Lock()
	defer c.result.mu.Unlock()
	a := c.result.solution
	for kind, addresses := range c.addresses {
		var locations intsets.Sparse
		var last *variable
		for _, id := range addresses {
			if v := a.variables[id]; v != nil && last != v {
				locations.UnionWith(&v.pointsTo)
				last = v
				c.Coarse = c.Coarse || v == a.collapsed && isChange(kind.mode)
			}
		}
		for _, id := range locations.AppendTo(nil) {
			c.record(kind, a.locations[id])
		}
	}
	if c.Refuses {
		c.coverRefusals()
	}
	return c.Effects
}

func isChange(m semantics.Mode) bool { return m != semantics.Reads && m != semantics.Measures }

func (c *collector) record(kind access, l location) {
	o := l.object
	switch a := cmp.Or(c.result.solution.sound, c.result.solution); {
	case o.constant:
		return
	case o.site == nil:
		o = a.outside // Result.Object cannot tell it from the supplied strings
	case a != c.result.solution:
		o = a.objects[o.objectKey]
	}
	switch {
	case o == nil:
	case !isChange(kind.mode):
		c.Ref.add(o, l.touched(kind.offset, kind.size))
	case kind.mode == semantics.Writes:
		c.Mod.add(o, l.touched(kind.offset, kind.size))
	case l.offset > 0 || l.text.low > 0: // to free the middle of an object is a fault
	case o.site == nil || o.site.Storage == icfg.Heap:
		c.Freed.add(o, whole)
	}
}
