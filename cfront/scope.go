package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// scope is a block, or the rest of one after a declaration that must not be
// jumped over. Its objects are made on every way in and freed on every way out.
// Neither the objects nor the ways are all known until the function has been
// read, so a change of scope is noted as a crossing, and expanded last.
type scope struct {
	parent    *scope
	depth     int
	objects   []object
	registers []icfg.Operand // of its variables
	hasLabel  bool           // control may skip one of its declarations

	sealed   string         // why no jump may enter it, if none may
	variable *object        // a variable-length array, made where it is declared
	cleanup  []icfg.Operand // a function to call on the way out, and its argument
}

type object struct {
	site    *icfg.Site
	address icfg.Operand
	size    int64
}

type crossing struct {
	at   *icfg.Node
	from *scope
	to   *label
	// returns says that the function ends next, which frees its objects.
	returns bool
	// isComputed marks that of a computed goto, for which gcc runs no cleanups.
	isComputed bool
}

// label is a place that control can be sent to.
type label struct {
	node   *icfg.Node
	scope  *scope
	source *syntax.Label
	use    icfg.Pos // the first jump to it
}

// newTarget returns a label in the current scope, to be placed later.
func (f *builder) newTarget() *label { return &label{node: f.newLabel(), scope: f.scope} }

// cross leaves a node that stands for going from this scope to that of a label.
func (f *builder) cross(to *label) {
	f.crossings = append(f.crossings, crossing{at: f.place(f.newLabel()), from: f.scope, to: to})
}

func (f *builder) jump(to *label) {
	if to.scope != f.scope {
		f.cross(to)
	}
	f.goTo(to.node)
}

// placeEntry places a label that can be reached from outside its scope.
func (f *builder) placeEntry(l *label) {
	l.scope = f.scope
	for s := f.scope; s != nil && !s.hasLabel; s = s.parent {
		s.hasLabel = true
	}
	f.place(l.node)
}

func (f *builder) openScope() *scope {
	s := &scope{parent: f.scope}
	if f.scope != nil {
		s.depth = f.scope.depth + 1
	} else {
		f.root = s
	}
	f.cross(&label{scope: s})
	f.scope = s
	return s
}

// closeScopes leaves scopes until outer is the current one.
func (f *builder) closeScopes(outer *scope) {
	f.cross(&label{scope: outer})
	f.scope = outer
}

// newObject adds an object to a scope, and returns its place.
func (f *builder) newObject(s *scope, name string, q qualified) value {
	t := q.t
	if t.size > maxObjectBytes {
		f.fail("an object of %d bytes is larger than the limit of 2 GiB", t.size)
	}
	if f.facts.setsJump {
		s = f.root // longjmp may come back into a scope that has been left
	}
	o := f.describeObject(name, q)
	s.objects = append(s.objects, o)
	place := objectAt(t, o.address)
	place.align, place.qualifiers = q.align, q.qualifiers
	return place
}

func (f *builder) describeObject(name string, q qualified) object {
	site := &icfg.Site{Storage: icfg.Stack, Name: name, Pos: f.here(), Type: f.shapeOf(q.t), Align: q.alignment(), Model: f.fn.Model}
	qualifySite(site, q)
	return object{site, f.newRegister(icfg.Register{Width: f.size.width()}), q.t.size}
}

func (f *builder) temporary(t *ctype) value {
	if t.incomplete {
		f.fail("a value has an incomplete type")
	}
	return f.newObject(f.scope, "", qualified{t: t})
}

// expandCrossings writes the code of every crossing. It goes at the end of the
// list of nodes, from where layOut moves it.
func (f *builder) expandCrossings() {
	f.firstLine, f.lastLine = 0, 0
	for _, c := range f.crossings {
		next, start := c.at.Succs, len(f.nodes)
		f.open, f.pos = c.at, c.at.Pos
		from, to := c.from, c.to.scope
		var entered []*scope
		for from != to {
			if to == nil || from != nil && from.depth >= to.depth {
				f.leave(from, c)
				from = from.parent
			} else {
				entered, to = append(entered, to), to.parent
			}
		}
		for _, s := range slices.Backward(entered) {
			f.enter(s, c.to.node != nil)
		}
		f.open.Succs = next
		for _, n := range f.nodes[start:] {
			n.Implicit = true
		}
	}
	f.open = nil
}

func (f *builder) enter(s *scope, byJump bool) {
	if byJump && s.sealed != "" {
		f.fail("a jump into %s", s.sealed)
	}
	for _, o := range s.objects {
		n := f.emit(icfg.Alloc, f.word(o.size))
		n.Site, n.Dst = o.site, o.address.Reg
	}
	if s.hasLabel {
		for _, r := range s.registers {
			f.emit(icfg.Undefine).Dst = r.Reg
		}
	}
}

func (f *builder) leave(s *scope, c crossing) {
	if s.cleanup != nil && !c.isComputed {
		f.emitCall(s.cleanup[0], 0, s.cleanup[1])
	}
	if c.returns {
		return
	}
	for _, o := range slices.Backward(s.objects) {
		f.emit(icfg.Free, o.address).Site = o.site
	}
	if o := s.variable; o != nil {
		f.emit(icfg.Free, o.address).Site = o.site
	}
}
