package cfront

import (
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// initialise gives a local its initial value. name is what is being
// declared, if anything.
func (f *builder) initialise(place value, init *syntax.Init, name string) {
	w := f.flatten(place.t, init)
	if w.end > place.t.size {
		f.fail("the initialiser is larger than its object")
	}
	start := f.here()
	if place.form == inRegister && len(w.items) == 0 {
		f.move(place.op, constant(place.op.Width, 0))
	}
	if place.form == inMemory && (place.t.variable || !w.covers(place.t.size)) {
		f.fillZero(place, f.sizeOf(place.t))
	}
	if place.form == inMemory && f.copyConstants(place, w) {
		return
	}
	// gcc evaluates the value of a range once.
	values := map[syntax.Expr]value{}
	for _, it := range w.items {
		to := it.within(place)
		switch {
		case it.bytes != nil:
			if it.overrides && to.t.size > int64(len(it.bytes)) {
				f.fillZero(to, f.word(to.t.size))
			}
			f.copyBytes(to, it.bytes, min(int64(len(it.bytes)), to.t.size))
		case it.expr == nil && to.form == inMemory:
			f.fillZero(to, f.word(to.t.size))
		case it.expr == nil:
		default:
			v, ok := values[it.expr]
			if !ok {
				v = f.expr(it.expr)
				values[it.expr] = v
			}
			if !init.IsList() {
				f.nameInput(it.expr, name)
				f.pos = start
			}
			f.store(to, f.convertImplicitly(v, to.t))
		}
	}
}

// covers reports whether the items, in order, write every byte of an object.
func (w *initWalk) covers(size int64) bool {
	var at int64
	for _, it := range w.items {
		if it.place.offset != at || it.bytes != nil || it.place.bitField != nil {
			return false
		}
		at += it.place.t.size
	}
	return at == size
}

// copyConstants initialises a local with one Copy, if it has many values and
// all are plain numbers.
func (f *builder) copyConstants(place value, w *initWalk) bool {
	const fewValues = 4
	if len(w.items) <= fewValues || w.end > 64*int64(len(w.items)) {
		return false
	}
	for _, it := range w.items {
		// This keeps nested initialisers from being lowered over and over.
		if it.expr != nil && !looksConstant(it.expr) {
			return false
		}
	}
	scratch := f.unit.scratch(f)
	scratch.isScratch = false // an overflow is to stay in the code
	var image icfg.Site
	if !scratch.writeItems(&image, w) || len(image.Relocs) > 0 || !scratch.isPure() {
		return false
	}
	f.copyBytes(place, image.Init, int64(len(image.Init)))
	return true
}

// looksConstant reports whether e is made of numbers alone.
func looksConstant(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Number, *syntax.Character, *syntax.Predefined, *syntax.TypeOperand:
		return true
	case *syntax.Ident:
		return e.Decl.Class == syntax.Enumerator
	case *syntax.Unary:
		return looksConstant(e.X)
	case *syntax.Cast:
		return looksConstant(e.X)
	case *syntax.Binary:
		return looksConstant(e.Y) && looksConstant(e.X)
	}
	return false
}

// copyBytes writes the first of some constant bytes to a place.
func (f *builder) copyBytes(place value, bytes []byte, count int64) {
	literal := f.linker.literal(arrayOf(f.char, int64(len(bytes))), bytes, f.here(), f.unit.model)
	f.accesses(f.emit(icfg.Copy, f.address(place), literal, f.word(count)), 0, place)
}

func (f *builder) compoundLiteral(e *syntax.CompoundLiteral) value {
	q := f.unit.types.ofName(&e.Type)
	f.bindLengths(q.t)
	if q.t.kind == arrayType && q.t.incomplete {
		q.t = f.sizedBy(q.t, &e.Init)
	}
	t := q.t
	if t.incomplete || t.variable || t.kind == functionType {
		f.fail("a compound literal has no fixed size")
	}
	if f.isStatic {
		site := &icfg.Site{Pos: f.here(), Type: shapeOf(t), Align: q.alignment(), Size: t.size, Model: f.unit.model}
		f.writeInitialiser(site, t, &e.Init)
		return objectAt(t, f.linker.siteAddress(site))
	}
	place := f.newObject(f.scope, "", q)
	f.initialise(place, &e.Init, "")
	return place
}
