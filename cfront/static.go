package cfront

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// fill gives the site of a variable its size and its initial value. outer is
// the function that declares it, if it is a static local.
func (l *linker) fill(s *symbol, outer *builder) {
	if s.filled {
		return
	}
	s.filled = true
	site, d := s.site, cmp.Or(s.definition, &s.first)
	l.working, l.current = site.Pos, d.unit
	q := d.qualified()
	t := q.t
	if t.kind == arrayType && t.incomplete && s.definition != nil && d.Init == nil {
		t = arrayOf(t.elem, 1) // what a tentative definition comes to
	}
	site.Type, site.Size, site.Align = shapeOf(t), t.size, q.alignment()
	site.ThreadLocal = d.ThreadLocal
	qualifySite(site, q)
	switch {
	case s.definition == nil:
		site.Undefined = true
		return
	case t.incomplete && d.Init == nil || t.variable:
		failAt(site.Pos, "the size of %s is not known", s.name)
	case t.size > maxObjectBytes:
		failAt(site.Pos, "%s has %d bytes, which is more than the limit of 2 GiB", s.name, t.size)
	}
	if d.Init != nil {
		f := d.unit.scratch(outer)
		f.isStatic = true
		f.writeInitialiser(site, t, d.Init)
	}
	// Set last, since readConstant trusts the contents of what is read-only.
	site.ReadOnly = d.isReadOnly()
}

func (f *builder) writeInitialiser(site *icfg.Site, t *ctype, init *syntax.Init) {
	w := f.flatten(t, init)
	site.Size = max(site.Size, w.end) // a flexible array member
	isConstant := f.writeItems(site, w)
	if f.sawAbsent {
		// Like a weak definition, it may have another value once it is linked.
		f.linker.holdsAbsent[site], site.Weak = true, true
	}
	if isConstant && t.unknownLayout() == "" {
		return
	}
	what := t.unknownLayout()
	for _, n := range f.nodes {
		if n.Kind == icfg.Unsupported && !f.sawLocal {
			what = n.Text
		}
	}
	if what == "" {
		f.fail("the initialiser of a static object is not constant")
	}
	site.Undefined = true
	f.linker.warn(site.Pos, "the initial value of "+cmp.Or(site.Name, "a literal")+" is not known: it uses "+what)
}

// writeItems writes an initialiser to a site, and reports whether it is constant.
func (f *builder) writeItems(site *icfg.Site, w *initWalk) (isConstant bool) {
	if w.end > maxInitBytes {
		f.fail("an initialiser is larger than the limit of %d MiB", maxInitBytes>>20)
	}
	site.Init = make([]byte, w.end)
	relocs := map[int64]icfg.Operand{}
	isConstant = true
	for _, it := range w.items {
		offset, t := it.place.offset, it.place.t
		if it.expr == nil {
			clear(site.Init[offset:][:t.size])
			for at := offset; at < offset+t.size && it.overrides && len(relocs) > 0; at++ {
				delete(relocs, at)
			}
			copy(site.Init[offset:][:t.size], it.bytes)
			continue
		}
		isConstant = f.writeValue(site, relocs, it.place, f.convert(f.expr(it.expr), t)) && isConstant
	}
	for offset, address := range relocs {
		site.Relocs = append(site.Relocs, icfg.Reloc{Offset: offset, Value: address})
	}
	slices.SortFunc(site.Relocs, func(a, b icfg.Reloc) int { return cmp.Compare(a.Offset, b.Offset) })
	return isConstant
}

// writeValue writes one value of an initialiser, and reports whether it is constant.
func (f *builder) writeValue(site *icfg.Site, relocs map[int64]icfg.Operand, place, v value) (isConstant bool) {
	offset, t := place.offset, place.t
	delete(relocs, offset)
	switch b := place.bitField; {
	case v.parts != nil:
		return f.writeValue(site, relocs, f.complexPart(place, false), v.parts[0]) &&
			f.writeValue(site, relocs, f.complexPart(place, true), v.parts[1])
	case v.form == inMemory:
		from := f.constantSite(v)
		if from == nil || b != nil {
			return false
		}
		copyImage(site.Init[offset:][:t.size], relocs, offset, from, v.offset+int64(v.op.Value))
	case v.wide != nil && b == nil:
		copy(site.Init[offset:], v.wide.bytes(t.size))
	case v.wide != nil:
		f.unsupported("a bit-field of type __int128", f.void)
		return false
	case v.op.Kind == icfg.Constant && b != nil:
		for i := range int64(b.width) {
			at, bit := &site.Init[offset+(int64(b.shift)+i)/8], (int64(b.shift)+i)%8
			*at = *at&^(1<<bit) | byte(v.op.Value>>i&1)<<bit
		}
	case v.op.Kind == icfg.Constant:
		copy(site.Init[offset:][:t.size], binary.LittleEndian.AppendUint64(make([]byte, 0, 8), v.op.Value))
	case v.op.Kind == icfg.InRegister || b != nil:
		return false
	default:
		relocs[offset] = v.op
	}
	return true
}

// copyImage copies the initial value of from, starting at start, to the bytes
// that lie at offset in another.
func copyImage(to []byte, relocs map[int64]icfg.Operand, offset int64, from *icfg.Site, start int64) {
	clear(to[copy(to, from.Init[min(start, int64(len(from.Init))):]):])
	for _, r := range from.Relocs {
		if r.Offset >= start && r.Offset < start+int64(len(to)) {
			relocs[offset+r.Offset-start] = r.Value
		}
	}
}

// constantSite returns the site that holds all of a place, if its contents
// never change, and otherwise nil.
func (f *builder) constantSite(place value) *icfg.Site {
	if place.op.Kind != icfg.SiteAddress {
		return nil
	}
	site := place.op.Site
	s := f.linker.siteSymbols[site]
	if s != nil && s.definition != nil && !s.filled && s.definition.isReadOnly() {
		working, current := f.linker.working, f.linker.current
		f.linker.descend(nameDepth)
		f.linker.fill(s, nil)
		f.linker.ascend(nameDepth)
		f.linker.working, f.linker.current = working, current
	}
	start := place.offset + int64(place.op.Value)
	isLiteral := s == nil && f.isStatic
	if !site.ReadOnly && !isLiteral || site.Undefined || start < 0 || start > site.Size-place.t.size {
		return nil
	}
	if f.linker.holdsAbsent[site] {
		if !f.isStatic {
			return nil
		}
		f.sawAbsent = true
	}
	return site
}

// readConstant reads a scalar from an object that never changes. Where C asks
// for an integer constant expression, that is not one.
func (f *builder) readConstant(place value) (v value, ok bool) {
	if !place.t.isScalar() || f.isQuery() || place.qualifiers&syntax.Volatile != 0 {
		return v, false
	}
	site := f.constantSite(place)
	if site == nil {
		return v, false
	}
	start, size := place.offset+int64(place.op.Value), place.t.size
	at, _ := slices.BinarySearchFunc(site.Relocs, start-f.pointerSize+1, func(r icfg.Reloc, offset int64) int {
		return cmp.Compare(r.Offset, offset)
	})
	if at < len(site.Relocs) && site.Relocs[at].Offset < start+size {
		return value{t: place.t, op: site.Relocs[at].Value}, site.Relocs[at].Offset == start && size == f.pointerSize
	}
	var bytes [16]byte
	copy(bytes[:size], site.Init[min(start, int64(len(site.Init))):])
	low, high := binary.LittleEndian.Uint64(bytes[:]), binary.LittleEndian.Uint64(bytes[8:])
	if place.t.isWide() {
		return value{t: place.t, wide: &wideBits{low, high}}, true
	}
	return integerValue(place.t, low), true
}
