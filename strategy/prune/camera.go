package prune

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

func (c *cell) value() *term.Term {
	if c.term != nil {
		return c.term
	}
	return term.Const(c.width, c.bits)
}

// The tags that keep shapes apart.
const (
	tagNumber = iota
	tagPointer
	tagFragment
	tagChoice
	tagStatic
	tagFunction
	tagProvided
	tagKnown
	tagNew
	tagDead
	tagBytes
	tagZeros
	tagBlank
	tagForeign
	tagEnd
)

const (
	// smallObject is the most bytes of an object whose known numbers become cells.
	smallObject = 128
	// largestBlank bounds the search for blank bytes that have been read.
	largestBlank   = 1 << 16
	largestPicture = 1 << 20
)

// camera takes pictures. Each is valid until the next is taken.
type camera struct {
	x         *symbolic.Search
	mmu       *memory.MMU
	relevance *relevance
	leaks     bool
	foreign   bool // some variables may be
	registers map[framePoint][]icfg.Reg
	// scalars and unknowns are static objects that are in every picture. Any other
	// is left out until it has been written.
	scalars, unknowns []*memory.Object
	always            []bool // by site

	picture
	state   *symbolic.State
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

func newCamera(x *symbolic.Search) *camera {
	program, space, options := x.Engine().Program(), x.Engine().Space(), x.Options()
	c := &camera{
		x: x, mmu: space.NewMMU(1), relevance: newRelevance(x), leaks: slices.Contains(options.Detect, symbolic.Leak),
		registers: map[framePoint][]icfg.Reg{}, numbers: map[uint64]int{}, always: make([]bool, len(program.Sites)),
	}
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
	c.foreign = options.Entry != nil || options.HavocExternals || len(c.unknowns) > 0
	return c
}

// take returns nil if s has a part that pictures cannot show. cost is the work done.
func (c *camera) take(s *symbolic.State) (p *picture, cost int64) {
	c.picture = picture{cells: c.cells[:0], blanks: c.blanks[:0]}
	c.state, c.text, c.queue, c.failed = s, c.text[:0], c.queue[:0], false
	c.scanned = 0
	clear(c.numbers)
	for f := s.Frame(); f != nil; f = f.Caller() {
		c.frame(f)
	}
	c.put(tagEnd)
	allocated := c.statics()
	for i := 0; i < len(c.queue) && !c.failed; i++ {
		c.contents(c.queue[i])
		if c.queue[i].Storage() == icfg.Heap {
			allocated--
		}
	}
	cost = 150 + 10*int64(len(c.cells)) + int64(len(c.text))/2 + 30*int64(len(c.queue)) + 5*c.scanned
	// An object that nothing reaches is a leak to come.
	if c.failed || c.leaks && allocated != 0 {
		return nil, cost
	}
	c.shape = sha256.Sum256(c.text)
	return &c.picture, cost
}

func (c *camera) put(numbers ...uint64) {
	for _, n := range numbers {
		c.text = binary.AppendUvarint(c.text, n)
	}
}

func (c *camera) frame(f *symbolic.Frame) {
	n := f.Node()
	c.put(tagNumber, uint64(n.ID))
	for _, r := range c.liveRegisters(n, f == c.state.Frame()) {
		c.value(f.Register(r), n.Func.Regs[r].Width, place{depth: int32(f.Depth()), reg: r})
	}
	objects := f.Objects()
	c.put(uint64(len(objects)))
	for _, o := range objects {
		c.object(o)
	}
}

func (c *camera) liveRegisters(n *icfg.Node, innermost bool) []icfg.Reg {
	key := framePoint{n, innermost}
	registers, ok := c.registers[key]
	if ok {
		return registers
	}
	live := c.x.Engine().Liveness(n.Func)
	if innermost {
		registers = live.In(n)
	} else {
		registers = live.Across(n)
	}
	registers = slices.DeleteFunc(registers, func(r icfg.Reg) bool { return !c.relevance.hasRegister(n.Func, r) })
	for r, reg := range n.Func.Regs {
		if c.leaks && reg.Name != "" && !slices.Contains(registers, icfg.Reg(r)) {
			registers = append(registers, icfg.Reg(r))
		}
	}
	c.registers[key] = registers
	return registers
}

// statics shows the static objects, and returns how many are on the heap.
func (c *camera) statics() (allocated int) {
	heap := c.state.Heap()
	for _, o := range c.scalars {
		size := o.Size().Bits()
		c.value(c.mmu.Read(heap, o, 0, size), uint8(8*size), place{object: o})
	}
	c.failed = c.failed || c.mmu.TakeExposure() != nil
	for _, o := range c.unknowns {
		c.contents(o)
	}
	var written []*memory.Object
	for o := range heap.Objects() {
		c.scanned++
		switch site := o.Site(); {
		case o.Storage() == icfg.Heap:
			allocated++
		case site != nil && site.Storage == icfg.Static && !c.always[site.Index] && c.relevance.hasSite(site):
			written = append(written, o)
		}
	}
	slices.SortFunc(written, func(a, b *memory.Object) int { return cmp.Compare(a.Site().Index, b.Site().Index) })
	for _, o := range written {
		c.put(tagStatic, uint64(o.Site().Index))
		c.contents(o)
	}
	c.put(tagEnd)
	return allocated
}

func (c *camera) value(v memory.Value, width uint8, at place) {
	if v.IsNumber() {
		c.text = append(c.text, tagNumber, width)
		c.number(v, width, nil, at)
		return
	}
	if o := v.Object(); o != nil {
		c.put(tagPointer, uint64(width))
		c.object(o)
		c.number(v.Offset(), width, o, at)
		return
	}
	if whole, index, ok := v.Fragment(); ok {
		c.failed = c.failed || !whole.IsPlainPointer()
		if !c.failed {
			c.put(tagFragment, uint64(index), whole.Bits())
			c.object(whole.Object())
		}
		return
	}
	// Whether an object leaks would depend on the guards.
	c.rigid, c.failed = true, c.failed || c.leaks
	c.put(tagChoice, uint64(len(v.Alternatives())))
	for _, a := range v.Alternatives() {
		c.number(memory.FromTerm(a.Guard), 1, nil, at)
		c.value(a.Value, width, at)
	}
}

func (c *camera) number(v memory.Value, width uint8, base *memory.Object, at place) {
	next := cell{bits: v.Bits(), width: width, base: base, place: at}
	if !v.IsPlain() {
		t := v.Term(width)
		if c.failed = c.failed || t.Width() != width; c.failed {
			return
		}
		var fixed bool
		if next.bits, fixed = c.state.Path().Fixed(t); !fixed {
			next.term = t
		}
		if !fixed && c.foreign && slices.ContainsFunc(term.Vars(t), isForeign) {
			c.put(tagForeign)
			c.rigid = true
		}
	}
	c.cells = append(c.cells, next)
}

// isForeign reports whether v comes from outside the program. Unlike any other
// number, it might be a valid address.
func isForeign(v *term.Term) bool {
	return memory.OriginOf(v) == memory.FromEntry || memory.OriginOf(v) == memory.FromExternal
}

// object shows which object a pointer leads to. Those that were allocated are
// numbered as they are met.
func (c *camera) object(o *memory.Object) {
	site := o.Site()
	switch number, known := c.numbers[o.ID()]; {
	case known:
		c.put(tagKnown, uint64(number))
		return
	case o.IsMadeUp():
		c.failed = true
		return
	case o.Function() != nil:
		c.put(tagFunction, uint64(o.Function().Index))
		return
	case site != nil && site.Storage == icfg.Static:
		c.put(tagStatic, uint64(site.Index))
		return
	case site == nil:
		c.put(tagProvided, o.ID())
	default:
		c.put(tagNew, uint64(site.Index))
	}
	c.numbers[o.ID()] = len(c.numbers)
	if o.Size().IsPlain() {
		c.put(tagKnown, o.Size().Bits())
	} else {
		c.rigid = true
		c.value(o.Size(), c.mmu.Space().PointerWidth(), place{})
	}
	if !c.state.Heap().IsLive(o) {
		c.put(tagDead)
		return
	}
	c.queue = append(c.queue, o)
	if c.leaks {
		for _, call := range o.Calls() {
			c.put(tagNumber, uint64(call.ID))
		}
	}
	c.put(tagEnd)
}

func (c *camera) contents(o *memory.Object) {
	_, size := c.state.Path().Bounds(o.Size().Term(c.mmu.Space().PointerWidth()))
	var zeros [smallObject]byte
	c.state.Heap().Runs(o, size, func(run memory.Run) {
		switch {
		case len(c.text) > largestPicture:
			c.failed = true
		case run.Kind == memory.CellRun:
			c.value(run.Value, uint8(8*run.Size), place{object: o, offset: run.Offset})
		case run.Kind == memory.BlankRun:
			c.put(tagBlank, run.Size)
			c.blanks = append(c.blanks, blank{o, run.Offset, run.Size})
			c.failed = c.failed || run.Size > largestBlank
		case size <= smallObject && run.Kind == memory.ZeroRun:
			c.words(o, run.Offset, zeros[:run.Size])
		case size <= smallObject:
			c.words(o, run.Offset, run.Bytes)
		case run.Kind == memory.ZeroRun:
			c.put(tagZeros, run.Size)
		default:
			c.put(tagBytes, run.Size)
			c.text = append(c.text, run.Bytes...)
		}
	})
	c.put(tagEnd)
}

// words cuts known bytes into cells, where symbolic values would likely lie.
func (c *camera) words(o *memory.Object, offset uint64, bytes []byte) {
	var shape *icfg.Type
	if o.Site() != nil {
		shape = o.Site().Type
	}
	for len(bytes) > 0 {
		size := 4
		if scalar, start := shape.ScalarAt(int64(offset)); scalar != nil && uint64(start) == offset && scalar.Size <= 8 {
			size = int(scalar.Size)
		} else if offset%4 != 0 {
			size = 1
		}
		if size > len(bytes) {
			size = 1
		}
		var word [8]byte
		copy(word[:], bytes[:size])
		c.value(memory.Number(binary.LittleEndian.Uint64(word[:])), uint8(8*size), place{object: o, offset: offset})
		offset, bytes = offset+uint64(size), bytes[size:]
	}
}
