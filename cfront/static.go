package cfront

import (
	"cmp"
	"encoding/binary"
	"slices"

	"modernc.org/cc/v4"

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
	l.working = site.Pos
	t := d.ctype()
	if t.kind == arrayType && t.incomplete && s.definition != nil && d.init == nil {
		t = arrayOf(t.elem, 1) // what a tentative definition comes to
	}
	site.Type, site.Size, site.Align = shapeOf(t), t.size, alignmentOf(d.declarator, t)
	switch {
	case s.definition == nil:
		site.Undefined = true
		return
	case t.incomplete && d.init == nil || t.isVariable():
		failAt(site.Pos, "the size of %s is not known", s.name)
	case t.size > maxObjectBytes:
		failAt(site.Pos, "%s has %d bytes, which is more than the limit of 2 GiB", s.name, t.size)
	}
	if d.init != nil {
		f := d.unit.scratch(outer)
		f.isStatic = true
		f.writeInitialiser(site, t, d.init)
	}
	// Set last, since readConstant trusts the contents of what is read-only.
	site.ReadOnly = isReadOnly(d.declarator) && !d.declarator.IsVolatile()
}

func (f *builder) writeInitialiser(site *icfg.Site, t *ctype, init *cc.Initializer) {
	w := f.flatten(t, init)
	site.Size = max(site.Size, w.end) // a flexible array member
	if f.writeItems(site, w) && t.name == "" {
		return
	}
	what := t.name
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
		if it.expr == nil || it.isString {
			clear(site.Init[offset:][:t.size])
			for at := offset; at < offset+t.size && len(relocs) > 0; at++ {
				delete(relocs, at)
			}
			if it.isString {
				_, contents := f.stringBytes(bare(it.expr).(*cc.PrimaryExpression).Token)
				copy(site.Init[offset:][:t.size], contents)
			}
			continue
		}
		delete(relocs, offset)
		switch v := f.convert(f.expr(it.expr), t); {
		case v.form == inMemory:
			from := f.constantSite(v)
			if isConstant = isConstant && from != nil; from != nil {
				copyImage(site.Init[offset:][:t.size], relocs, offset, from, v.offset+int64(v.op.Value))
			}
		case v.wide != nil && it.place.bitField == nil:
			copy(site.Init[offset:], v.wide.bytes(t.size))
		case v.op.Kind == icfg.Constant && it.place.bitField != nil:
			b := it.place.bitField
			for i := range int64(b.width) {
				at, bit := &site.Init[offset+(int64(b.shift)+i)/8], (int64(b.shift)+i)%8
				*at = *at&^(1<<bit) | byte(v.op.Value>>i&1)<<bit
			}
		case v.op.Kind == icfg.Constant:
			copy(site.Init[offset:][:t.size], binary.LittleEndian.AppendUint64(make([]byte, 0, 8), v.op.Value))
		case v.op.Kind == icfg.InRegister:
			isConstant = false
		default:
			relocs[offset] = v.op
		}
	}
	for offset, address := range relocs {
		site.Relocs = append(site.Relocs, icfg.Reloc{Offset: offset, Value: address})
	}
	slices.SortFunc(site.Relocs, func(a, b icfg.Reloc) int { return cmp.Compare(a.Offset, b.Offset) })
	return isConstant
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
	if s != nil && s.definition != nil && !s.filled && isReadOnly(s.definition.declarator) {
		working := f.linker.working
		f.linker.fill(s, nil)
		f.linker.working = working
	}
	start := place.offset + int64(place.op.Value)
	isLiteral := s == nil && f.isStatic
	if !site.ReadOnly && !isLiteral || site.Undefined || start < 0 || start > site.Size-place.t.size {
		return nil
	}
	return site
}

// readConstant reads a scalar from an object that never changes. Where C asks
// for an integer constant expression, that is not one.
func (f *builder) readConstant(place value) (v value, ok bool) {
	if !place.t.isScalar() || f.isScratch && !f.isStatic {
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
