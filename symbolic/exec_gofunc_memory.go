package symbolic

import (
	"hash/fnv"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/playback"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// This file has the methods by which a Go function uses memory. To every analysis that function is
// unseen code, and its objects lie outside the program.

// Pointer is a C pointer, which is valid during the [Call] that gave it. The zero Pointer is null.
type Pointer struct {
	base    memory.Value
	offset  *term.Term // of 64 bits, or nil for none
	operand int        // of the call, on which a fault is blamed; zero for none
	logged  playback.Address
}

// Add returns the pointer so many bytes further on.
func (p Pointer) Add(bytes int64) Pointer { return p.AddTerm(term.Const(64, uint64(bytes))) }

// AddTerm is like Add for an unsigned term.
func (p Pointer) AddTerm(bytes *term.Term) Pointer {
	if bytes = term.Unary(term.OpZExt, 64, bytes); p.offset != nil {
		bytes = term.Binary(term.OpAdd, p.offset, bytes)
	}
	p.offset = bytes
	return p
}

// Pointer returns an argument that is a pointer.
func (c *Call) Pointer(i int) Pointer {
	v, width, ok := c.arg(i)
	if c.require(ok); width != c.m.pointerWidth() {
		c.refuse("takes argument %d, which has %d bits, for a pointer", i+1, width)
	}
	p := Pointer{base: v, operand: i + 1}
	if c.log != nil {
		p.logged = c.log.Argument(i)
	}
	return p
}

// Null returns the condition that p is null.
func (c *Call) Null(p Pointer) *term.Term {
	v, _ := c.resolve(p)
	return c.given.add(term.Not(c.m.isNonZero(v, c.m.pointerWidth())))
}

// goHeap is the site of the objects that Go functions allocate.
var goHeap = &icfg.Site{Index: -1, Storage: icfg.Heap, Model: true}

// Alloc returns a new, uninitialised object, as a malloc that succeeds does.
func (c *Call) Alloc(size uint64) Pointer {
	c.proceed()
	c.checkSize(size)
	// Nothing points to it before the call returns, so it need not wait with the other effects.
	name := c.takeName()
	o := c.s.heap.Find(memory.NewObject(name, goHeap, memory.Number(size), nil))
	if o == nil {
		o = c.m.allocate(c.s, goHeap, name, memory.Number(size))
	}
	p := Pointer{base: o.Start()}
	if c.log != nil {
		p.logged = c.log.Alloc(size)
	}
	return p
}

// Static returns an object that lasts for the whole run, and starts as zeros. Each path has its
// own, and all Go functions share that of a name. It is where a model keeps its state.
func (c *Call) Static(name string, size uint64) Pointer {
	c.proceed()
	c.checkSize(size)
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name)) // which cannot fail
	id := memory.Derive(hash.Sum64(), goName, 0)
	o := c.s.heap.Find(memory.NewObject(id, nil, memory.Number(size), nil))
	switch {
	case o == nil:
		if c.m.settings.Entry != nil && !c.m.settings.InitialGlobals {
			c.require(c.m.cutShort(c.s, Approximation, "the state "+name+" of a Go function was supposed to be zero at the entry; start from main, or with initial globals"))
		}
		site := &icfg.Site{Index: -1, Name: name, Size: int64(size), Model: true}
		o = c.m.mmu.New(id, site, memory.Number(size), nil, 0, true)
	case o.Size().Bits() != size:
		c.refuse("asks for %d bytes of %q, which has %d", size, name, o.Size().Bits())
	}
	p := Pointer{base: o.Start()}
	if c.log != nil {
		p.logged = c.log.Static(id, size)
	}
	return p
}

func (c *Call) checkSize(size uint64) {
	if size > term.Mask(c.m.pointerWidth()-1) {
		c.refuse("asks for an object of %d bytes, which is more than half the address space", size)
	}
}

// Free does what C's free does, with the same faults.
func (c *Call) Free(p Pointer) {
	v, address := c.resolve(p)
	if c.log != nil {
		c.log.Free(address)
	}
	u := c.useOf(p, semantics.Frees)
	o, ok := c.m.heapObject(c.s, u, v)
	if c.require(ok); o != nil {
		c.checkNotFreed(u, o, semantics.DoubleFree)
		c.share(touch{p: o.Start(), whole: true, mode: semantics.Frees})
		c.effects.frees = append(c.effects.frees, o)
	}
}

// Load returns the number at p, which has 8, 16, 32 or 64 bits. Like the other accesses, it
// faults as C's would, and sees what the call has stored.
func (c *Call) Load(p Pointer, width uint8) *term.Term {
	v, address := c.resolve(p)
	size := c.sizeOf(width)
	if c.log != nil {
		c.log.Read(address, size)
	}
	return c.given.add(c.m.mmu.Term(c.load(c.useOf(p, semantics.Reads), v, size), width))
}

// LoadPointer returns the pointer at p.
func (c *Call) LoadPointer(p Pointer) (loaded Pointer) {
	v, address := c.resolve(p)
	if c.log != nil {
		loaded.logged = c.log.LoadPointer(address)
	}
	loaded.base = c.load(c.useOf(p, semantics.Reads), v, uint64(c.m.pointerWidth()/8))
	return loaded
}

// Store writes a number of 8, 16, 32 or 64 bits at p. If the offset of p is symbolic, each of its
// values gets a path.
func (c *Call) Store(p Pointer, t *term.Term) {
	v, address := c.resolve(p)
	size := c.sizeOf(c.own(t).Width())
	if c.log != nil {
		c.log.Write(address, appendLittleEndian(nil, c.m.eval(c.s, t), size))
	}
	c.store(c.useOf(p, semantics.Writes), v, size, memory.FromTerm(t))
}

// StorePointer writes the pointer value at p.
func (c *Call) StorePointer(p, value Pointer) {
	to, address := c.resolve(p)
	v, stored := c.resolve(value)
	if c.log != nil {
		c.log.StorePointer(address, stored)
	}
	c.store(c.useOf(p, semantics.Writes), to, uint64(c.m.pointerWidth()/8), v)
}

// resolve returns the value of p and, for the log, its address.
func (c *Call) resolve(p Pointer) (memory.Value, playback.Address) {
	if p.offset == nil {
		c.proceed()
		return p.base, p.logged
	}
	width, offset := c.m.pointerWidth(), c.own(p.offset)
	if c.log != nil {
		p.logged = p.logged.Plus(int64(c.m.eval(c.s, offset)))
	}
	return c.m.mmu.Binary(term.OpAdd, p.base, c.m.mmu.Resize(memory.FromTerm(offset), 64, width), width), p.logged
}

func (c *Call) useOf(p Pointer, mode semantics.Mode) use {
	if p.operand == 0 {
		return use{semantics.Subject{Node: c.node, Operand: WholeNode}, mode}
	}
	return c.use(p.operand-1, mode)
}

// checked returns p with its object, in the runs in which an access does not fault.
func (c *Call) checked(u use, p memory.Value, size uint64) memory.Value {
	p, ok := c.m.based(c.s, u, p)
	c.require(ok && c.m.check(c.s, term.Bool(true), u, p, memory.Number(size)))
	c.checkNotFreed(u, p.Object(), semantics.UseOfFreed)
	c.share(touch{p: p, size: memory.Number(size), mode: u.mode})
	return p
}

// checkNotFreed faults if the call itself has freed o.
func (c *Call) checkNotFreed(u use, o *memory.Object, cause semantics.Cause) {
	if slices.ContainsFunc(c.effects.frees, o.Is) {
		fault := c.m.certain(cause)
		fault.Subject = u.Subject
		c.require(c.m.fault(c.s, fault, describeFault(fault, o)))
	}
}

// share tells the search of schedules that the order of this call matters to other threads.
func (c *Call) share(t touch) {
	if t.vague = true; c.s.threads != nil && c.s.threads.history != nil {
		c.require(c.m.recordAll(c.s, t))
	}
}

// fixed forks on the offset of a checked pointer.
func (c *Call) fixed(p memory.Value) memory.Value {
	offset, ok := c.m.split(c.s, p.Offset(), c.m.pointerWidth())
	c.require(ok)
	return memory.Pointer(p.Object(), memory.Number(offset))
}

func (c *Call) load(u use, p memory.Value, size uint64) memory.Value {
	if p = c.checked(u, p, size); c.effects.latest[p.Object().ID()] != nil {
		return c.effects.read(c.m, c.s, c.fixed(p), size)
	}
	v, ok := c.m.read(c.s, p, size)
	c.require(ok)
	return v
}

func (c *Call) store(u use, p memory.Value, size uint64, v memory.Value) {
	c.effects.write(pendingWrite{to: c.fixed(c.checked(u, p, size)), size: size, value: v})
}

// pendingEffects wait for a call to return, since a state that it forks makes the call again.
type pendingEffects struct {
	writes []*pendingWrite
	latest map[uint64]map[uint64]*pendingWrite // by object and offset, for each byte
	frees  []*memory.Object
}

// pendingWrite has either bytes or a value.
type pendingWrite struct {
	to    memory.Value
	size  uint64
	bytes []byte
	value memory.Value
}

func (e *pendingEffects) write(w pendingWrite) {
	if e.latest == nil {
		e.latest = map[uint64]map[uint64]*pendingWrite{}
	}
	id := w.to.Object().ID()
	if e.latest[id] == nil {
		e.latest[id] = map[uint64]*pendingWrite{}
	}
	for i := range w.size {
		e.latest[id][w.to.Bits()+i] = &w
	}
	e.writes = append(e.writes, &w)
}

// read returns what a plain pointer will lead to once the writes have been made.
func (e *pendingEffects) read(m *machine, s *State, p memory.Value, size uint64) memory.Value {
	o, start, latest := p.Object(), p.Bits(), e.latest[p.Object().ID()]
	first, isUniform := latest[start], true
	for i := range size {
		isUniform = isUniform && latest[start+i] == first
	}
	switch {
	case isUniform && first == nil:
		return m.mmu.Read(&s.heap, o, start, size)
	case isUniform && first.bytes == nil && first.size == size:
		return first.value
	}
	var whole *term.Term
	for at := start; at < start+size; at++ {
		var b *term.Term
		switch w := latest[at]; {
		case w == nil:
			b = m.mmu.Term(m.mmu.Read(&s.heap, o, at, 1), 8)
		case w.bytes != nil:
			b = term.Const(8, uint64(w.bytes[at-w.to.Bits()]))
		default:
			b = term.Extract(m.mmu.Term(w.value, uint8(8*w.size)), uint8(8*(at-w.to.Bits())), 8)
		}
		if whole != nil {
			b = term.Concat(b, whole)
		}
		whole = b
	}
	return memory.FromTerm(whole)
}

func (e *pendingEffects) apply(m *machine, s *State) {
	for _, w := range e.writes {
		if w.bytes != nil {
			m.mmu.WriteBytes(w.to.Object(), w.to.Bits(), w.bytes)
		} else if w.size > 0 {
			m.mmu.Write(w.to.Object(), w.to.Bits(), w.size, w.value)
		}
		m.changed(s, Access{Writes, w.to.Object(), w.to.Bits(), w.size})
	}
	for _, o := range e.frees {
		m.mmu.Free(o)
		m.changed(s, Access{Kind: Frees, Object: o})
	}
}
