package canon

import (
	"cmp"
	"crypto/sha256"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// Canonicaliser gives the canonical forms of states. Each is valid until the next is made.
type Canonicaliser struct {
	x         *symbolic.Search
	mmu       *memory.MMU
	relevance *relevance
	leaks     bool
	// foreign says that some variables may come from outside the program, and madeUp that
	// they may stand for objects that the engine makes up.
	foreign, madeUp bool
	registers       map[framePoint][]icfg.Reg
	// scalars and unknowns are static objects that are in every form. Any other
	// is left out until it has been written.
	scalars, unknowns []*memory.Object
	always            []bool // by site

	State
	source  *symbolic.State
	text    []byte
	numbers map[uint64]int // of the objects that have been met, by ID
	queue   []*memory.Object
	scanned int64
	failed  bool
}

// framePoint tells a Call that is about to run from one whose callee is running.
type framePoint struct {
	node      *icfg.Node
	innermost bool
}

// NewCanonicaliser returns one for the states of x.
func NewCanonicaliser(x *symbolic.Search) *Canonicaliser {
	return &Canonicaliser{
		x: x, leaks: semantics.HasLeak(x.Options().Detect), registers: map[framePoint][]icfg.Reg{}, numbers: map[uint64]int{},
	}
}

// prepare analyses the program. It waits for the first state, since another plan may end the run before that.
func (c *Canonicaliser) prepare() {
	program, space, options := c.x.Engine().Program(), c.x.Engine().Space(), c.x.Options()
	c.mmu, c.relevance, c.always = space.NewMMU(1), newRelevance(c.x), make([]bool, len(program.Sites))
	unknownGlobals := options.Entry != nil && !options.InitialGlobals
	for i, site := range program.Sites {
		switch {
		case site.Storage != icfg.Static || site.ReadOnly || !c.relevance.used[i] || !c.relevance.hasSite(site):
		case site.Undefined || unknownGlobals && (!site.Model || site.Inherited):
			c.unknowns, c.always[i] = append(c.unknowns, space.Static(site)), true
		case !site.Model && c.relevance.direct[i] && site.Size > 0 && site.Size <= 8 && site.Size&(site.Size-1) == 0:
			c.scalars, c.always[i] = append(c.scalars, space.Static(site)), true
		}
	}
	c.madeUp = options.Entry != nil || options.HavocExternals || len(c.unknowns) > 0
	c.foreign = c.madeUp || len(options.Functions) > 0 ||
		slices.ContainsFunc(program.Nodes, func(n *icfg.Node) bool { return n.Volatile || n.Atomic || n.Is(icfg.Arbitrary) })
}

// Canonicalise returns nil if s has a part that a form cannot express. cost is the work done.
func (c *Canonicaliser) Canonicalise(s *symbolic.State) (p *State, cost int64) {
	if c.relevance == nil {
		c.prepare()
	}
	if s.Path().Mentions(semantics.LayoutChosen) {
		return nil, stateCost
	}
	c.State = State{Cells: c.Cells[:0], Blanks: c.Blanks[:0]}
	c.source, c.text, c.queue, c.failed = s, c.text[:0], c.queue[:0], false
	c.scanned = 0
	clear(c.numbers)
	for f := s.Frame(); f != nil; f = f.Caller() {
		c.frame(f)
	}
	c.put(tagEnd)
	allocated := c.statics()
	for i := 0; i < len(c.queue) && !c.failed; i++ {
		c.contents(c.queue[i])
		if !semantics.IsLeakRoot(c.queue[i].Storage()) {
			allocated--
		}
	}
	cost = stateCost + cellCost*int64(len(c.Cells)) + int64(len(c.text))/bytesPerCost + objectCost*int64(len(c.queue)) + scanCost*c.scanned
	// An object that nothing reaches is a leak to come.
	if c.failed || c.leaks && allocated != 0 {
		return nil, cost
	}
	c.Shape = sha256.Sum256(c.text)
	return &c.State, cost
}

func (c *Canonicaliser) frame(f *symbolic.Frame) {
	n := f.Node()
	c.put(tagNumber, uint64(n.ID))
	for _, r := range c.liveRegisters(n, f == c.source.Frame()) {
		c.value(f.Register(r), n.Func.Regs[r].Width, Place{Depth: int32(f.Depth()), Reg: r})
	}
	objects := f.Objects()
	c.put(uint64(len(objects)))
	for _, o := range objects {
		c.object(o)
	}
}

func (c *Canonicaliser) liveRegisters(n *icfg.Node, innermost bool) []icfg.Reg {
	key := framePoint{n, innermost}
	registers, ok := c.registers[key]
	if ok {
		return registers
	}
	live := c.x.Engine().Liveness(n.Func)
	// The arguments of a call that is under way keep their objects from leaking.
	if innermost || c.leaks {
		registers = live.In(n)
	} else {
		registers = live.Across(n)
	}
	registers = slices.DeleteFunc(registers, func(r icfg.Reg) bool { return !c.relevance.hasRegister(n.Func, r) })
	for r := range n.Func.Regs {
		if c.leaks && semantics.IsLeakRootRegister(n, icfg.Reg(r), live) && !slices.Contains(registers, icfg.Reg(r)) {
			registers = append(registers, icfg.Reg(r))
		}
	}
	c.registers[key] = registers
	return registers
}

// statics encodes the static objects, and returns how many objects are on the heap.
func (c *Canonicaliser) statics() (allocated int) {
	heap := c.source.Heap()
	for _, o := range c.scalars {
		size := o.Size().Bits()
		c.failed = c.failed || heap.IsLayered(o)
		c.value(c.mmu.Read(heap, o, 0, size), uint8(8*size), Place{Object: o})
	}
	c.failed = c.failed || c.mmu.TakeExposure() != nil
	for _, o := range c.unknowns {
		c.contents(o)
	}
	var written []*memory.Object
	for o := range heap.Objects() {
		c.scanned++
		switch site := o.Site(); {
		case !semantics.IsLeakRoot(o.Storage()):
			allocated++
		case site != nil && site.Storage == icfg.Static && (site.Index < 0 || !c.always[site.Index] && c.relevance.hasSite(site)):
			written = append(written, o)
		}
	}
	slices.SortFunc(written, func(a, b *memory.Object) int {
		return cmp.Or(cmp.Compare(a.Site().Index, b.Site().Index), cmp.Compare(a.ID(), b.ID()))
	})
	for _, o := range written {
		c.static(o)
		c.contents(o)
	}
	c.put(tagEnd)
	return allocated
}
