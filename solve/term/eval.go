package term

import "math"

// Eval returns the value of t when each variable v has the low bits of value(v).
func Eval(t *Term, value func(v *Term) uint64) uint64 {
	fuel := treeFuel
	if v := evalTree(t, value, &fuel); fuel >= 0 {
		return v
	}
	fuel = math.MaxInt
	// Only the operands that decide the result are evaluated, so that a read of
	// a large table costs one element.
	results := map[*Term]uint64{}
	stack := append(make([]*Term, 0, 32), t)
	operand := func(t *Term) (uint64, bool) {
		if t.size <= 8 {
			return evalTree(t, value, &fuel), true
		}
		v, ok := results[t]
		if !ok {
			stack = append(stack, t)
		}
		return v, ok
	}
	for len(stack) > 0 {
		top := stack[len(stack)-1]
		v, ok := operand(top.a)
		if !ok {
			continue
		}
		if chosen := top.choose(v); chosen != nil {
			v, ok = operand(chosen)
		} else if top.b == nil {
			v = top.compute(v, 0)
		} else {
			var b uint64
			b, ok = operand(top.b)
			v = top.compute(v, b)
		}
		if ok {
			results[top] = v
			stack = stack[:len(stack)-1]
		}
	}
	return results[t]
}

// evalTree gives up, and leaves fuel negative, after that many operations.
func evalTree(t *Term, value func(v *Term) uint64, fuel *int) uint64 {
	switch t.op {
	case OpConst:
		return t.lo
	case OpVar:
		return value(t) & Mask(t.width)
	}
	*fuel--
	if *fuel < 0 {
		return 0
	}
	a := evalTree(t.a, value, fuel)
	if chosen := t.choose(a); chosen != nil {
		return evalTree(chosen, value, fuel)
	}
	if t.b == nil {
		return t.compute(a, 0)
	}
	return t.compute(a, evalTree(t.b, value, fuel))
}

// choose returns the child whose value t takes when its first operand is a, or
// nil if t computes its value.
func (t *Term) choose(a uint64) *Term {
	switch {
	case t.rest == nil:
	case t.op == OpIte && a != 0:
		return t.b
	case t.op == OpIte:
		return t.rest.otherwise
	case a < uint64(len(t.rest.table.elements)):
		return t.rest.table.elements[a]
	}
	return nil
}

func (t *Term) compute(a, b uint64) uint64 {
	switch t.op {
	case OpExtract:
		return a >> t.low & Mask(t.width)
	case OpConcat:
		return a<<t.b.width | b
	case OpSelect:
		if values := t.rest.table.values; a < uint64(len(values)) {
			return values[a]
		}
		return 0
	}
	return Apply(t.op, t.a.width, t.width, a, b)
}
