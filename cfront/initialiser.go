package cfront

import (
	"slices"

	"modernc.org/cc/v4"
)

// item is one value of an initialiser, with the place where it goes.
type item struct {
	place value // its offset is from the start of the object
	// expr is nil for an item that sets its place back to zero.
	expr cc.ExpressionNode
	// isString says that expr is a literal that fills an array.
	isString bool
}

// within returns the place of an item in an object.
func (it item) within(object value) value {
	if object.form == inRegister {
		return object
	}
	it.place.op, it.place.offset = object.op, object.offset+it.place.offset
	return it.place
}

// initWalk flattens an initialiser: it follows designators, supplies the braces
// that were left out, and spells out ranges. Later items override earlier ones.
type initWalk struct {
	f      *builder
	items  []item
	end    int64 // of the furthest item
	chosen map[chosenKey]int64
}

func (f *builder) flatten(t *ctype, init *cc.Initializer) *initWalk {
	w := &initWalk{f: f}
	place := value{t: t, form: inMemory}
	switch {
	case init.Case == cc.InitializerInitList:
		w.braces(place, init.InitializerList)
	case t.kind == arrayType && !fillsArray(t, init.AssignmentExpression) && literalList(init.AssignmentExpression) == nil:
		failAt(position(init), "an array needs braces round its initialiser")
	default:
		w.whole(place, init.AssignmentExpression)
	}
	return w
}

// literalList returns e if it is a compound literal.
func literalList(e cc.ExpressionNode) *cc.PostfixExpression {
	if literal, ok := bare(e).(*cc.PostfixExpression); ok && literal.Case == cc.PostfixExpressionComplit {
		return literal
	}
	return nil
}

func fillsArray(t *ctype, e cc.ExpressionNode) bool {
	literal, ok := bare(e).(*cc.PrimaryExpression)
	return ok && t.kind == arrayType && t.elem.isInteger() &&
		(literal.Case == cc.PrimaryExpressionString && t.elem.size == 1 || literal.Case == cc.PrimaryExpressionLString)
}

func (w *initWalk) add(it item) {
	if len(w.items) >= maxInitItems {
		w.f.fail("an initialiser has more values than the limit of %d", maxInitItems)
	}
	size := it.place.t.size
	if it.isString && it.place.t.incomplete {
		_, contents := w.f.stringBytes(bare(it.expr).(*cc.PrimaryExpression).Token)
		size = int64(len(contents))
		it.place.t = arrayOf(it.place.t.elem, size/it.place.t.elem.size)
	}
	if b := it.place.bitField; b != nil {
		size = (int64(b.shift) + int64(b.width) + 7) / 8
	}
	w.items, w.end = append(w.items, it), max(w.end, it.place.offset+size)
}

// clear undoes what earlier items may have put in a place.
func (w *initWalk) clear(place value) {
	if place.offset < w.end && place.bitField == nil {
		w.add(item{place: place})
	}
}

// whole initialises all of a place with one expression.
func (w *initWalk) whole(place value, e cc.ExpressionNode) {
	if literal := literalList(e); literal != nil && !place.t.isScalar() && (w.f.isStatic || place.t.kind == arrayType) {
		w.braces(place, literal.InitializerList)
		return
	}
	w.add(item{place, e, fillsArray(place.t, e)})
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
	if c.index++; c.place.t.kind == unionType {
		c.index = int64(len(c.place.t.fields))
	}
}

func isAggregate(t *ctype) bool { return t.kind == arrayType || t.isRecord() }

// braces initialises a place from a list in braces.
func (w *initWalk) braces(place value, list *cc.InitializerList) {
	w.clear(place)
	switch {
	case list == nil:
		return
	case place.t.kind == foreignType:
		w.add(item{place: place, expr: firstExpression(list)})
		return
	case !isAggregate(place.t):
		w.one(place, list.Initializer)
		return
	case list.Designation == nil && list.Initializer.Case == cc.InitializerExpr && fillsArray(place.t, list.Initializer.AssignmentExpression):
		w.whole(place, list.Initializer.AssignmentExpression)
		return
	}
	path := []cursor{{place: place}}
	for ; list != nil; list = list.InitializerList {
		if list.Designation != nil {
			path = w.designated([]cursor{{place: place}}, list.Designation.DesignatorList, list.Initializer)
		} else {
			path = w.next(path, list.Initializer)
		}
	}
}

// firstExpression stands for a list whose type is unsupported anyway.
func firstExpression(list *cc.InitializerList) cc.ExpressionNode {
	for list != nil && list.Initializer.Case == cc.InitializerInitList {
		list = list.Initializer.InitializerList
	}
	if list == nil {
		return nil
	}
	return list.Initializer.AssignmentExpression
}

func (w *initWalk) one(place value, init *cc.Initializer) {
	if init.Case == cc.InitializerInitList {
		w.braces(place, init.InitializerList)
	} else {
		w.whole(place, init.AssignmentExpression)
	}
}

// next puts init in the next place along path, and returns the path after it.
func (w *initWalk) next(path []cursor, init *cc.Initializer) []cursor {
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
		place := top.current()
		if init.Case == cc.InitializerInitList || w.fits(place.t, init.AssignmentExpression) {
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
func (w *initWalk) fits(t *ctype, e cc.ExpressionNode) bool {
	if kind := e.Type().Kind(); t.isRecord() && (kind == cc.Struct || kind == cc.Union) {
		return compatible(t, w.f.unit.types.convert(e.Type()))
	}
	return !isAggregate(t) || fillsArray(t, e)
}

// designated follows designators from the last cursor of path, puts init there,
// and returns the path after it.
func (w *initWalk) designated(path []cursor, list *cc.DesignatorList, init *cc.Initializer) []cursor {
	d, top := list.Designator, &path[len(path)-1]
	rest := func(path []cursor) []cursor {
		if list.DesignatorList == nil {
			return w.next(path, init)
		}
		return w.designated(append(path, cursor{place: path[len(path)-1].current()}), list.DesignatorList, init)
	}
	w.f.at(d.Token)
	if d.ConstantExpression == nil {
		name := d.Token2
		if d.Case == cc.DesignatorField2 {
			name = d.Token
		}
		members := top.place.t.member(name.SrcStr())
		if members == nil {
			w.f.fail("there is no member named %s", name.SrcStr())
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
	low := w.index(top.place.t, d.ConstantExpression)
	high := low
	if d.ConstantExpression2 != nil {
		high = w.index(top.place.t, d.ConstantExpression2)
	}
	if high-low >= maxInitItems {
		w.f.fail("a range has more values than the limit of %d", maxInitItems)
	}
	after := path
	for top.index = low; top.index <= high; top.index++ {
		after = rest(slices.Clone(path))
	}
	return after
}

// choose clears a union in which a designator names another member than the
// last one did.
func (w *initWalk) choose(c cursor) {
	if c.place.t.kind != unionType {
		return
	}
	key := chosenKey{c.place.t, c.place.offset}
	if w.chosen[key] != c.index {
		w.clear(c.place)
	}
	if w.chosen == nil {
		w.chosen = map[chosenKey]int64{}
	}
	w.chosen[key] = c.index
}

type chosenKey struct {
	union  *ctype
	offset int64
}

func (w *initWalk) index(t *ctype, e cc.ExpressionNode) int64 {
	n, ok := w.f.unit.integerConstant(e)
	if !ok || t.kind != arrayType || n >= uint64(t.length) && !t.incomplete || n > maxObjectBytes {
		w.f.fail("a designator is not an index of the array")
	}
	return int64(n)
}
