package cfront

import (
	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
)

// initialise gives a local its initial value. target is what is being
// declared, if anything.
func (f *builder) initialise(place value, init *cc.Initializer, target cc.Node) {
	w := f.flatten(place.t, init)
	if w.end > place.t.size {
		f.fail("the initialiser is larger than its object")
	}
	start := f.here()
	if place.form == inRegister && len(w.items) == 0 {
		f.move(place.op, constant(place.op.Width, 0))
	}
	if place.form == inMemory && !w.covers(place.t.size) {
		f.emit(icfg.Fill, f.address(place), constant(8, 0), f.sizeOf(place.t))
	}
	if place.form == inMemory && f.copyConstants(place, w) {
		return
	}
	// gcc evaluates the value of a range once.
	values := map[cc.ExpressionNode]value{}
	for _, it := range w.items {
		to := it.within(place)
		switch {
		case it.expr == nil:
			f.emit(icfg.Fill, f.address(to), constant(8, 0), f.word(to.t.size))
		case it.isString:
			literal := f.eval(it.expr)
			f.emit(icfg.Copy, f.address(to), literal.op, f.word(min(literal.t.size, to.t.size)))
		default:
			v, ok := values[it.expr]
			if !ok {
				v = f.expr(it.expr)
				values[it.expr] = v
			}
			if init.Case == cc.InitializerExpr {
				f.nameInput(it.expr, target)
				f.pos, f.stale = start, false
			}
			f.store(to, f.convert(v, to.t))
		}
	}
}

// covers reports whether the items, in order, write every byte of an object.
func (w *initWalk) covers(size int64) bool {
	var at int64
	for _, it := range w.items {
		if it.place.offset != at || it.isString || it.place.bitField != nil {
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
		if it.expr != nil && !it.isString && it.expr.Value() == cc.Unknown {
			return false
		}
	}
	scratch := f.unit.scratch(f)
	scratch.isScratch = false // an overflow is to stay in the code
	var image icfg.Site
	if !scratch.writeItems(&image, w) || len(image.Relocs) > 0 || !scratch.isPure() {
		return false
	}
	t := arrayOf(f.char, int64(len(image.Init)))
	f.emit(icfg.Copy, f.address(place), f.linker.literal(t, image.Init, f.here(), f.unit.model), f.word(t.size))
	return true
}

func (f *builder) compoundLiteral(e *cc.PostfixExpression) value {
	t, _ := f.unit.types.typeName(e.TypeName)
	init := &cc.Initializer{Case: cc.InitializerInitList, InitializerList: e.InitializerList}
	f.at(e.Token)
	f.bindLengths(t)
	if t.kind == arrayType && e.TypeName.AbstractDeclarator != nil && t.incomplete {
		t = arrayOf(t.elem, (f.flatten(t, init).end+t.elem.size-1)/max(t.elem.size, 1))
	}
	if f.isStatic {
		site := &icfg.Site{Pos: f.here(), Type: shapeOf(t), Align: t.align, Size: t.size, Model: f.unit.model}
		f.writeInitialiser(site, t, init)
		return objectAt(t, f.linker.siteAddress(site))
	}
	place := f.temporary(t)
	f.initialise(place, init, nil)
	return place
}
