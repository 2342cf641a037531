package term

import (
	"fmt"
	"math"
	"math/bits"
)

// A Term is an immutable expression of 1 to 64 bits. Terms may be shared
// between goroutines. Two that are built alike need not be one pointer:
// compare them with [Equal].
type Term struct {
	// A Term fills one cache line; it is the main allocation of a run.
	op    Op
	width uint8
	low   uint8 // an Extract's low bit
	zeros uint8 // how many low bits are always zero
	float bool  // some operation below works on floats
	size  uint16
	hash  uint64
	// The value always lies in the Interval from lo to hi. A variable keeps its
	// id in lo instead.
	lo, hi uint64
	a, b   *Term
	sole   *Term // the only variable below, or nil when there are several
	rest   *rest
}

// rest holds the operands that few terms have.
type rest struct {
	otherwise *Term
	table     *Table
}

// Op returns the term's operation.
func (t *Term) Op() Op { return t.op }

// Width returns the term's number of bits.
func (t *Term) Width() uint8 { return t.width }

// Value returns a constant's value, a variable's id or an Extract's low bit.
func (t *Term) Value() uint64 {
	if t.op.IsLeaf() {
		return t.lo
	}
	return uint64(t.low)
}

// IsConst reports whether t is a constant.
func (t *Term) IsConst() bool { return t.op == OpConst }

// NumArgs returns the number of operands. A Select has one, its index.
func (t *Term) NumArgs() int {
	switch {
	case t.a == nil:
		return 0
	case t.b == nil:
		return 1
	case t.op == OpIte:
		return 3
	}
	return 2
}

// Arg returns operand i.
func (t *Term) Arg(i int) *Term {
	switch i {
	case 0:
		return t.a
	case 1:
		return t.b
	}
	return t.rest.otherwise
}

// Table returns the table of a Select, and nil for any other term.
func (t *Term) Table() *Table {
	if t.op != OpSelect {
		return nil
	}
	return t.rest.table
}

// Hash returns a hash of the term's structure, the same in every run.
func (t *Term) Hash() uint64 { return t.hash }

// Size returns the number of operations in t, counting a shared one at each
// use, up to 65,535. A table of constants counts as one.
func (t *Term) Size() int { return int(t.size) }

// SoleVar returns the variable of t if it has exactly one, and otherwise nil.
func (t *Term) SoleVar() *Term { return t.sole }

// HasFloat reports whether any operation in t works on floats.
func (t *Term) HasFloat() bool { return t.float }

// Mask returns the largest value of a width.
func Mask(width uint8) uint64 { return math.MaxUint64 >> ((64 - width) & 63) }

// Signed reads the low width bits of v as a two's complement number.
func Signed(width uint8, v uint64) int64 {
	shift := (64 - width) & 63
	return int64(v<<shift) >> shift
}

func signBit(width uint8) uint64 { return 1 << ((width - 1) & 63) }

func mix(h, v uint64) uint64 {
	h = (bits.RotateLeft64(h, 23) ^ v) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

func seed(op Op, width, low uint8) uint64 {
	return (uint64(op)<<16 | uint64(width)<<8 | uint64(low)) * 0xd6e8feb86659fd93
}

func checkWidth(width uint8) {
	if width-1 >= 64 {
		panic(fmt.Sprintf("term: a width of %d bits", width))
	}
}

// smallConsts holds the values from -smallConstBias of the widths 8, 16, 32
// and 64, which therefore cost no allocation. It never changes.
var smallConsts = func() *[4][512]Term {
	var all [4][512]Term
	for i := range all {
		for j := range all[i] {
			all[i][j] = constant(8<<i, uint64(j)-smallConstBias)
		}
	}
	return &all
}()

const smallConstBias = 128

var truths = [2]Term{constant(1, 0), constant(1, 1)}

func constant(width uint8, v uint64) Term {
	v &= Mask(width)
	return Term{
		op: OpConst, width: width, zeros: min(width, uint8(bits.TrailingZeros64(v))), size: 1,
		hash: mix(seed(OpConst, width, 0), v), lo: v, hi: v,
	}
}

// Const returns the low width bits of v as a constant.
func Const(width uint8, v uint64) *Term {
	switch width {
	case 1:
		return &truths[v&1]
	case 8, 16, 32, 64:
		if i := (v + smallConstBias) & Mask(width); i < 512 {
			return &smallConsts[bits.TrailingZeros8(width)-3][i]
		}
	}
	checkWidth(width)
	t := constant(width, v)
	return &t
}

// Bool returns a truth value as a constant of one bit.
func Bool(b bool) *Term { return &truths[bit(b)] }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Var returns a variable. Variables with one id are the same variable, and
// must have one width wherever they meet.
func Var(width uint8, id uint64) *Term {
	checkWidth(width)
	t := &Term{op: OpVar, width: width, size: 1, hash: mix(seed(OpVar, width, 0), id), lo: id}
	t.sole = t
	return t
}

func (t *Term) is(v uint64) bool { return t.op == OpConst && t.lo == v }

// node builds an operation of one or two operands as it stands, unless its
// range shows it to be a constant.
func node(op Op, width, low uint8, a, b *Term) *Term {
	var second Interval
	if b != nil {
		second = b.Interval()
	}
	values := intervalOf(op, width, low, a.Interval(), second)
	if values.Lo == values.Hi {
		return Const(width, values.Lo)
	}
	zeros := zerosOf(op, width, low, a, b)
	if zeros >= width {
		return Const(width, 0)
	}
	return newNode(op, low, zeros, values, a, b)
}

// truthNode builds a comparison that its operands' ranges leave open.
func truthNode(op Op, a, b *Term) *Term { return newNode(op, 0, 0, Interval{0, 1, 1}, a, b) }

func newNode(op Op, low, zeros uint8, values Interval, a, b *Term) *Term {
	t := &Term{
		op: op, width: values.Width, low: low, zeros: zeros, float: op.IsFloat(), size: 1,
		hash: seed(op, values.Width, low), lo: values.Lo, hi: values.Hi, a: a, b: b,
	}
	t.sole = a.sole
	if a.op == OpConst && b != nil {
		t.sole = b.sole
	}
	t.absorb(a)
	if b != nil {
		t.absorb(b)
	}
	return t
}

// absorb adds an operand to the summaries that t keeps of what lies below it.
// t.sole must start as that of some operand that is not a constant.
func (t *Term) absorb(operand *Term) {
	t.hash = mix(t.hash, operand.hash)
	t.size = uint16(min(int(t.size)+int(operand.size), math.MaxUint16))
	t.float = t.float || operand.float
	if v := operand.sole; v != t.sole && operand.op != OpConst && (v == nil || t.sole == nil || v.hash != t.sole.hash || v.lo != t.sole.lo) {
		t.sole = nil
	}
}

func iteNode(c, a, b *Term) *Term {
	values := a.Interval().Union(b.Interval())
	both := &struct {
		Term
		more rest
	}{
		Term{
			op: OpIte, width: a.width, zeros: min(a.zeros, b.zeros), size: 1, hash: seed(OpIte, a.width, 0),
			lo: values.Lo, hi: values.Hi, a: c, b: a, sole: c.sole,
		},
		rest{otherwise: b},
	}
	t := &both.Term
	t.rest = &both.more
	t.absorb(c)
	t.absorb(a)
	t.absorb(b)
	return t
}
