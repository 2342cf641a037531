package interpolate

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/domain"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// aspect is what a variable of a formula says of its place. A formula does not hold
// in a state where one of its variables has no value.
type aspect uint8

const (
	asNumber aspect = iota // has no value if the place holds a pointer
	asOffset               // has no value unless the place holds a pointer to one object
	asBase                 // the ID of that object, or zero for a number
	asLive                 // whether the object is live
	asSize                 // has no value if the object is dead
)

// location is what a variable of a formula stands for.
type location struct {
	canon.Place
	function *icfg.Function // of a register
	aspect   aspect
	width    uint8 // of the place
}

type locationKey struct {
	object, offset uint64
	function       *icfg.Function
	depth          int32
	reg            icfg.Reg
	aspect         aspect
	width          uint8
}

// vocabulary numbers the locations, from one, and makes the universal variables.
type vocabulary struct {
	variables  map[locationKey]*term.Term
	locations  []location
	objects    map[uint64]*memory.Object // that a base may be compared with, by ID
	universals uint64
	mmu        *memory.MMU
}

func newVocabulary(space *memory.Space) *vocabulary {
	return &vocabulary{
		variables: map[locationKey]*term.Term{}, objects: map[uint64]*memory.Object{},
		locations: make([]location, 1), mmu: space.NewMMU(1),
	}
}

func (v *vocabulary) variable(l location) *term.Term {
	key := locationKey{offset: l.Offset, function: l.function, depth: l.Depth, reg: l.Reg, aspect: l.aspect, width: l.width}
	if l.Object != nil {
		key.object = l.Object.ID()
	}
	t := v.variables[key]
	if t == nil {
		width := l.width
		if l.aspect == asBase {
			width = 64
		}
		t = term.Var(width, uint64(len(v.locations)))
		v.variables[key], v.locations = t, append(v.locations, l)
	}
	return t
}

// universal returns a variable that no formula has yet. Reusing one would tie two
// inputs together.
func (v *vocabulary) universal(width uint8) *term.Term {
	v.universals++
	return memory.Variable(memory.FromEngine, memory.Derive(universalName, 0, v.universals), width)
}

// universalName is what the names of universal variables are derived from.
const universalName = 0x7072756e65

func isUniversal(v *term.Term) bool { return memory.OriginOf(v) == memory.FromEngine }

func (v *vocabulary) idOf(o *memory.Object) *term.Term {
	v.objects[o.ID()] = o
	return term.Const(64, o.ID())
}

// valuation gives the variables of formulas their values in one state.
type valuation struct {
	*vocabulary
	state  *symbolic.State
	frames []*symbolic.Frame // by depth
	// undefined is set when a variable turns out to have no value.
	undefined bool
}

func (v *vocabulary) valuationIn(s *symbolic.State) *valuation {
	r := &valuation{vocabulary: v, state: s, frames: make([]*symbolic.Frame, s.Frame().Depth()+1)}
	for f := s.Frame(); f != nil; f = f.Caller() {
		r.frames[f.Depth()] = f
	}
	return r
}

// number returns the value of a variable that is not universal.
func (r *valuation) number(variable *term.Term) memory.Value {
	l, heap := &r.locations[variable.Value()], r.state.Heap()
	var v memory.Value
	var ok bool
	if l.Object == nil {
		ok = int(l.Depth) < len(r.frames) && r.frames[l.Depth].Node().Func == l.function
		if ok {
			v = r.frames[l.Depth].Register(l.Reg)
		}
	} else {
		switch o := heap.Find(l.Object); {
		case l.aspect == asLive && o != nil:
			return memory.Number(1)
		case l.aspect == asLive:
			return memory.Number(0)
		case o == nil:
		case l.aspect == asSize:
			return o.Size()
		default:
			v = r.mmu.Read(heap, o, l.Offset, uint64(l.width/8))
			ok = r.mmu.TakeExposure() == nil
		}
	}
	switch o := v.Object(); {
	case !ok:
	case l.aspect == asNumber && v.IsNumber():
		return v
	case l.aspect == asBase && v.IsNumber():
		return memory.Number(0)
	case o == nil || o.IsMadeUp():
	case l.aspect == asOffset:
		return v.Offset()
	case l.aspect == asBase:
		return memory.Number(o.ID())
	}
	r.undefined = true
	return memory.Number(0)
}

// replace is the replacement of each location by what it holds.
func (r *valuation) replace(v *term.Term) *term.Term {
	if isUniversal(v) {
		return nil
	}
	return r.number(v).Term(v.Width())
}

// claim returns the condition, on the inputs of the state, that a holds.
func (r *valuation) claim(a atom) *term.Term {
	r.undefined = false
	s := domain.Linear{Width: a.width}
	for _, part := range a.summands {
		if t := part.Term; t.Op() != term.OpVar || isUniversal(t) {
			s.Add(replacement(r.replace).in(t), part.Factor)
		} else if v := r.number(t); v.IsPlain() {
			s.Constant += part.Factor * v.Bits()
		} else {
			s.Add(v.Term(a.width), part.Factor)
		}
	}
	s.Normalise(0)
	switch {
	case r.undefined:
		return term.Bool(false)
	case len(s.Summands) == 0:
		return term.Bool(a.set.Contains(s.Constant))
	}
	return a.set.Holds(s.AsTerm())
}
