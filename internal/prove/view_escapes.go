package prove

// This file finds where views.go loses sight of a pointer: in unseen code, in memory that is read as
// another type, and in a block that is carved out of another object.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

func isVoidPointer(t *icfg.Type) bool {
	return t != nil && t.Kind == icfg.Pointer && t.Elem.Kind == icfg.Opaque
}

// isHandle reports whether unseen code that gets an operand as a type can do no more than read
// through it, or hand it back. The address of a member is no handle: it is given to be written.
func (v *views) isHandle(n *icfg.Node, operand int, as *icfg.Type) bool {
	return as != nil && as.Const || isPointerToOtherRecord(as) || (as == nil || isVoidPointer(as)) && v.isIn(v.pointeeOf(n, operand))
}

// passToUnseen takes an untyped pointer that comes with a number for a buffer and its size.
func (v *views) passToUnseen(call *icfg.Node, operand int) {
	if call.Signature == nil || operand > len(call.Signature.Params) {
		v.isLost = true
		return
	}
	parameters := call.Signature.Params
	as := parameters[operand-1]
	isBuffer := isVoidPointer(as) && !as.Const && slices.ContainsFunc(parameters, func(t *icfg.Type) bool { return classOfType(t) == 0 })
	v.isLost = v.isLost || isBuffer || !v.isHandle(call, operand, as)
}

// isReadOutside reports whether the library, as in readv, or unseen code may write through what a Store stores.
func (v *views) isReadOutside(store *icfg.Node) bool {
	holder := v.pointeeOf(store, 0) // an initialiser names no member
	if store.Member != nil {
		holder = store.Member.Record
	}
	if slices.ContainsFunc(v.types().recordsIn(holder), (*record).isInLibrary) {
		return store.Type == nil || !store.Type.Const
	}
	if _, isPrivate := v.storesTo(placeOf(store)); isPrivate || v.unseen.IsClosed() {
		return false
	}
	return !v.isHandle(store, 1, store.Type)
}

// mayFetch reports whether a Load may give the pointer that a Store has put in memory.
func (v *views) mayFetch(load, store *icfg.Node) bool {
	if load.Func.Model || store.Func.Model || load.Type == nil || store.Type == nil || load.Type.Size != store.Type.Size {
		return false
	}
	// An address that is untyped may lead to a pointer to any scalar.
	isSlotOf := func(untyped, typed *icfg.Node) bool {
		return isVoidPointer(untyped.Type) && typed.Type.Kind == icfg.Pointer && isScalar(typed.Type.Elem) && (untyped.Member == nil || v.areOneMember(load, store))
	}
	isUntypedSlot := isSlotOf(load, store) || isSlotOf(store, load)
	return v.areInOneUnion(load, store) ||
		(isLikeUntyped(load.Type, store.Type) || isUntypedSlot) && v.types().mayAlias(v.types().accessOf(load), v.types().accessOf(store))
}

// viewsSlot reports whether an access to a pointer to void may be to the pointer to the record that
// another accesses, as in a container that is written once for all types.
func (v *views) viewsSlot(untyped, typed *icfg.Node) bool {
	if untyped.Func.Model || !isVoidPointer(untyped.Type) {
		return false
	}
	if v.types().accessOf(untyped).kind != plainScalar {
		return v.areOneMember(untyped, typed)
	}
	site := v.taint().variableAt(untyped, 0)
	return (site == nil || v.taint().exposed[positionOfVariable(site)]) && v.untypesSlots()
}

// areOneMember reports whether two accesses name the same place in structs of which one may stand for
// the other: the program casts between them, or one is laid out as the start of the other.
func (v *views) areOneMember(m, n *icfg.Node) bool {
	a, b := v.types().accessOf(m), v.types().accessOf(n)
	if a.kind != namedMember || b.kind != namedMember || a.position != b.position {
		return false
	}
	last := min(len(a.record.positions), len(b.record.positions)) - 1
	return a.record.positions[last] == b.record.positions[last] || v.types().arePunned(punned{record: a.record}, punned{record: b.record})
}

// findUntypedSlots reports whether the program's own code may have the address of a pointer to the record as a pointer to void.
func (v *views) findUntypedSlots() bool {
	return slices.ContainsFunc(v.graph.Program().Nodes, func(n *icfg.Node) bool {
		if (n.Kind == icfg.Load || n.Kind == icfg.Store) && n.Member == nil && v.isPointerTo(n.Type) {
			if at := v.pointeeOf(n, 0); at != nil && at.Kind == icfg.Opaque {
				return true
			}
		}
		if f := n.Callee(); f != nil && f.Model {
			return false
		}
		return slices.ContainsFunc(untypedOperands(n), func(i int) bool {
			return v.isPointerTo(v.pointeeOf(n, i)) || n.Kind == icfg.Assign && v.isPointerTo(v.selectedBy(n))
		})
	})
}

// areInOneUnion reports whether two accesses name members of a union, of which one is a pointer to no struct.
// The other is a pointer too, or a number that is stored.
func (v *views) areInOneUnion(load, store *icfg.Node) bool {
	isNamed := func(n *icfg.Node) bool { return n.Member != nil && n.Member.Record.Kind == icfg.Union }
	isToOther := func(n *icfg.Node) bool { return n.Type.Kind == icfg.Pointer && !isPointerToOtherRecord(n.Type) }
	return isNamed(load) && isNamed(store) && v.types().recordOf(load.Member.Record) == v.types().recordOf(store.Member.Record) &&
		load.Type.Kind == icfg.Pointer && (isToOther(load) || isToOther(store))
}

// castsSlots reports whether the address of a pointer to the record is used as that of another pointer.
func (v *views) castsSlots() bool {
	return slices.ContainsFunc(v.graph.Program().Casts, func(c icfg.PointerCast) bool {
		return v.isPointerTo(elementOf(c.From)) != v.isPointerTo(elementOf(c.To)) && elementOf(c.From).Kind == icfg.Pointer && elementOf(c.To).Kind == icfg.Pointer
	})
}

// isExposed reports whether bytes may be copied over the pointer that a Load reads.
func (v *views) isExposed(load *icfg.Node) bool {
	return slices.ContainsFunc(v.taint().positionsOf(load), func(at position) bool { return v.taint().exposed[at] })
}

// startsInPool reports whether an untyped pointer starts with the address of a variable that is made of no structs.
func (v *views) startsInPool() bool {
	return slices.ContainsFunc(v.graph.Program().Sites, func(site *icfg.Site) bool {
		return !site.Model && slices.ContainsFunc(site.Relocs, func(r icfg.Reloc) bool {
			t, _ := site.Type.ScalarAt(r.Offset)
			to := r.Value.Site
			return isVoidPointer(t) && to != nil && !to.ReadOnly && to.Type != nil && to.Type.Kind == icfg.Array && !isRecord(elementOf(to.Type))
		})
	})
}

// carvesOut reports whether n computes an address past another struct, or in its bytes, as an
// allocator with a header or an arena does. To go back from a member to its struct is not that.
func (v *views) carvesOut(n *icfg.Node) bool {
	holder := v.pointeeOf(n, 0)
	if n.Kind != icfg.Assign || n.Op != term.OpAdd || !isRecord(holder) || v.isIn(holder) {
		return false
	}
	by := n.Args[1]
	offset := term.Signed(by.Width, by.Value)
	selectsStruct := slices.ContainsFunc(holder.Fields, func(f icfg.Field) bool { return f.Offset == offset && isRecord(elementOf(f.Type)) })
	return by.Kind != icfg.Constant || offset >= 0 && !selectsStruct
}

// startsWithBytes reports whether a pointer to a struct is also one to an array of characters in it.
func startsWithBytes(t *icfg.Type) bool {
	return len(t.Fields) > 0 && t.Fields[0].Offset == 0 && t.Fields[0].Type.Kind == icfg.Array && elementOf(t.Fields[0].Type).Size == 1
}

// getsUntypedBlocks reports whether the library may store the address of a new block in a pointer to
// void, as posix_memalign does. No Store then leads to the other loads of that pointer.
func (v *views) getsUntypedBlocks() bool {
	return slices.ContainsFunc(v.graph.Program().Functions, func(f *icfg.Function) bool {
		c := semantics.ContractOf(f)
		return c != nil && c.Acquires == semantics.Memory && slices.ContainsFunc(f.Params, func(r icfg.Reg) bool {
			t := f.Regs[r].Type
			return t != nil && t.Kind == icfg.Pointer && isVoidPointer(t.Elem)
		})
	})
}
