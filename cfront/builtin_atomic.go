package cfront

import (
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// gcc's __sync_ and __atomic_ builtins. They are reads and writes that are marked as atomic,
// whatever order is asked for, so a fence does nothing.

// markIndivisible marks the nodes, from start on, that follow the first atomic one.
func (f *builder) markIndivisible(start int) {
	begun := false
	for _, n := range f.nodes[start:] {
		n.Indivisible, begun = begun, begun || n.Atomic
	}
}

func (table builtinTable) addAtomic() {
	fence := func(f *builder, use builtinUse) value {
		f.operands(use, 0)
		return value{t: f.void}
	}
	table["__sync_synchronize"], table["__atomic_thread_fence"], table["__atomic_signal_fence"] = fence, fence, fence
	table["__atomic_always_lock_free"], table["__atomic_is_lock_free"] = (*builder).isLockFree, (*builder).isLockFree
	table.addAtomicValues()
	table.addAtomicObjects()
	for name, o := range map[string]operator{"add": add, "sub": subtract, "and": bitAnd, "or": bitOr, "xor": bitXor, "nand": bitAnd} {
		givesOld, givesNew := fetchBuiltin(o, name == "nand", true), fetchBuiltin(o, name == "nand", false)
		table["__sync_fetch_and_"+name], table["__atomic_fetch_"+name] = givesOld, givesOld
		table["__sync_"+name+"_and_fetch"], table["__atomic_"+name+"_fetch"] = givesNew, givesNew
	}
}

// addAtomicValues adds those that take and give integers or pointers.
func (table builtinTable) addAtomicValues() {
	exchange := onScalar(2, func(f *builder, place value, v []value) value { return f.exchange(place, v[0]) })
	table["__atomic_exchange_n"], table["__sync_lock_test_and_set"] = exchange, exchange
	table["__atomic_load_n"] = onScalar(1, func(f *builder, place value, _ []value) value { return f.copyOf(f.load(place)) })
	table["__atomic_store_n"] = onScalar(2, func(f *builder, place value, v []value) value { return f.assignVoid(place, v[0]) })
	table["__sync_lock_release"] = onScalar(1, func(f *builder, place value, _ []value) value {
		return f.assignVoid(place, integerValue(f.int, 0))
	})
	table["__sync_val_compare_and_swap"] = onScalar(3, func(f *builder, place value, v []value) value {
		old := f.copyOf(f.load(place))
		f.swapIfEqual(place, old, v[0], v[1])
		return old
	})
	table["__sync_bool_compare_and_swap"] = onScalar(3, func(f *builder, place value, v []value) value {
		return f.swapIfEqual(place, f.copyOf(f.load(place)), v[0], v[1])
	})
	table["__atomic_compare_exchange_n"] = onScalar(3, func(f *builder, place value, v []value) value {
		return f.compareExchange(place, f.pointee(v[0], place.t), v[1])
	})
	// These two act on one byte, whatever the pointer's type.
	table["__atomic_clear"] = onPlace(1, func(f *builder, place value, _ []value) value {
		return f.assignVoid(place.part(f.sized(1, false), 0), integerValue(f.int, 0))
	})
	table["__atomic_test_and_set"] = onPlace(1, func(f *builder, place value, _ []value) value {
		return f.convert(f.exchange(place.part(f.sized(1, false), 0), integerValue(f.int, 1)), f.boolean)
	})
}

// addAtomicObjects adds those that take pointers to objects of any type, whose
// bytes they move and compare.
func (table builtinTable) addAtomicObjects() {
	table["__atomic_load"] = onBytes(2, func(f *builder, place value, v []value) value {
		return f.assignVoid(f.pointee(v[0], place.t), f.load(place))
	})
	table["__atomic_store"] = onBytes(2, func(f *builder, place value, v []value) value {
		return f.assignVoid(place, f.load(f.pointee(v[0], place.t)))
	})
	table["__atomic_exchange"] = onBytes(3, func(f *builder, place value, v []value) value {
		return f.assignVoid(f.pointee(v[1], place.t), f.exchange(place, f.load(f.pointee(v[0], place.t))))
	})
	table["__atomic_compare_exchange"] = onBytes(3, func(f *builder, place value, v []value) value {
		return f.compareExchange(place, f.pointee(v[0], place.t), f.load(f.pointee(v[1], place.t)))
	})
}

type placeLowering func(f *builder, place value, rest []value) value

// onPlace lowers a builtin whose first argument points to what it works on.
func onPlace(arguments int, lower placeLowering) builtinLowering {
	return func(f *builder, use builtinUse) value {
		v := f.operands(use, arguments)
		place := f.dereference(v[0])
		place.qualifiers |= syntax.Atomic
		defer f.markIndivisible(len(f.nodes))
		return lower(f, place, v[1:])
	}
}

func onScalar(arguments int, lower placeLowering) builtinLowering {
	return onPlace(arguments, func(f *builder, place value, rest []value) value {
		if !place.t.isInteger() && place.t.kind != pointerType {
			f.fail("an atomic builtin cannot work on %s", place.t)
		}
		return lower(f, place, rest)
	})
}

// onBytes sees the place as an integer of its size, if there is one.
func onBytes(arguments int, lower placeLowering) builtinLowering {
	return onPlace(arguments, func(f *builder, place value, rest []value) value {
		if place.t.incomplete || place.t.size == 0 {
			f.fail("an atomic builtin cannot work on %s", place.t)
		}
		t := f.sized(place.t.size, false)
		if t.size != place.t.size {
			t = &ctype{kind: structType, size: place.t.size, align: place.t.align}
		}
		return lower(f, place.part(t, 0), rest)
	})
}

// pointee returns the place of type t that a pointer leads to, whatever its own type.
func (f *builder) pointee(pointer value, t *ctype) value {
	return f.dereference(f.convert(pointer, f.qualifiedPointer(t, pointer.t.qualifiers)))
}

func (f *builder) assignVoid(place, v value) value {
	f.store(place, f.convert(v, place.t))
	return value{t: f.void}
}

func (f *builder) exchange(place, v value) (old value) {
	old = f.copyOf(f.load(place))
	f.store(place, f.convert(v, place.t))
	return old
}

// swapIfEqual writes the place, which holds old, either way, as x86 does, and so has no branch.
func (f *builder) swapIfEqual(place, old, expected, desired value) (swapped value) {
	expected, desired = f.convert(expected, place.t), f.convert(desired, place.t)
	if place.t.fitsRegister() {
		same := f.compare(equal, old, expected)
		f.store(place, value{t: place.t, op: f.choose(same.op, desired.op, old.op)})
		return f.convert(same, f.boolean)
	}
	order := f.callRuntime("memcmp", 32, f.address(old), f.address(expected), f.word(place.t.size))
	f.store(place, objectAt(place.t, f.choose(order, f.address(old), f.address(desired))))
	return f.convert(f.compare(equal, value{t: f.int, op: order}, integerValue(f.int, 0)), f.boolean)
}

// compareExchange writes expected before the place, since the swap may hand it to another thread.
func (f *builder) compareExchange(place, expected, desired value) value {
	wanted, desired := f.copyOf(f.load(expected)), f.copyOf(desired)
	old := f.copyOf(f.load(place))
	f.store(expected, old)
	return f.swapIfEqual(place, old, wanted, desired)
}

// fetchBuiltin lowers "fetch_add", "add_fetch" and their kin.
func fetchBuiltin(o operator, negated, givesOld bool) builtinLowering {
	return onScalar(2, func(f *builder, place value, v []value) value {
		old := f.copyOf(f.load(place))
		// A pointer is changed by bytes, not by elements.
		bits := f.sized(place.t.size, false)
		result := f.binary(o, f.convert(old, bits), f.convert(f.convert(v[0], place.t), bits))
		if negated {
			result = f.complement(result)
		}
		result = f.store(place, f.convert(result, place.t))
		if givesOld {
			return old
		}
		return result
	})
}

func (f *builder) isLockFree(use builtinUse) value {
	const mostBytes = 8
	size := f.convert(f.operands(use, 2)[0], f.size).op
	n := size.Value
	if isFree := n > 0 && n <= mostBytes && n&(n-1) == 0; size.Kind == icfg.Constant && (isFree || use.name == "__atomic_always_lock_free") {
		return integerValue(f.boolean, oneIf(isFree))
	}
	return f.unsupported(use.name+" of this size", f.boolean)
}
