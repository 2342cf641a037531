// Package friend lets a public type offer methods to Lutra's own packages alone, as C++ does with
// friend classes. That keeps them out of the exported API, which cannot change.
//
// The methods belong to an unexported type, and the public type embeds a [Part] that holds a value
// of it. An unexported alias keeps the field's name out of the API too:
//
//	type MMU struct{ friendPart }
//	type friendPart = friend.Part[friendMMU]
//
//	func (m friendMMU) Discard(h *Heap)
//
// Another package then calls friend.Of(mmu).Discard(h), which the compiler checks as any other
// call. Code outside Lutra cannot import this package, and so has no way to the value.
package friend

// Part holds what the type that embeds it offers to Lutra's own packages.
type Part[T any] struct{ value T }

// Offer returns a Part that holds value.
func Offer[T any](value T) Part[T] { return Part[T]{value} }

func (p *Part[T]) offered() T { return p.value }

// Of returns the value in the Part that owner embeds. The call is cheap, but is not inlined.
func Of[T any](owner interface{ offered() T }) T { return owner.offered() }
