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
	isUntypedSlot := load.Member == nil && isVoidPointer(load.Type) && store.Type.Kind == icfg.Pointer && isScalar(store.Type.Elem)
	return v.areInOneUnion(load, store) ||
		(isLikeUntyped(load.Type, store.Type) || isUntypedSlot) && v.types().mayAlias(v.types().accessOf(load), v.types().accessOf(store))
}

// areInOneUnion reports whether two accesses name pointers in a union, of which one is to no struct.
func (v *views) areInOneUnion(a, b *icfg.Node) bool {
	isNamed := func(n *icfg.Node) bool {
		return n.Member != nil && n.Member.Record.Kind == icfg.Union && n.Type.Kind == icfg.Pointer
	}
	return isNamed(a) && isNamed(b) && v.types().recordOf(a.Member.Record) == v.types().recordOf(b.Member.Record) &&
		(!isPointerToOtherRecord(a.Type) || !isPointerToOtherRecord(b.Type))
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

// overruns reports whether the address of a member, which n computes, starts a block that the library
// may write past its end, as in a memset of the rest of a struct.
func (v *views) overruns(n *icfg.Node, member *icfg.Type) bool {
	return slices.ContainsFunc(v.infoOf(n.Func).readersOf(n.Dst), func(call *icfg.Node) bool {
		c := semantics.ContractOf(call.Callee())
		for i := 1; c != nil && i < len(call.Args); i++ {
			p := c.Operand(call.Callee(), i)
			if !holds(call.Args[i], n.Dst) || !p.Use.Has(semantics.Write) || p.Size == 0 || p.Size >= len(call.Args) {
				continue
			}
			if size := call.Args[p.Size]; size.Kind == icfg.Constant && size.Value > uint64(member.Size) ||
				size.Kind != icfg.Constant && (member.Kind != icfg.Array || member.Size == 0) {
				return true
			}
		}
		return false
	})
}
