// Package pointsto finds where the pointers of a program may point, which
// functions its indirect calls may enter, and what each call may modify and read.
//
// The analysis is that of Andersen, "Program Analysis and Specialization for the C
// Programming Language" (1994): flow-insensitive, with inclusion between sets. An
// abstract [Object] is an allocation site, and a pointer is an object with an
// offset that is exact, bounded below, or unknown. So fields are told apart
// without trusting any type: a loop that runs from one field into the next is
// seen to write both. Since registers have no types either, a pointer is followed
// through every integer operation and through copies of any width.
//
// Library models, allocation wrappers and small functions are analysed once for
// each call of them. Two calls of xmalloc therefore make two objects, and a call
// of memcpy modifies only its own destination.
//
// A [Result] is an [icfg.Resolver], and so sharpens a graph:
//
//	result, err := pointsto.Analyze(ctx, program)
//	...
//	graph := icfg.NewGraph(program, result)
//
// Where everything comes to point to everything, the largest sets are merged, so
// that time stays close to linear. Effects that suffer from this are
// [Effects.Coarse], and [Result.Estimate] gives a sharper guess at them.
//
// Results hold for runs with no fault. An address that the program rebuilds
// without any flow of data, by printing and parsing it for instance, is not
// followed. All arithmetic is: an offset that was computed from an address may take
// a pointer to that address's object. A number that is written over part of a pointer may move
// it anywhere in its object. Only where that is a short or an int, stored at an unknown
// offset in a struct, are C's rules of aliasing trusted to keep it from a pointer.
package pointsto
