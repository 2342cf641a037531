package pointsto

import (
	"math"
	"slices"

	"github.com/lutra/lutra/icfg"
)

// ContextDepth is how many calls distinguish the heap objects of one site.
const ContextDepth = 6

// Limits that keep the analysis fast. Passing one loses precision only.
const (
	mostLocations = 48 // in an object
	mostCells     = 96 // in an object
	mostSteps     = 2  // constant additions in a row, before it looks like a loop
	mostOffset    = 1 << 30
)

// objectKey names an abstract object.
type objectKey struct {
	site  *icfg.Site
	calls [ContextDepth]*icfg.Node // innermost first, for a heap site
}

// object stands for every object that one site makes in one context, or for a
// function.
type object struct {
	objectKey
	function  *icfg.Function
	flat      bool // its parts are not told apart
	constant  bool // nothing is written to it during a run
	collapsed bool // the collapsed node points to it

	anywhere    locationID
	locations   []locationID // but for anywhere
	cells       []cell
	overwritten []span // by writes that may hold part of a pointer
}

type locationID = int

// location is a set of addresses in an object: offset alone if exact, and else
// offset and all above it.
type location struct {
	object *object
	offset int64
	exact  bool
	steps  uint8
	// text, unless it is empty, is the member array of characters that the
	// addresses were derived from. Only an estimate has any.
	text span
}

// unbounded is the size of an access that may run to the end of its object.
const unbounded = math.MaxInt64

// span is the bytes from low to below high.
type span struct{ low, high int64 }

var whole = span{0, unbounded}

func (s span) overlaps(t span) bool { return s.low < t.high && t.low < s.high }

// touched returns the bytes that an access of size bytes, offset bytes from l, may touch.
func (l location) touched(offset, size int64) span {
	if l.text != (span{}) && (size == unbounded || !l.exact) {
		return l.text
	}
	if l.offset == math.MinInt64 || offset > mostOffset || offset < -mostOffset {
		return whole
	}
	low := l.offset + offset
	if !l.exact || size > mostOffset {
		return span{max(low, 0), unbounded}
	}
	return span{low, low + size}
}

// cell is the pointers in a span of an object. What is stored to a cell can be
// loaded from each that overlaps it, but goes no further, so that one access of
// unknown offset does not merge the fields for all others.
type cell struct {
	span
	stored, loaded variableID
}

func (a *analysis) newObject(o *object) *object {
	o.anywhere = len(a.locations)
	a.locations = append(a.locations, location{object: o, offset: math.MinInt64})
	return o
}

// isFlat reports whether t is known to have no fields.
func isFlat(t *icfg.Type) bool {
	for t != nil && t.Kind == icfg.Array {
		t = t.Elem
	}
	return t != nil && t.Kind != icfg.Struct && t.Kind != icfg.Union && t.Kind != icfg.Opaque
}

// isLiteral reports whether s is constant and holds no pointer. All such sites
// are one object, which keeps sets small.
func isLiteral(s *icfg.Site) bool { return s.ReadOnly && !s.Undefined && len(s.Relocs) == 0 }

// objectOf returns the object that key names, and makes it on first use.
func (a *analysis) objectOf(key objectKey) *object {
	s := key.site
	if isLiteral(s) {
		return a.literals
	}
	o := a.objects[key]
	if o == nil {
		o = a.newObject(&object{objectKey: key, flat: isFlat(s.Type), constant: s.ReadOnly && !s.Undefined})
		a.objects[key] = o
		a.uninitialised = append(a.uninitialised, o)
	}
	return o
}

// initialise gives a static object its first contents.
func (a *analysis) initialise(o *object) {
	for _, r := range o.site.Relocs {
		a.include(a.cellOf(o, span{r.Offset, r.Offset + a.pointerSize}).stored, a.addressOf(r.Value))
	}
	if s := o.site; s.Undefined || a.open && s.Storage == icfg.Static && (!s.Model || s.Inherited) {
		a.include(a.escaped, o.anywhere)
	}
}

// addressOf returns the location of a SiteAddress or a FuncAddress.
func (a *analysis) addressOf(o icfg.Operand) locationID {
	if o.Kind == icfg.SiteAddress {
		return a.locate(location{object: a.objectOf(objectKey{site: o.Site}), offset: signed(o), exact: true})
	}
	return a.functionObject(o.Func).anywhere
}

func (a *analysis) functionObject(f *icfg.Function) *object {
	if a.functions[f.Index] == nil {
		a.functions[f.Index] = a.newObject(&object{function: f, flat: true, constant: true})
	}
	return a.functions[f.Index]
}

func signed(o icfg.Operand) int64 {
	unused := (64 - o.Width) % 64
	return int64(o.Value<<unused) >> unused
}

// locate returns a location that includes l.
func (a *analysis) locate(l location) locationID {
	o := l.object
	if l.offset > mostOffset || l.offset < -mostOffset {
		l.offset, l.exact = math.MinInt64, false
	}
	if o.flat || l.offset == math.MinInt64 && l.text == (span{}) {
		return o.anywhere
	}
	for _, id := range o.locations {
		if known := a.locations[id]; known.offset == l.offset && known.exact == l.exact && known.text == l.text {
			return id
		}
	}
	if len(o.locations) == mostLocations {
		return o.anywhere
	}
	o.locations = append(o.locations, len(a.locations))
	a.locations = append(a.locations, l)
	return len(a.locations) - 1
}

// shifted returns a location that includes id moved by a constant. A length says
// that a member array of so many characters starts there.
func (a *analysis) shifted(id locationID, by, length int64) locationID {
	l := a.locations[id]
	if length > 0 {
		l.text = span{}
	}
	switch {
	case l.offset == math.MinInt64 || by > mostOffset || by < -mostOffset:
		l.offset = math.MinInt64
	case length > 0 && l.exact:
		l.offset += by
		l.text, l.steps = span{l.offset, l.offset + length}, mostSteps
	case l.steps < mostSteps:
		l.offset += by
		l.steps++
	case by >= 0:
		l.exact = false
	default:
		l.offset = math.MinInt64
	}
	return a.locate(l)
}

// blurred returns a location that includes id moved by any amount.
func (a *analysis) blurred(id locationID) locationID {
	l := a.locations[id]
	l.offset = math.MinInt64
	return a.locate(l)
}

// cellOf returns a cell of o that includes s.
func (a *analysis) cellOf(o *object, s span) cell {
	if o.flat {
		s = whole
	}
	for _, c := range o.cells {
		if c.span == s {
			return c
		}
	}
	if len(o.cells) >= mostCells && s != whole {
		return a.cellOf(o, whole)
	}
	c := cell{s, a.newVariables(1), a.newVariables(1)}
	a.flow(c.stored, c.loaded)
	for _, other := range o.cells {
		if other.overlaps(s) {
			a.flow(c.stored, other.loaded)
			a.flow(other.stored, c.loaded)
		}
	}
	if slices.ContainsFunc(o.overwritten, s.overlaps) {
		a.moved = append(a.moved, c.stored)
	}
	o.cells = append(o.cells, c)
	return c
}
