package icfg

// Expr is an expression of the source, with its macros expanded and without the
// parentheses around it. Execution does not depend on it.
type Expr struct {
	// Text is the expression on one line, such as "list->next" or "a[i + 1]".
	Text string
	// Line and Col are its first byte, and EndLine and EndCol its last, in the
	// file of its node. A token that comes from a macro, or from a macro's
	// argument, covers the whole invocation.
	Line, Col, EndLine, EndCol int32
}

// Covers reports whether a place lies within e. A nil e covers nothing.
func (e *Expr) Covers(line, col int32) bool {
	return e != nil && (line > e.Line || line == e.Line && col >= e.Col) &&
		(line < e.EndLine || line == e.EndLine && col <= e.EndCol)
}

// Source returns the expression that n.Args[i] comes from, or nil.
func (n *Node) Source(i int) *Expr {
	if i < len(n.Sources) {
		return n.Sources[i]
	}
	return nil
}

// InnerArray marks an Assign that uses an array within a larger object: a member
// of a struct or union, or a row. An index can leave such an array and stay in
// the object. A subscript that is a constant within the array has no such node.
type InnerArray struct {
	Use ArrayUse
	// Index says which of Node.Args is the index, of a Subscript or an
	// ElementAddress. It counts elements, and is as wide as a pointer.
	Index int
	// Length counts elements. It is UnknownLength for a flexible array member
	// and for a row of variable length.
	Length   int64
	ElemSize int64 // in bytes; 0 if it is known only at run time
	// Last marks an array that ends its struct. Programs allocate more than its
	// length, so an index past that is no fault in itself.
	Last bool
}

// UnknownLength is an InnerArray.Length that is not a constant.
const UnknownLength = -1

// ArrayUse says what a node does with an InnerArray.
type ArrayUse uint8

// The uses of an inner array.
const (
	// Subscript is a step towards reading or writing "s.a[i]". The index must be,
	// unsigned, below the length.
	Subscript ArrayUse = iota
	// ElementAddress is a step towards "&s.a[i]". The index may equal the length.
	// As with Decay, later uses of the pointer are not marked.
	ElementAddress
	// Decay gives a pointer into the array, as "p = s.a", "f(m[1])" and "&s.a[0]"
	// do. Later uses of the pointer are not marked.
	Decay
	// SubscriptBase gives the start of the array for one subscript alone. Only a
	// node whose Pointers is Text has this use.
	SubscriptBase
)
