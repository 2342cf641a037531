// Package memory holds the values and the objects of a symbolic run.
//
// A pointer is an [Object] and an offset, so running off one object never lands
// in its neighbour. A pointer with several possible objects is a conditional
// pointer: a list of [Alternative] values under disjoint guards. Pointers keep
// their object through copies, unions and integers of their own width. An
// operation that needs the address itself gets a made-up one, and is reported by
// [MMU.TakeExposure], because a real run may lay objects out otherwise.
//
// A [Heap] is the contents of one state's objects. It is persistent: a fork
// copies nothing, and a write copies one page of 64 bytes. Anyone may read a
// Heap, and several goroutines may if it has not changed since it was forked.
// Changes go through an [MMU], which belongs to one goroutine and caches the pages
// of the heap that it is bound to.
//
// An access at a symbolic offset is a term over the elements that it may touch, by [MMU.ReadAt] and
// [MMU.WriteAt]. Where those are many, or a length is symbolic, [MMU.ReadArray] and its like take time
// that does not depend on the size of the object.
//
// This package checks nothing: the caller sees to it that an object is live and
// an access within its bounds.
package memory
