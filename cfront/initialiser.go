package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
)

// item is one value of an initialiser, with the place where it goes.
type item struct {
	place value // its offset is from the start of the object
	// With neither of these, the item sets its place back to zero.
	expr      syntax.Expr
	bytes     []byte // the first of an array, from a string or a run of numbers; the rest are zero
	overrides bool   // an earlier item may have written the place
}

// within returns the place of an item in an object.
func (it item) within(object value) value {
	if object.form == inRegister {
		return object
	}
	it.place.op, it.place.offset = object.op, object.offset+it.place.offset
	it.place.qualifiers |= object.qualifiers
	it.place.base = object.base
	return it.place
}

// initWalk flattens an initialiser: it follows designators, supplies the braces
// that were left out, and spells out ranges. Later items override earlier ones.
type initWalk struct {
	f        *builder
	items    []item
	end      int64 // of the furthest item
	endBit   int64 // the same in bits
	goesBack bool  // some item starts before the end of an earlier one
	chosen   map[chosenKey]int64
	root     *ctype
	length   int64 // how many elements of root have been met
	// onlyMeasures drops the items, where only end and length are wanted.
	onlyMeasures bool
}

func (f *builder) flatten(t *ctype, init *syntax.Init) *initWalk {
	w := &initWalk{f: f, root: t, items: make([]item, 0, countValues(init))}
	w.walk(init)
	return w
}

// countValues returns about how many items an initialiser has.
func countValues(init *syntax.Init) (count int) {
	for i := range init.List {
		count += countValues(&init.List[i])
	}
	return min(max(count, 1), maxInitItems)
}

func (w *initWalk) walk(init *syntax.Init) {
	f, t := w.f, w.root
	place := value{t: t, form: inMemory}
	_, isLiteral := init.X.(*syntax.CompoundLiteral)
	switch {
	case init.IsList():
		w.braces(place, init.List)
	case t.kind == arrayType && !f.fillsArray(t, init.X) && !isLiteral:
		f.unit.failAt(init.Pos, "an array needs braces round its initialiser")
	default:
		w.whole(place, init.X)
	}
	w.settleOverrides()
}

// sizedBy returns the type that an initialiser gives an array of unknown length.
func (f *builder) sizedBy(t *ctype, init *syntax.Init) *ctype {
	w := &initWalk{f: f, root: t, onlyMeasures: true}
	w.walk(init)
	elemSize := max(t.elem.size, 1)
	sized := arrayOf(t.elem, max(w.length, (w.end+elemSize-1)/elemSize))
	sized.align = t.align
	return sized
}

// fillsArray reports whether e is a string that suits an array of type t.
func (f *builder) fillsArray(t *ctype, e syntax.Expr) bool {
	literal, ok := e.(*syntax.String)
	return ok && t.kind == arrayType && t.elem.isInteger() && t.elem.size == f.stringUnit(literal).size
}

func (w *initWalk) add(it item) {
	w.f.linker.poll()
	if len(w.items) >= maxInitItems {
		w.f.fail("an initialiser has more values than the limit of %d", maxInitItems)
	}
	if t := it.place.t; it.bytes != nil && t.incomplete {
		it.place.t = arrayOf(t.elem, int64(len(it.bytes))/t.elem.size)
	}
	low, high := it.bits()
	it.overrides, w.goesBack = it.place.offset < w.end, w.goesBack || low < w.endBit
	w.endBit = max(w.endBit, high)
	w.end = (w.endBit + 7) / 8
	if !w.onlyMeasures {
		w.items = append(w.items, it)
	}
}

// clear undoes what earlier items may have put in a place.
func (w *initWalk) clear(place value) {
	if place.offset < w.end && place.bitField == nil {
		w.add(item{place: place})
	}
}

// whole initialises all of a place with one expression.
func (w *initWalk) whole(place value, e syntax.Expr) {
	switch literal, isLiteral := e.(*syntax.CompoundLiteral); {
	case isLiteral && isAggregate(place.t) && (w.f.isStatic || place.t.kind == arrayType):
		w.braces(place, literal.Init.List)
	case w.f.fillsArray(place.t, e):
		_, contents := w.f.stringBytes(e.(*syntax.String))
		w.add(item{place: place, bytes: contents})
	default:
		w.add(item{place: place, expr: e})
	}
}

// cursor is a position within an aggregate.
type cursor struct {
	place value
	index int64
}

// settle moves past unnamed bit-fields, and reports whether a member is left.
func (c *cursor) settle() bool {
	t := c.place.t
	if t.kind == arrayType {
		return c.index < t.length || t.incomplete
	}
	for c.index < int64(len(t.fields)) && t.fields[c.index].isBitField && t.fields[c.index].name == "" {
		c.index++
	}
	return c.index < int64(len(t.fields))
}

func (c *cursor) current() value {
	t := c.place.t
	if t.kind == arrayType {
		return c.place.part(t.elem, c.index*t.elem.size)
	}
	return c.place.field(&t.fields[c.index])
}

func (c *cursor) advance() {
	c.index++
	if c.place.t.kind == unionType {
		c.index = int64(len(c.place.t.fields))
	}
}

func isAggregate(t *ctype) bool { return t.kind == arrayType || t.isRecord() }

// braces initialises a place from a list in braces.
func (w *initWalk) braces(place value, list []syntax.Init) {
	w.clear(place)
	switch {
	case len(list) == 0:
		return
	case place.t.kind == foreignType && place.t.elem != nil:
		place.t = arrayOf(place.t.elem, place.t.size/place.t.elem.size) // a vector
	case !isAggregate(place.t) && list[0].Run != nil:
		w.whole(place, runValue(&list[0], 0))
		return
	case !isAggregate(place.t):
		w.one(place, &list[0])
		return
	case list[0].Designators == nil && w.f.fillsArray(place.t, list[0].X):
		w.whole(place, list[0].X)
		return
	}
	path := []cursor{{place: place}}
	for i := range list {
		switch init := &list[i]; {
		case init.Designators != nil:
			path = w.designated([]cursor{{place: place}}, init.Designators, init)
		case init.Run != nil:
			path = w.run(path, init)
		default:
			path = w.next(path, init)
		}
	}
}

func (w *initWalk) one(place value, init *syntax.Init) {
	if init.IsList() {
		w.braces(place, init.List)
	} else {
		w.whole(place, init.X)
	}
}

// next puts init in the next place along path, and returns the path after it.
func (w *initWalk) next(path []cursor, init *syntax.Init) []cursor {
	for {
		top := &path[len(path)-1]
		if !top.settle() {
			if len(path) == 1 {
				return path // gcc drops excess initialisers
			}
			path = path[:len(path)-1]
			path[len(path)-1].advance()
			continue
		}
		if path[0].place.t == w.root {
			w.length = max(w.length, path[0].index+1)
		}
		w.choose(*top)
		place := top.current()
		if init.IsList() || w.fits(place.t, init.X) {
			w.one(place, init)
			top.advance()
			return path
		}
		if place.t.size == 0 && !place.t.incomplete {
			top.advance()
			return path // as gcc has it, an empty aggregate uses up a value
		}
		path = append(path, cursor{place: place})
	}
}

// fits reports whether e initialises all of a t, and not just its first scalar.
func (w *initWalk) fits(t *ctype, e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Number, *syntax.Character, *syntax.String, *syntax.Binary:
	default:
		if t.isRecord() {
			return compatible(t, w.f.unit.types.ofOperand(e).t)
		}
	}
	return !isAggregate(t) || w.f.fillsArray(t, e)
}

// designated follows designators from the last cursor of path, puts init there,
// and returns the path after it.
func (w *initWalk) designated(path []cursor, list []syntax.Designator, init *syntax.Init) []cursor {
	d, top := list[0], &path[len(path)-1]
	rest := func(path []cursor) []cursor {
		if len(list) == 1 {
			return w.next(path, init)
		}
		return w.designated(append(path, cursor{place: path[len(path)-1].current()}), list[1:], init)
	}
	w.f.at(d.Pos)
	if d.Low == nil {
		members := top.place.t.member(d.Name)
		if members == nil {
			w.f.fail("there is no member named %s", d.Name)
		}
		for i, index := range members {
			if i > 0 {
				path = append(path, cursor{place: top.current()})
				top = &path[len(path)-1]
			}
			top.index = int64(index)
			w.choose(*top)
		}
		return rest(path)
	}
	low := w.index(top.place.t, d.Low)
	high := low
	if d.High != nil {
		high = w.index(top.place.t, d.High)
	}
	if high-low >= maxInitItems {
		w.f.fail("a range has more values than the limit of %d", maxInitItems)
	}
	after := path
	for top.index = low; top.index <= high; top.index++ {
		w.f.linker.poll()
		if w.onlyMeasures {
			top.index = high // the last of a range reaches furthest
		}
		after = rest(slices.Clone(path))
	}
	return after
}

// choose clears a union in which an item goes to another member than the
// last one did.
func (w *initWalk) choose(c cursor) {
	if c.place.t.kind != unionType {
		return
	}
	key := chosenKey{c.place.t, c.place.offset}
	if w.chosen[key] == c.index {
		return
	}
	w.clear(c.place)
	if w.chosen == nil {
		w.chosen = map[chosenKey]int64{}
	}
	w.chosen[key] = c.index
}

type chosenKey struct {
	union  *ctype
	offset int64
}

func (w *initWalk) index(t *ctype, e syntax.Expr) int64 {
	n, ok := w.f.unit.integerConstant(e)
	if !ok || t.kind != arrayType || n >= uint64(t.length) && !t.incomplete || n > maxObjectBytes {
		w.f.fail("a designator is not an index of the array")
	}
	return int64(n)
}
