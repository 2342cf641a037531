package memory

import (
	"fmt"

	"github.com/lutra/lutra/icfg"
)

// Object is a variable, a literal, an allocation or a function. It is immutable;
// what it holds, and whether it is live, is a matter for each [Heap].
type Object struct {
	self ref
	id   uint64
	size Value
	site *icfg.Site
	rare *rarities
	tag  uint64
	// born is its contents in the heap that [MMU.New] made it in, for as long as that heap is
	// their owner. No other heap can see the object until then, and nothing changes them after.
	born contents
	// Its neighbours in Heap.young.
	older, newer *Object
}

// rarities are what a stack variable does not have.
type rarities struct {
	calls    []*icfg.Node
	function *icfg.Function
	address  uint64 // of a static object or a function
	initial  func() *contents
	madeUp   *madeUp
}

// NewObject returns an object that a run allocates. Its size is a number of the
// pointers' width. calls are some of the enclosing calls, innermost first.
func NewObject(id uint64, site *icfg.Site, size Value, calls []*icfg.Node) *Object {
	o := new(Object).init(id, site, size)
	if calls != nil {
		o.rare = &rarities{calls: calls}
	}
	return o
}

func (o *Object) init(id uint64, site *icfg.Site, size Value) *Object {
	*o = Object{self: ref{object: o}, id: id, size: size, site: site, born: contents{owner: nobody}}
	return o
}

// ID returns the name that tells o from every other object.
func (o *Object) ID() uint64 { return o.id }

// Tag returns what [MMU.New] was given, and otherwise zero.
func (o *Object) Tag() uint64 { return o.tag }

// Is reports whether o and p are one object, or both nil. An object that is
// allocated again by another run of the same code is the same object.
func (o *Object) Is(p *Object) bool { return o == p || o != nil && p != nil && o.id == p.id }

// Start returns the pointer to the first byte of o.
func (o *Object) Start() Value { return Value{ref: &o.self} }

// Size returns the number of bytes in o, which may be symbolic.
func (o *Object) Size() Value { return o.size }

// Site returns where o was allocated. It is nil for a function, for what the
// engine provides (an argument, a file's name), and for a made-up object.
func (o *Object) Site() *icfg.Site { return o.site }

// Calls returns what NewObject was given. The caller must not change it.
func (o *Object) Calls() []*icfg.Node {
	if o.rare == nil {
		return nil
	}
	return o.rare.calls
}

// Function returns the function that o stands for, or nil.
func (o *Object) Function() *icfg.Function {
	if o.rare == nil {
		return nil
	}
	return o.rare.function
}

// IsMadeUp reports whether o is what an unknown pointer was supposed to point to.
func (o *Object) IsMadeUp() bool { return o.rare != nil && o.rare.madeUp != nil }

// Storage returns how long o lives. A made-up object may be freed.
func (o *Object) Storage() icfg.Storage {
	switch {
	case o.site != nil:
		return o.site.Storage
	case o.IsMadeUp():
		return icfg.Heap
	}
	return icfg.Static
}

// ReadOnly reports whether writing to o is a fault.
func (o *Object) ReadOnly() bool { return o.site != nil && o.site.ReadOnly || o.Function() != nil }

// Holds reports whether o's size is plain and covers size bytes at offset.
func (o *Object) Holds(offset, size uint64) bool {
	return o.size.IsPlain() && size <= o.size.bits && offset <= o.size.bits-size
}

// mayBeEmpty reports whether o may take no room, and so share its address. An allocator
// gives each block an address of its own, and so does a linker each function.
func (o *Object) mayBeEmpty() bool {
	return o.site != nil && o.site.Storage != icfg.Heap && !o.Holds(0, 1)
}

// isLinkerSymbol reports whether o has neither a definition nor a size, as _end has. It
// may then name any address.
func (o *Object) isLinkerSymbol() bool { return o.site != nil && o.site.Undefined && o.site.Size == 0 }

// alignment returns a power of two that divides o's address in every real run.
func (o *Object) alignment(pointerSize uint64) uint64 {
	switch {
	case o.Storage() == icfg.Heap && o.site != nil:
		return max(uint64(o.site.Align), 2*pointerSize)
	case o.site != nil && o.site.Align > 0:
		return uint64(o.site.Align)
	}
	return 1
}

func (o *Object) String() string {
	switch {
	case o.Function() != nil:
		return o.Function().Name
	case o.IsMadeUp():
		return o.rare.madeUp.path()
	case o.site != nil && o.site.Name != "":
		return o.site.Name
	}
	return fmt.Sprintf("object%04x", o.id&0xffff)
}
