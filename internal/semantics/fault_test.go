package semantics

import (
	"math/big"
	"slices"
	"testing"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

func node(kind icfg.Kind, args ...icfg.Operand) *icfg.Node {
	f := &icfg.Function{Regs: []icfg.Register{{Width: 32}, {Width: 64, Name: "p"}}}
	return &icfg.Node{Kind: kind, Func: f, Args: args}
}

func register(width uint8) icfg.Operand {
	return icfg.Operand{Kind: icfg.InRegister, Width: width, Reg: 1}
}

func constant(width uint8, value uint64) icfg.Operand {
	return icfg.Operand{Width: width, Value: value}
}

func causesOf(all Obligations) (causes []Cause) {
	for _, o := range all {
		causes = append(causes, o.Cause)
	}
	return causes
}

// exactCauses works out the faults of an operation in unbounded integers.
func exactCauses(op term.Op, width uint8, x, y uint64) []Cause {
	a, b := big.NewInt(term.Signed(width, x)), big.NewInt(term.Signed(width, y))
	fits := func(n *big.Int) bool {
		return n.IsInt64() && term.Signed(width, uint64(n.Int64())&term.Mask(width)) == n.Int64()
	}
	result := new(big.Int)
	switch op {
	case term.OpShl, term.OpLShr, term.OpAShr:
		if b.Sign() < 0 || b.Int64() >= int64(width) {
			return []Cause{ShiftCount}
		}
	case term.OpUDiv, term.OpURem, term.OpSDiv, term.OpSRem:
		if y == 0 {
			return []Cause{DivisionByZero}
		}
		if (op == term.OpSDiv || op == term.OpSRem) && !fits(new(big.Int).Quo(a, b)) {
			return []Cause{DivisionOverflow}
		}
	case term.OpAdd:
		result.Add(a, b)
	case term.OpSub:
		result.Sub(a, b)
	case term.OpMul:
		result.Mul(a, b)
	case term.OpNeg:
		result.Neg(a)
	}
	if !fits(result) {
		return []Cause{ResultOverflow}
	}
	return nil
}

func TestArithmeticFaultsAgreeWithExactArithmetic(t *testing.T) {
	ops := []term.Op{
		term.OpAdd, term.OpSub, term.OpMul, term.OpNeg, term.OpUDiv, term.OpSDiv, term.OpURem, term.OpSRem,
		term.OpShl, term.OpLShr, term.OpAShr,
	}
	for _, width := range []uint8{8, 16, 32, 64} {
		var edges []uint64
		for _, around := range []uint64{0, uint64(width), 1 << (width / 2), 1 << (width/2 - 1), 1 << (width - 2), 1 << (width - 1)} {
			for _, v := range []uint64{around - 1, around, around + 1} {
				edges = append(edges, v&term.Mask(width), -v&term.Mask(width))
			}
		}
		for _, op := range ops {
			n := node(icfg.Assign, register(width), register(width))
			n.Op, n.Signed = op, !IsDivision(op) && !IsShift(op)
			all := Faults(n, []Value{{Bits: term.Var(width, 0)}, {Bits: term.Var(width, 1)}})
			for _, x := range edges {
				for _, y := range edges {
					model := func(v *term.Term) uint64 { return [...]uint64{x, y}[v.Value()] }
					got := causesOf(slices.DeleteFunc(slices.Clone(all), func(o Obligation) bool { return term.Eval(o.Cond, model) == 0 }))
					want := exactCauses(op, width, x, y)
					if !slices.Equal(got, want) {
						t.Fatalf("%s of %#x and %#x at %d bits: got %v, want %v", op, x, y, width, got, want)
					}
					if IsSafe(op, width, y) && want != nil && !n.Signed {
						t.Fatalf("%s of %#x and %#x at %d bits is said to be safe", op, x, y, width)
					}
				}
			}
		}
	}
}

func TestMemoryFaults(t *testing.T) {
	word := func(v int64) *term.Term { return term.Const(64, uint64(v)) }
	number := func(v int64) Value { return Value{Bits: word(v)} }
	into := func(r Referent, offset int64) Value {
		r.Offset, r.Size = word(offset), word(8)
		return Value{Referents: []Referent{r}}
	}
	heap, dead := Referent{Storage: icfg.Heap}, term.Bool(true)
	load, free := node(icfg.Load, register(64)), node(icfg.Free, register(64))
	member := node(icfg.Load, register(64))
	member.Offset = 6
	store, call := node(icfg.Store, register(64), constant(16, 0)), node(icfg.Call, register(64))
	copying := node(icfg.Copy, register(64), register(64), register(64))
	for name, c := range map[string]struct {
		node     *icfg.Node
		operands []Value
		want     []Cause
	}{
		"the last word":        {load, []Value{into(heap, 4)}, nil},
		"across the end":       {load, []Value{into(heap, 5)}, []Cause{ReadOutside}},
		"before the start":     {load, []Value{into(heap, -1)}, []Cause{ReadOutside}},
		"by its displacement":  {member, []Value{into(heap, 0)}, []Cause{ReadOutside}},
		"null":                 {load, []Value{number(0)}, []Cause{NullPointer}},
		"a member of null":     {load, []Value{number(NullPage - 1)}, []Cause{NullPointer}},
		"just below null":      {load, []Value{number(1 - NullPage)}, []Cause{NullPointer}},
		"past the null page":   {load, []Value{number(NullPage)}, []Cause{NoObject}},
		"freed":                {load, []Value{into(Referent{Storage: icfg.Heap, Dead: dead}, 0)}, []Cause{UseOfFreed}},
		"out of scope":         {load, []Value{into(Referent{Storage: icfg.Stack, Dead: dead}, 0)}, []Cause{UseOutOfScope}},
		"a literal":            {store, []Value{into(Referent{ReadOnly: true}, 6), {}}, []Cause{WriteToReadOnly}},
		"past a literal":       {store, []Value{into(Referent{ReadOnly: true}, 7), {}}, []Cause{WriteToReadOnly, WriteOutside}},
		"an empty copy":        {copying, []Value{number(0), number(0), number(0)}, nil},
		"a copy from null":     {copying, []Value{into(heap, 1), number(0), number(8)}, []Cause{NullPointer, WriteOutside}},
		"a negative length":    {copying, []Value{into(heap, 1), into(heap, 1), number(-1)}, []Cause{ReadOutside, WriteOutside}},
		"free of null":         {free, []Value{number(0)}, nil},
		"free of null plus 8":  {free, []Value{number(8)}, []Cause{FreeOfNoObject}},
		"free of the middle":   {free, []Value{into(heap, 1)}, []Cause{FreeOfInterior}},
		"free of a variable":   {free, []Value{into(Referent{Storage: icfg.Stack}, 0)}, []Cause{FreeOfNonHeap}},
		"a second free":        {free, []Value{into(Referent{Storage: icfg.Heap, Dead: dead}, 0)}, []Cause{DoubleFree}},
		"a call of a function": {call, []Value{into(Referent{Code: true}, 0)}, nil},
		"a call of data":       {call, []Value{into(heap, 0)}, []Cause{CallOfData}},
		"an unknown object": {
			load, []Value{{Bits: word(0), Unlisted: term.Bool(true)}}, []Cause{ReadOfCode, UseOutOfScope, UseOfFreed, ReadOutside},
		},
		"an uninitialised pointer": {free, []Value{{Bits: word(0), Undefined: term.Bool(true)}}, []Cause{UninitialisedUse}},
	} {
		if got := causesOf(Faults(c.node, c.operands)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestMayFault(t *testing.T) {
	assign := func(op term.Op, right icfg.Operand) *icfg.Node {
		n := node(icfg.Assign, register(32), right)
		n.Op = op
		return n
	}
	inTable := func(offset uint64) *icfg.Node {
		return node(icfg.Load, icfg.Operand{Kind: icfg.SiteAddress, Width: 64, Site: &icfg.Site{Size: 8}, Value: offset})
	}
	for _, c := range []struct {
		node *icfg.Node
		want bool
	}{
		{assign(term.OpAdd, register(32)), false},
		{assign(term.OpSDiv, register(32)), true},
		{assign(term.OpSDiv, constant(32, 2)), false},
		{assign(term.OpSDiv, constant(32, term.Mask(32))), true},
		{assign(term.OpUDiv, constant(32, term.Mask(32))), false},
		{assign(term.OpShl, constant(8, 31)), false},
		{assign(term.OpShl, constant(8, 32)), true},
		{inTable(4), false},
		{inTable(5), true},
		{node(icfg.Load, register(64)), true},
		{node(icfg.Move, register(64)), false},
	} {
		if got := MayFault(c.node); got != c.want {
			t.Errorf("%s %v %v: got %t", c.node.Op, c.node.Kind, c.node.Args, got)
		}
	}
	if move := node(icfg.Move, register(64)); !MayFault(move, Uninitialised) || MayFault(move, NullDereference) {
		t.Error("reading a variable can fault by its being uninitialised, and in no other way")
	}
}
