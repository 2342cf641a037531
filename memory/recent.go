package memory

import "github.com/lutra/lutra/solve/term"

const recentBits = 10

// operation is an operation on numbers. Its symbolic operands are compared by
// address.
type operation struct {
	a, b               Value
	op                 term.Op
	width, resultWidth uint8
}

// recentResults remembers operations on symbolic numbers. The paths of a search
// repeat the same ones on the same inputs, and then share one term, which costs
// no memory and which the solver knows again by its address.
type recentResults [1 << recentBits]struct {
	operation
	result Value
}

func (v Value) hash() uint64 {
	if v.ref == nil {
		return v.bits
	}
	return v.ref.term.Hash()
}

// compute returns the result of an operation on numbers.
func (r *recentResults) compute(o operation) Value {
	const odd = 0x9e3779b97f4a7c15
	e := &r[((o.a.hash()+uint64(o.op))*odd+o.b.hash())*odd>>(64-recentBits)]
	if e.operation != o {
		if o.op.IsUnary() {
			e.result = FromTerm(term.Unary(o.op, o.resultWidth, o.a.Term(o.width)))
		} else {
			e.result = FromTerm(term.Binary(o.op, o.a.Term(o.width), o.b.Term(o.width)))
		}
		e.operation = o
	}
	return e.result
}
