package translate

import (
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// object stands for one object of a run at a time. Once that is dead, it may stand for another.
type object struct {
	site     *icfg.Site // nil for a function or an argument
	function *icfg.Function
	storage  icfg.Storage
	text     []byte     // the first bytes of a static object
	size     *term.Term // nil if it is not constant

	live, sizeSlot, place int // slots
	// cells has the slot of each byte that was touched. All states divide an object alike.
	cells     map[uint64]int
	cellSlots []int
	// untracked says that it has no cells, so that each step begins with any contents.
	untracked bool
	// holders are the slots that have ever held a pointer to it, unless it is static.
	holders  []int
	isHolder map[int]bool
}

// objectName tells objects apart. The zero name is that of translator.dangling.
type objectName struct {
	site     *icfg.Site
	function *icfg.Function
	context  *context
	ordinal  int    // among those that are alive at once; for an argument, one more than its index
	size     uint64 // one more than a constant size
}

// Limits on the live objects of one site and context.
const (
	mostInRegion    = 64
	mostAcrossSteps = 2
)

func (t *translator) objectNamed(name objectName, site *icfg.Site, storage icfg.Storage, size *term.Term) *object {
	o := t.objects[name]
	if o == nil {
		o = &object{site: site, function: name.function, storage: storage, cells: map[uint64]int{}, isHolder: map[int]bool{}}
		if size.IsConst() {
			o.size = size
		}
		if site != nil {
			o.text = site.Init
		}
		o.live = t.newSlot(slot{role: liveSlot, object: o, width: 1})
		o.sizeSlot = t.newSlot(slot{role: sizeSlot, object: o, width: t.width})
		o.place = t.newSlot(slot{role: placeSlot, object: o, width: t.width})
		t.objects[name] = o
	}
	return o
}

func (t *translator) word(v uint64) *term.Term { return term.Const(t.width, v) }

// constant returns the value of an operand that is no register.
func (t *translator) constant(o icfg.Operand) *value {
	switch o.Kind {
	case icfg.SiteAddress:
		t.hasLinkerSymbol = t.hasLinkerSymbol || o.Site.Undefined && o.Site.Size == 0
		return pointer(t.objectNamed(objectName{site: o.Site}, o.Site, icfg.Static, t.word(uint64(o.Site.Size))), t.word(o.Value))
	case icfg.FuncAddress:
		return pointer(t.objectNamed(objectName{function: o.Func}, nil, icfg.Static, t.word(0)), t.word(0))
	}
	return number(term.Const(o.Width, o.Value))
}

func (o *object) isLiteral() bool { return o.site != nil && o.site.ReadOnly && o.site.Name == "" }

func (o *object) alignment() uint64 {
	if o.site == nil {
		return 1
	}
	return uint64(max(o.site.Align, 1))
}

func (m *machine) isLive(o *object) *term.Term {
	if o.storage == icfg.Static {
		return always
	}
	return m.peek(o.live).bits
}

func (m *machine) sizeOf(o *object) *term.Term {
	if o.size != nil {
		return o.size
	}
	return m.read(o.sizeSlot).bits
}

// firstValue returns what a slot holds until it is written. An unknown value is another in each
// step, which allows more runs than the program has.
func (r *region) firstValue(i int) *value {
	if r.firstValues[i] == nil {
		switch s := r.slots[i]; {
		case s.role == liveSlot:
			r.firstValues[i] = number(never)
		case s.role == cellSlot && s.object.site != nil && s.object.site.Undefined:
			r.firstValues[i] = number(r.external(i))
		case s.role == cellSlot && s.object.storage == icfg.Static:
			r.firstValues[i] = r.initialiser(s)
		default:
			r.firstValues[i] = number(r.unknown(s.width))
		}
	}
	return r.firstValues[i]
}

// external returns the first value of a cell of a variable that is defined nowhere.
func (t *translator) external(i int) *term.Term {
	if s := t.slots[i]; t.externals[i] == nil {
		t.externals[i] = t.newVar(s.width, system.Rigid, true)
		t.exposed = true // it may hold a pointer
		v := &t.vars[len(t.vars)-1]
		v.External, v.Offset = s.object.site, s.offset
	}
	return t.externals[i]
}

func (t *translator) initialiser(s slot) *value {
	if reloc := t.relocAt(s.object, s.offset); reloc != nil {
		return t.constant(reloc.Value)
	}
	var bytes [8]byte
	copy(bytes[:], s.object.text[min(s.offset, uint64(len(s.object.text))):])
	return number(term.Const(s.width, binary.LittleEndian.Uint64(bytes[:])))
}

// relocAt returns the address in the initial value of o that covers an offset, if any.
func (t *translator) relocAt(o *object, offset uint64) *icfg.Reloc {
	if o.site == nil {
		return nil
	}
	t.steps += len(o.site.Relocs) / stepWork
	i := slices.IndexFunc(o.site.Relocs, func(r icfg.Reloc) bool { return offset-uint64(r.Offset) < uint64(t.width/8) })
	if i < 0 {
		return nil
	}
	return &o.site.Relocs[i]
}

// untrack gives up the contents of o. Pointers among them count as exposed.
func (t *translator) untrack(o *object) {
	if !o.untracked {
		o.untracked, t.stale = true, t.stale || len(o.cells) > 0
		t.exposed = t.exposed || o.site != nil && (len(o.site.Relocs) > 0 || o.site.Undefined)
	}
}

// Alloc takes the first name of the site whose object is surely dead.
func (m *machine) Alloc(n *icfg.Node, size *value) *value {
	return m.allocate(n.Site, m.expose(size))
}

func (m *machine) allocate(site *icfg.Site, size *term.Term) *value {
	name := objectName{site: site, context: m.context}
	if size.IsConst() {
		name.size = size.Value() + 1
	}
	if site.Storage == icfg.Stack {
		m.checkStack(name, size)
	}
	for inherited := 0; ; name.ordinal++ {
		o := m.objectNamed(name, site, site.Storage, size)
		if semantics.IsFalse(m.isLive(o)) {
			m.renew(o, size)
			return pointer(o, m.word(0))
		}
		if v := m.from.shape[o.live]; v != nil && (v.bits == nil || !semantics.IsFalse(v.bits)) {
			inherited++
		}
		if inherited == mostAcrossSteps || name.ordinal == mostInRegion {
			m.omit("a loop that allocates more and more")
			return number(m.word(0))
		}
	}
}

// checkStack accounts for the room that an object takes, as the interpreter does.
func (m *machine) checkStack(name objectName, size *term.Term) {
	if !m.wants(semantics.OutOfBounds) {
		return
	}
	if name.site.Sizing != icfg.PlainSize {
		m.omitIf(semantics.ExceedsStack(size), "an object that may not fit on the stack")
	}
	if size.IsConst() && m.objects[name] == nil {
		if m.stackBytes += size.Value(); m.stackBytes > semantics.StackLimit {
			m.result.Premises = m.result.Premises.With(semantics.OnStack)
		}
	}
}

// renew makes o stand for a new object. Pointers to the one before are left dangling.
func (m *machine) renew(o *object, size *term.Term) {
	m.count(len(o.holders) / fanout)
	for _, i := range o.holders {
		if v := m.values.get(i); v != nil && !semantics.IsFalse(v.pointsTo(o)) {
			rest := &value{bits: v.bits, isNumber: v.isNumber, referents: slices.DeleteFunc(slices.Clone(v.referents), func(r referent) bool { return r.object == o })}
			m.write(i, choose(v.pointsTo(o), pointer(m.dangling, v.bits), rest))
		}
	}
	m.leaveDangling(o)
	if m.values.get(o.live) != nil || m.values.get(o.place) != nil {
		m.count(len(o.cellSlots))
		for _, i := range append(slices.Clip(o.cellSlots), o.place) {
			m.write(i, number(m.unknown(m.slots[i].width)))
		}
	}
	if _, isUsed := m.histories[o]; isUsed {
		m.recordRange(pointer(o, m.word(0)), size, anyBytes())
	}
	m.write(o.live, number(always))
	if o.size == nil {
		m.write(o.sizeSlot, number(size))
	}
	if o.storage == icfg.Stack && !slices.Contains(m.context.objects, o) {
		m.context.objects = append(m.context.objects, o)
	}
	if o.storage == icfg.Heap && !m.userNode().Func.Model && !slices.Contains(m.heap, o) {
		m.heap = append(m.heap, o)
	}
}

// Free ends the life of whichever object p points into.
func (m *machine) Free(n *icfg.Node, p *value) {
	m.checkReserved(n, p)
	for _, r := range p.referents {
		m.release(r.object, r.when)
	}
}

func (m *machine) checkReserved(n *icfg.Node, p *value) {
	for _, r := range p.referents {
		if semantics.IsReservedFrom(n, r.object.site) {
			m.omitIf(r.when, "the release of memory that the library owns")
		}
	}
}

func (m *machine) release(o *object, when *term.Term) {
	if o.storage == icfg.Static || semantics.IsFalse(m.isLive(o)) {
		return
	}
	m.write(o.live, number(term.And(m.isLive(o), term.Not(when))))
	if isAlways(when) {
		for _, i := range o.cellSlots {
			m.values.set(i, nil)
		}
	}
}
