package symbolic

// This file names the bytes of a witness's assumptions as the source does.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
)

// lvalue is an object, or a part of one.
type lvalue struct {
	// name is its own or, if isPointee, that of a pointer to it.
	name      string
	isPointee bool
	t         *icfg.Type
	// first is the element of an array that its pointer points to.
	first int64
}

// leafAt returns the innermost scalar, or array of characters, that holds a byte, and the
// byte's offset in that. The type is nil for padding and bit-fields.
func (v lvalue) leafAt(offset int64) (leaf lvalue, within int64) {
	switch t := v.t; {
	case t == nil:
	case t.Kind == icfg.Array && t.Elem != nil && t.Elem.Size > 0 && !isText(t):
		element := lvalue{name: fmt.Sprintf("%s[%d]", v.name, offset/t.Elem.Size-v.first), t: t.Elem}
		return element.leafAt(offset % t.Elem.Size)
	case t.Kind == icfg.Struct || t.Kind == icfg.Union:
		i := slices.IndexFunc(t.Fields, func(f icfg.Field) bool { return f.Type != nil && f.Offset <= offset && offset < f.Offset+f.Type.Size })
		if i < 0 {
			return lvalue{name: v.name}, offset
		}
		return v.member(t.Fields[i]).leafAt(offset - t.Fields[i].Offset)
	}
	return v, offset
}

func (v lvalue) member(f icfg.Field) lvalue {
	switch {
	case f.Name == "":
		return lvalue{name: v.name, isPointee: v.isPointee, t: f.Type}
	case v.isPointee:
		return lvalue{name: v.name + "->" + f.Name, t: f.Type}
	}
	return lvalue{name: v.name + "." + f.Name, t: f.Type}
}

func isText(t *icfg.Type) bool {
	return t.Kind == icfg.Array && t.Elem.Size == 1 && (t.Elem.Kind == icfg.Signed || t.Elem.Kind == icfg.Unsigned)
}

// partsOf returns nil unless it can name each byte of an entry of a list.
func (a *assumptions) partsOf(entry Assumption, list []Assumption) (parts []Part) {
	whole := a.variableOf(entry, list)
	for done := 0; whole.name != "" && done < len(entry.Bytes); done += parts[len(parts)-1].Size {
		leaf, within := whole.leafAt(int64(entry.Offset) + int64(done))
		if leaf.t == nil || within >= leaf.t.Size {
			return nil
		}
		part := Part{Name: leaf.name, Size: min(len(entry.Bytes)-done, int(leaf.t.Size-within))}
		switch index := within - leaf.first; {
		case leaf.t.Kind == icfg.Array && part.Size == 1:
			part.Name = fmt.Sprintf("%s[%d]", leaf.name, index)
		case leaf.t.Kind == icfg.Array:
			part.Name = fmt.Sprintf("%s[%d..%d]", leaf.name, index, index+int64(part.Size)-1)
		case leaf.t.Kind == icfg.Pointer && entry.Kind != AssumesUninitialised && part.Size == 1 && within == 0:
			part.Type = "pointer"
		case int64(part.Size) == leaf.t.Size && part.Size <= 8 && typeName(leaf.t.Kind) != "":
			part.Type = typeName(leaf.t.Kind)
		case within > 0:
			part.Name, part.Type = fmt.Sprintf("%s, from its byte %d", leaf.name, within), "bytes"
		default:
			part.Type = "bytes"
		}
		parts = append(parts, part)
	}
	return parts
}

// variableOf returns what an entry gives the bytes of. It has no name if that is not known.
func (a *assumptions) variableOf(entry Assumption, list []Assumption) lvalue {
	if o := a.objects[entry.Site]; o != nil {
		return lvalueOf(o, list)
	}
	if entry.Kind != AssumesUninitialised {
		return lvalue{}
	}
	var found lvalue
	for _, site := range a.counted {
		if site.text != entry.Site || site.key.kind != entry.Kind {
			continue
		}
		var v lvalue
		switch n := site.key.node; n.Kind {
		case icfg.Alloc:
			v = lvalue{name: n.Site.Name, t: n.Site.Type}
		case icfg.Undefine:
			v = lvalue{name: n.Func.Regs[n.Dst].Name, t: n.Func.Regs[n.Dst].Type}
		}
		if found.name != "" && found != v || !strings.HasSuffix(entry.Site, " "+v.name) {
			return lvalue{} // one line declares the name twice
		}
		found = v
	}
	return found
}

func lvalueOf(o *memory.Object, list []Assumption) lvalue {
	if !o.IsMadeUp() {
		if site := o.Site(); site != nil {
			return lvalue{name: site.Name, t: site.Type}
		}
		return lvalue{}
	}
	t, holder, offset := o.MadeUpAs()
	if holder == nil {
		return lvalue{name: o.String(), t: t}
	}
	pointer, _ := lvalueOf(holder, list).leafAt(int64(offset))
	if pointer.name == "" || pointer.t == nil || pointer.t.Kind != icfg.Pointer {
		return lvalue{}
	}
	v := lvalue{name: pointer.name, isPointee: true, t: t}
	switch target := pointer.t.Elem; {
	case target == t && t.Kind == icfg.Array:
		v.name, v.isPointee = "(*"+v.name+")", false
	case t.Kind == icfg.Array:
		// The pointer's byte numbers the element, from 1.
		if choice := int64(givenByte(list, holder, offset)); choice > 0 && choice <= t.Size/t.Elem.Size {
			v.first = choice - 1
		}
	}
	return v
}

// givenByte returns what a list assumes of a byte of an object that no pass of a site has made.
func givenByte(list []Assumption, o *memory.Object, offset uint64) byte {
	site := siteOf(o)
	for _, entry := range list {
		if entry.Site == site && entry.Offset <= offset && offset-entry.Offset < uint64(len(entry.Bytes)) {
			return entry.Bytes[offset-entry.Offset]
		}
	}
	return 0
}
