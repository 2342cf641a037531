package cfront

import "strings"

// atomicBuiltin returns how to lower one of gcc's __sync_ and __atomic_
// builtins, or nil. With a single thread they are plain reads and writes.
func atomicBuiltin(name string) builtinLowering {
	operation, ok := strings.CutPrefix(name, "__sync_")
	if !ok {
		if operation, ok = strings.CutPrefix(name, "__atomic_"); !ok {
			return nil
		}
	}
	switch operation {
	case "synchronize", "thread_fence", "signal_fence":
		return func(f *builder, use builtinUse) value {
			f.operands(use, 0)
			return value{t: f.void}
		}
	case "load_n":
		return onPlace(1, func(f *builder, place value, _ []value) value { return f.copyOf(f.load(place)) })
	case "store_n":
		return onPlace(2, func(f *builder, place value, v []value) value {
			return f.convert(f.store(place, f.convert(v[0], place.t)), f.void)
		})
	case "lock_release", "clear":
		return onPlace(1, func(f *builder, place value, _ []value) value {
			return f.convert(f.store(place, f.convert(integerValue(f.int, 0), place.t)), f.void)
		})
	case "exchange_n", "lock_test_and_set":
		return onPlace(2, func(f *builder, place value, v []value) value {
			old := f.copyOf(f.load(place))
			f.store(place, f.convert(v[0], place.t))
			return old
		})
	case "val_compare_and_swap", "bool_compare_and_swap":
		return onPlace(3, func(f *builder, place value, v []value) value {
			old, swapped := f.compareAndSwap(place, v[0], v[1])
			if operation[0] == 'v' {
				return old
			}
			return swapped
		})
	case "compare_exchange_n":
		return onPlace(3, func(f *builder, place value, v []value) value {
			expected := f.dereference(v[0])
			old, swapped := f.compareAndSwap(place, f.load(expected), v[1])
			f.store(expected, f.convert(old, expected.t))
			return swapped
		})
	}
	return fetchBuiltin(operation)
}

// onPlace lowers a builtin whose first argument points to what it works on.
func onPlace(arguments int, lower func(f *builder, place value, rest []value) value) builtinLowering {
	return func(f *builder, use builtinUse) value {
		v := f.operands(use, arguments)
		place := f.dereference(v[0])
		if !place.t.fitsRegister() {
			return f.unsupported(use.name+" on a wide value", f.int)
		}
		return lower(f, place, v[1:])
	}
}

func (f *builder) compareAndSwap(place, expected, desired value) (old, swapped value) {
	old = f.load(place)
	same := f.compare(equal, old, f.convert(expected, place.t))
	f.store(place, value{t: place.t, op: f.choose(same.op, f.convert(desired, place.t).op, old.op)})
	return old, f.convert(same, f.boolean)
}

// fetchBuiltin handles "fetch_and_add", "add_and_fetch", "fetch_add", "add_fetch" and their kin.
func fetchBuiltin(operation string) builtinLowering {
	words := strings.Split(operation, "_")
	name, givesOld := words[0], words[0] == "fetch"
	if givesOld {
		name = words[len(words)-1]
	}
	o, known := map[string]operator{"add": add, "sub": subtract, "and": bitAnd, "or": bitOr, "xor": bitXor, "nand": bitAnd}[name]
	if !known || !strings.Contains(operation, "fetch") {
		return nil
	}
	return onPlace(2, func(f *builder, place value, v []value) value {
		old := f.load(place)
		// A pointer is changed by bytes, not by elements.
		bits := f.sized(place.t.size, false)
		result := f.binary(o, f.convert(old, bits), f.convert(v[0], bits))
		if name == "nand" {
			result = f.complement(result)
		}
		if result = f.store(place, f.convert(result, place.t)); givesOld {
			return old
		}
		return result
	})
}
