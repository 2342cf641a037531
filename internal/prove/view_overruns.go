package prove

// This file finds, for views.go, where the address of one member leads to others: back to the start
// of its struct, or on past its own end.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// leavesMember reports whether n may go back from a member to a struct that has the record in it, as container_of does.
func (v *views) leavesMember(n *icfg.Node) bool {
	if n.Kind != icfg.Assign || n.Op != term.OpAdd && n.Op != term.OpSub || n.Args[0].Width != v.width {
		return false
	}
	if n.Args[1].Kind != icfg.Constant {
		// A list that is written once for all types keeps the offset of its link in a variable.
		movesBytes := n.Op == term.OpSub && n.Pointers == icfg.Advance && n.Type != nil && n.Type.Elem.Size <= 1
		if !movesBytes || !isRecord(v.pointeeOf(n, 0)) {
			return false
		}
		link := v.types().recordOf(v.pointeeOf(n, 0))
		return slices.ContainsFunc(v.holders(), func(t *icfg.Type) bool { return slices.Contains(v.types().recordsIn(t), link) })
	}
	back := term.Signed(v.width, n.Args[1].Value)
	if n.Op == term.OpAdd {
		back = -back
	}
	if back <= 0 {
		return false
	}
	from := v.pointeeOf(n, 0)
	return (from != nil || n.Type != nil) && slices.ContainsFunc(v.holders(), func(t *icfg.Type) bool { return hasPartAt(t, back, from) })
}

// hasPartAt reports whether a member of t, at any depth, starts at an offset and is like a type. Any is like nil or void.
func hasPartAt(t *icfg.Type, offset int64, like *icfg.Type) bool {
	return slices.ContainsFunc(t.Fields, func(f icfg.Field) bool {
		part := elementOf(f.Type)
		isLike := like == nil || like.Kind == icfg.Opaque || like.Kind == part.Kind && like.Size == part.Size
		return f.Offset == offset && isLike || f.Offset <= offset && hasPartAt(part, offset-f.Offset, like)
	})
}

// precedesMember reports whether one of the members in question may lie past an offset in a struct.
func (v *views) precedesMember(holder *icfg.Type, offset int64) bool {
	return v.types().recordOf(holder) != v.record || slices.ContainsFunc(v.members, func(m access) bool {
		return v.record.shape.Fields[slices.Index(v.record.positions, m.position)].Offset > offset
	})
}

// memberAddress is a register that points so many bytes into a member.
type memberAddress struct {
	register
	offset int64
}

// overruns reports whether the address of a member of a kind and a size, which n computes, may be used
// for the members after it, as in a memset of the rest of a struct. It follows the address through
// registers and into callees. An index or a length that is not constant is taken to stay within an array.
func (v *views) overruns(n *icfg.Node, kind icfg.TypeKind, size int64) bool {
	isArray, seen := kind == icfg.Array && size > 0, map[register]int64{}
	for work := []memberAddress{{register{n.Func, n.Dst}, 0}}; len(work) > 0; work = work[1:] {
		at := work[0]
		if before, isSeen := seen[at.register]; isSeen {
			if before != at.offset && kind != icfg.Array {
				return true // a cursor
			}
			continue
		}
		seen[at.register] = at.offset
		for _, use := range v.infoOf(at.function).readersOf(at.reg) {
			for i, o := range use.Args {
				switch f := use.Callee(); {
				case !holds(o, at.reg):
				case use.Kind == icfg.Move:
					work = append(work, memberAddress{register{use.Func, use.Dst}, at.offset})
				case isDefinedByUser(f) && i <= len(f.Params):
					work = append(work, memberAddress{register{f, f.Params[i-1]}, at.offset})
				case use.Kind != icfg.Assign:
					if bytes, isFixed := bytesWritten(use, i); isFixed && bytes > size-at.offset || !isFixed && !isArray {
						return true
					}
				case use.Op != term.OpAdd || i != 0 || use.Array != nil || kind == icfg.Array:
				case use.Pointers == icfg.Advance:
					return true
				case use.Args[1].Kind == icfg.Constant:
					// Within a struct, that selects a part of the member.
					if by := term.Signed(v.width, use.Args[1].Value); by >= size-at.offset {
						return true
					} else if by > 0 && kind != icfg.Struct && kind != icfg.Union {
						work = append(work, memberAddress{register{use.Func, use.Dst}, at.offset + by})
					}
				}
			}
		}
	}
	return false
}

// bytesWritten returns how far past an operand n may write, if that is a constant. It is zero for a
// function of the library that is told no size.
func bytesWritten(n *icfg.Node, operand int) (bytes int64, isFixed bool) {
	var factors []int
	switch c := semantics.ContractOf(n.Callee()); {
	case c != nil:
		p := c.Operand(n.Callee(), operand)
		if !p.Use.Has(semantics.Write) || p.Size == 0 || max(p.Size, p.Times) >= len(n.Args) {
			return 0, true
		}
		if factors = []int{p.Size}; p.Times != 0 {
			factors = append(factors, p.Times)
		}
	case operand == 0 && n.Kind == icfg.Store:
		return n.Offset + int64(n.Args[1].Width/8), true
	case operand == 0 && (n.Kind == icfg.Copy || n.Kind == icfg.Fill):
		factors = []int{2}
	default:
		return 0, true
	}
	bytes = 1
	for _, i := range factors {
		if n.Args[i].Kind != icfg.Constant {
			return 0, false
		}
		bytes *= int64(min(n.Args[i].Value, farthest))
	}
	return bytes, true
}
