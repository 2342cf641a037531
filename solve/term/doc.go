// Package term holds the expressions that symbolic values and path conditions
// are made of: bit-vectors of 1 to 64 bits over variables.
//
// Terms are immutable and are not interned, so any goroutine may build and
// share them, and the collector frees them. Constructors simplify as they
// build, and the result may have any shape with the right meaning: Binary of
// OpSub and a constant gives an OpAdd, and a comparison that the operands'
// ranges decide gives a constant. Operands of the wrong width are a mistake of
// the caller, and cause a panic.
//
// Each term carries a few facts that cost nothing to ask for: [Range], [Term.Interval],
// [TrailingZeros], its hash, and its variable if it has only one. [Eval],
// [Substitute], [Vars], [Equal] and [Walk] take time in proportion to the
// number of distinct parts, however often those are shared and however deep
// they lie.
package term
