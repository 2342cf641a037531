package prove

// This file is the memory model: a list of facts of the form "these bytes hold this value",
// with strong updates where two addresses differ by a constant. Any other write forgets the
// facts about each object that it may touch.

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// byteRange is some bytes of memory, at a constant distance from a term.
type byteRange struct {
	base         *term.Term
	offset, size int64
	pointer      value // says in which objects they may lie
	access       access
}

// cell is what is known of a range. Memory that no cell covers holds anything. A pointer
// in a cell has always escaped, so any cell may be dropped.
type cell struct {
	byteRange
	value value
	// fills says that value is one byte, and repeats.
	fills bool
	// source is where the cell was learned, which names it from pass to pass.
	source point
	// restsOnType says that it has outlasted a write only because of its access. Memory may be used
	// again for another type, so it then tells nothing to an access of another class.
	restsOnType bool
	// keptBy is the latest call that it has outlasted by a summary, if any.
	keptBy *icfg.Node
}

// outlasting returns c as it is after a write that only its type keeps from it, in a call or not.
func (c *cell) outlasting(call *icfg.Node) *cell {
	if c.restsOnType && c.keptBy == call {
		return c
	}
	kept := *c
	kept.restsOnType, kept.keptBy = true, call
	return &kept
}

const (
	mostCells = 96
	// wholeObject is the size of a range whose extent is not known.
	wholeObject = -1
	// farthest bounds offsets and sizes, so that no sum of them wraps around the addresses.
	farthest = 1 << 28
)

func rangeAt(p value, size int64) byteRange {
	address := p.bits
	if len(p.referents) == 1 && !p.unlisted {
		// If it is null instead, the run ends here.
		address = term.Binary(term.OpAdd, p.referents[0].object.address, p.referents[0].offset)
	}
	at := byteRange{base: address, size: size, pointer: p}
	if address.Op() == term.OpAdd && address.Arg(1).IsConst() {
		if offset := term.Signed(address.Width(), address.Arg(1).Value()); -farthest < offset && offset < farthest {
			at.base, at.offset = address.Arg(0), offset
		}
	}
	return at
}

func sizeOf(t *term.Term) int64 {
	if t.IsConst() && t.Value() < farthest {
		return int64(t.Value())
	}
	return wholeObject
}

func (p *byteRange) isBeside(q byteRange) bool {
	return p.size != wholeObject && q.size != wholeObject && term.Equal(p.base, q.base)
}

func (p *byteRange) covers(q byteRange) bool {
	return p.offset <= q.offset && q.offset+q.size <= p.offset+p.size && p.isBeside(q)
}

func (p *byteRange) is(q byteRange) bool { return p.size == q.size && p.covers(q) }

// mayHaveEscaped reports whether a pointer of unknown provenance may write where p points.
func (s *state) mayHaveEscaped(p value) bool {
	return p.unlisted || slices.ContainsFunc(p.referents, func(r referent) bool { return s.hasEscaped(r.object) })
}

func (s *state) mayShareObject(p, q value) bool {
	mayLeadTo := func(p, q value) bool {
		return slices.ContainsFunc(q.referents, func(r referent) bool { return s.mayPointInto(p, r.object) })
	}
	return p.unlisted && q.unlisted || isDerivedAlike(p, q) || mayLeadTo(p, q) || mayLeadTo(q, p)
}

// isDerivedAlike reports whether two pointers are seen to come from one object.
func isDerivedAlike(p, q value) bool {
	return p.unlisted && q.unlisted && p.anchor != nil && q.anchor != nil && term.Equal(p.anchor, q.anchor) ||
		slices.ContainsFunc(p.referents, func(r referent) bool {
			_, shared := q.referentIn(r.object)
			return shared
		})
}

// asWrite describes the bytes of a range as the summaries do.
func (p *byteRange) asWrite() write {
	w := write{access: p.access}
	if len(p.pointer.referents) == 1 && !p.pointer.unlisted && p.pointer.referents[0].object.site.Storage != icfg.Heap {
		w.site = p.pointer.referents[0].object.site
	}
	return w
}

// areTypesApart reports whether the classes of two accesses show that they do not overlap. Where
// the pointers are seen to come from one object, only members are trusted so.
func (s *state) areTypesApart(c *byteRange, written write, to value) bool {
	areMembers := c.access.record != nil && written.access.record != nil
	if !areMembers && isDerivedAlike(c.pointer, to) && !s.named[c.access] {
		s.lostMembers[c.access] = c.access.kind == namedMember
		return false
	}
	nameless := isNameless(written.access, c.access)
	return !s.hits(written, c.asWrite()) || !s.changes(verdict{!nameless, nameless}, c.access)
}

// forget drops what a write to a range may change.
func (s *state) forget(written byteRange) {
	s.forgetResults(written.pointer)
	kept, class := s.cells[:0], written.asWrite()
	var pieces []*cell
	for _, c := range s.cells {
		end := written.offset + written.size
		switch {
		case !c.isBeside(written) && !s.mayShareObject(c.pointer, written.pointer):
			kept = append(kept, c)
		case !c.isBeside(written):
			if s.areTypesApart(&c.byteRange, class, written.pointer) {
				kept = append(kept, c.outlasting(c.keptBy))
			}
		case end <= c.offset || c.offset+c.size <= written.offset:
			kept = append(kept, c)
		case c.fills:
			before, after := *c, *c
			before.size = written.offset - c.offset
			after.offset, after.size = end, c.offset+c.size-end
			pieces = append(pieces, slices.DeleteFunc([]*cell{&before, &after}, func(c *cell) bool { return c.size <= 0 })...)
		}
	}
	s.cells = append(kept, pieces...)
}

// accessedBy returns the bytes that a Load or a Store accesses through p.
func (s *state) accessedBy(n *icfg.Node, p value, width uint8) byteRange {
	at := rangeAt(p.plus(s.word(n.Offset)), int64(width/8))
	at.access = s.types().accessOf(n)
	return at
}

func (s *state) learn(c cell) {
	s.escape(c.value)
	if c.size <= 0 {
		return
	}
	if len(s.cells) >= mostCells {
		s.cells = s.cells[1:]
	}
	s.cells = append(s.cells, &c)
}

// recall returns what a range of at most 8 bytes is known to hold.
func (s *state) recall(at byteRange) (value, bool) {
	const everyByte = 0x0101010101010101
	for _, c := range s.cells {
		switch {
		case !c.fills && c.is(at):
			return c.value, true
		case c.fills && c.covers(at):
			width := uint8(8 * at.size)
			v := number(term.Binary(term.OpMul, semantics.AtWidth(c.value.bits, width), term.Const(width, everyByte)))
			v.undefined = c.value.undefined
			return v, true
		}
	}
	return value{}, false
}

func (s *state) Load(n *icfg.Node, p value, width uint8) value {
	s.assumeRelations(n, p)
	read := s.accessedBy(n, p, width)
	v := s.applyFacts(n, read, s.read(n, read))
	s.loads = append(s.loads, loaded{n, v.bits})
	if s.claim.Kind == semantics.Uninitialised && !s.holdsInput(p) {
		v.undefined = term.Or(v.undefined, s.isStray(read))
	}
	s.checkLoaded(n, v)
	s.passAccess(n, p)
	return v
}

// applyFacts adds to what n loads all that is known apart from the cells.
func (s *state) applyFacts(n *icfg.Node, at byteRange, v value) value {
	wasUnread, variable := v.unread, placeOf(n)
	v.unread = term.Bool(false)
	if variable.site != nil {
		s.readFrom(variable, v)
	}
	if s.claim.Kind == semantics.Uninitialised {
		isGiven := s.claim.AssignedOnly && s.claim.Variable == "" && isScalar(n.Type) && !isPutBack(n) && s.isOutside(at.pointer) && !s.isClaimed(n)
		if s.claim.Copied {
			isGiven = !s.isClaimed(n) && !s.isHandedGarbage(n.Func, n.Dst)
		}
		isGiven = isGiven || s.claim.FromWithin && s.isAsOnEntry(at.pointer)
		isSet := term.Or(term.And(term.Bool(isGiven), wasUnread), s.isInitialised(at.pointer, s.word(at.size)))
		v.undefined = term.And(v.undefined, term.Not(isSet))
	}
	return s.pointerIf(v, wasUnread, variable, func(all *nullness) level { return all.loadedBy(n) })
}

// isPutBack reports whether a Load fetches the bits that a store to a bit-field keeps.
func isPutBack(load *icfg.Node) bool {
	n := load.Succs[0]
	if n.Kind != icfg.Assign || n.Op != term.OpAnd {
		return false
	}
	for n.Kind == icfg.Assign {
		n = n.Succs[0]
	}
	return n.Kind == icfg.Store && n.Args[0] == load.Args[0] && n.Offset == load.Offset
}

// passAccess leaves out the runs that fault at an access before the claim's, because p is null.
func (s *state) passAccess(n *icfg.Node, p value) { s.passAccessIf(n, p, term.Bool(true)) }

func (s *state) passAccessIf(n *icfg.Node, p value, happens *term.Term) {
	mayPass := n.Volatile || n.Offset < 0 || n.Offset >= semantics.NullPage || len(s.graph.Program().Devices) > 0
	tells := s.claim.Kind == semantics.NullDereference && !s.isClaimed(n) || s.claim.Kind == inferring || s.claim.Kind == semantics.Leak
	// To other claims about faults it tells that an allocation has succeeded, unless a compiler would drop it.
	isUnused := n.Kind == icfg.Load && !s.infoOf(n.Func).liveness().IsLive(n.Succs[0], n.Dst)
	tells = tells || s.claim.Kind != "" && !s.isClaimed(n) && !p.unlisted && len(p.referents) > 0 && !isUnused
	if !tells || mayPass || p.bits.IsConst() || semantics.IsFalse(term.Not(p.isValid())) {
		return
	}
	passes := term.Not(semantics.IsZero(p.bits))
	if at := rangeAt(p, 0); !p.unlisted {
		passes = term.And(passes, p.hasReferent())
	} else if len(p.referents) == 0 && 0 < at.offset && at.offset < semantics.NullPage {
		passes = term.And(passes, term.Not(semantics.IsZero(at.base)))
	}
	s.relyOn("a null pointer would have faulted earlier", p.bits, func() { s.Assume(term.Or(term.Not(happens), passes)) })
}

// isStray returns the condition that a range is known to lie in an object that has ended, or
// outside its object. Analysers call what is read there uninitialised, whatever was written.
func (s *state) isStray(at byteRange) *term.Term {
	return at.pointer.pointsWhere(func(r referent) *term.Term {
		return term.Or(s.status(r.object).dead, semantics.IsOutside(r.offset, s.word(at.size), r.object.size))
	})
}

func (s *state) read(n *icfg.Node, at byteRange) value {
	if s.mayHaveChanged(n, at.pointer) {
		s.forgetChanged(n, at)
	} else if v, ok := s.constantAt(at); ok {
		return v
	}
	s.cells = slices.DeleteFunc(s.cells, func(c *cell) bool { return c.is(at) && !s.mayUse(c, n, at) })
	v, ok := s.recall(at)
	if !ok {
		v = s.unread(at)
		s.learn(cell{byteRange: at, value: v, source: point{s.in, n}})
		if !s.mayHaveChanged(n, at.pointer) {
			s.lookUp(at, v.bits)
		}
	}
	return v
}

// mayUse reports whether a cell tells what n reads from its range.
func (s *state) mayUse(c *cell, n *icfg.Node, at byteRange) (may bool) {
	if c.restsOnType && c.access != at.access {
		return false
	}
	if c.keptBy == nil || n.Expr == nil || c.keptBy.Callee() == nil {
		return true
	}
	s.relyOn(c.keptBy.Callee().Name+" leaves "+n.Expr.Text+" alone", c.value.bits, func() { may = true })
	return may
}

// mayHaveChanged reports whether a handler, a thread or a device may have written what n reads
// through p. In a program that installs handlers, that goes for plain variables too.
func (s *state) mayHaveChanged(n *icfg.Node, p value) bool {
	isMarked := n.Volatile || n.Atomic
	return isMarked && p.unlisted || s.startsThreads && s.isRaced(n, p) || slices.ContainsFunc(p.referents, func(r referent) bool {
		o, site := r.object, r.object.site
		if o.isCode || o.isArgument {
			return isMarked && s.hasEscaped(o)
		}
		if !isMarked && s.isLeftAloneByHandlers(placeOf(n)) {
			return false
		}
		return (isMarked || site.Volatile || site.Atomic || s.installsHandlers && site.Storage == icfg.Static) && s.unseen.MayChange(site)
	})
}

// isRaced reports whether another thread may write what n reads through p.
func (s *state) isRaced(n *icfg.Node, p value) bool {
	isWritten := func(r referent) bool {
		return r.object.site.Storage == icfg.Static && !r.object.isCode && !s.isConstant(r.object)
	}
	if !s.isInFirstThread() {
		return s.mayHaveEscaped(p) || slices.ContainsFunc(p.referents, isWritten)
	}
	return s.mayHaveEscaped(p) && s.mayHit(s.summaryOfCallbacks(), write{access: s.types().accessOf(n)})
}

// forgetChanged precedes a read of what may have changed. A volatile or atomic one may be how
// the program learns that other objects have.
func (s *state) forgetChanged(n *icfg.Node, at byteRange) {
	s.forget(at)
	if n.Volatile || n.Atomic {
		s.havoc(nil)
	}
}

// unread returns the contents of a range that no cell covers.
func (s *state) unread(at byteRange) value {
	v := s.foreign(uint8(8*at.size), "")
	if isLocal(at.pointer) && !s.holdsInput(at.pointer) || s.claim.Variable == "" || s.claim.Copied {
		v.undefined = term.Bool(true)
	}
	v.unread = term.Bool(true)
	s.unknownCells = append(s.unknownCells, unknownCell{at.asWrite(), at.pointer, v.bits, len(s.passedOver)})
	return v
}

// constantAt reads a static object that nothing writes.
func (s *state) constantAt(at byteRange) (value, bool) {
	if len(at.pointer.referents) != 1 || at.pointer.unlisted {
		return value{}, false
	}
	from := at.pointer.referents[0]
	site, offset := from.object.site, sizeOf(from.offset)
	if !s.isConstant(from.object) || offset == wholeObject || offset+at.size > site.Size {
		return value{}, false
	}
	pointerSize := int64(s.width / 8)
	for _, r := range site.Relocs {
		if r.Offset == offset && at.size == pointerSize {
			return s.initialAddress(r.Value), true
		}
	}
	bits, isNumber := initialBits(site, offset, at.size, pointerSize)
	return number(term.Const(uint8(8*at.size), bits)), isNumber
}

// initialBits returns what some bytes of a static object start as, unless an address overlaps them.
func initialBits(site *icfg.Site, offset, size, pointerSize int64) (bits uint64, isNumber bool) {
	if slices.ContainsFunc(site.Relocs, func(r icfg.Reloc) bool { return r.Offset < offset+size && offset < r.Offset+pointerSize }) {
		return 0, false
	}
	for i := range max(0, min(size, int64(len(site.Init))-offset)) {
		bits |= uint64(site.Init[offset+i]) << (8 * i)
	}
	return bits, true
}

func (s *state) isConstant(o *object) bool {
	return !o.isCode && s.unseen.IsConstant(o.site) && !s.mayBeReplaced(o.site.Weak)
}

func (s *state) Store(n *icfg.Node, p, v value) {
	at := s.accessedBy(n, p, v.bits.Width())
	noteElement(p, n.Offset+at.size)
	s.assumeRelations(n, p)
	s.writePrefix(at.pointer, s.word(at.size), v.undefined)
	s.write(cell{byteRange: at, value: v, source: point{s.in, n}})
	s.noteBreaches(n, p)
	s.passAccess(n, p)
	s.passStore(p)
}

func (s *state) Fill(n *icfg.Node, to, v, size value) {
	s.writePrefix(to, size.bits, v.undefined)
	at := rangeAt(to, sizeOf(size.bits))
	s.forgetBlock(at)
	s.learn(cell{byteRange: at, value: v, fills: true, source: point{s.in, n}})
	s.passAccessIf(n, to, term.Not(semantics.IsZero(size.bits)))
}

// forgetBlock is for a Copy or a Fill, in the user's code or in the memcpy or the like that it calls.
func (s *state) forgetBlock(written byteRange) {
	switch n := s.userNode; {
	case n == nil:
	case n.Kind == icfg.Copy || n.Kind == icfg.Fill:
		written.access = s.blockAccess(n, 0)
	case len(n.Args) > 1 && semantics.ContractOf(n.Callee()) != nil && semantics.ContractOf(n.Callee()).Operand(n.Callee(), 1).Use.Has(semantics.Write):
		written.access = s.blockAccess(n, 1)
	}
	s.forget(written)
}

func (s *state) write(c cell) {
	s.forget(c.byteRange)
	s.learn(c)
}

// Copy carries over the cells that lie within the source.
func (s *state) Copy(n *icfg.Node, to, from, size value) {
	source, target := rangeAt(from, sizeOf(size.bits)), rangeAt(to, sizeOf(size.bits))
	if s.mayHaveChanged(n, from) {
		s.forgetChanged(n, source)
	}
	var copied []cell
	for _, c := range s.cells {
		if source.covers(c.byteRange) {
			d := *c
			d.base, d.offset, d.pointer, d.source = target.base, c.offset-source.offset+target.offset, to, point{s.in, n}
			copied = append(copied, d)
		}
	}
	if s.claim.Kind == semantics.Uninitialised {
		s.writePrefix(to, size.bits, term.Not(s.isInitialised(from, size.bits)))
	}
	s.forgetBlock(target)
	for _, c := range copied {
		s.learn(c)
	}
	s.passAccessIf(n, to, term.Not(semantics.IsZero(size.bits)))
	s.passAccessIf(n, from, term.Not(semantics.IsZero(size.bits)))
}

func (s *state) mergeCells(own *term.Term, other *state) []*cell {
	merged := make([]*cell, 0, len(s.cells)+1)
	for _, c := range s.cells {
		if slices.Contains(other.cells, c) {
			merged = append(merged, c)
		}
	}
	shared := len(merged)
	orAnything := func(in *state, c *cell) value {
		if v, ok := in.recall(c.byteRange); ok {
			return v
		}
		return s.unread(c.byteRange)
	}
	for _, sides := range [...][2]*state{{s, other}, {other, s}} {
		for _, c := range sides[0].cells {
			if len(merged) == mostCells || slices.Contains(merged[:shared], c) || twinIn(merged[shared:], c) != nil {
				continue
			}
			m := *c
			// One address may have been reached through pointers of which different things are known.
			if d := twinIn(sides[1].cells, c); d != nil && !m.mergeWith(d) {
				continue
			}
			if !m.fills {
				m.value = choose(own, orAnything(s, c), orAnything(other, c))
			}
			if !m.fills || s.knows(c) && other.knows(c) {
				merged = append(merged, &m)
			}
		}
	}
	return merged
}

// mergeWith weakens what c says of its place to hold of its twin too, and reports whether it is still of use.
func (c *cell) mergeWith(twin *cell) bool {
	switch p := &c.pointer; {
	case !twin.pointer.hasReferentsOf(*p) || twin.pointer.unlisted && !p.unlisted:
		p.unlisted, p.since = true, always
	case twin.pointer.unlisted:
		p.since = max(p.since, twin.pointer.since)
	}
	c.restsOnType, c.keptBy = c.restsOnType || twin.restsOnType, cmp.Or(c.keptBy, twin.keptBy)
	if c.access != twin.access {
		c.access = access{}
		return !c.restsOnType
	}
	return true
}

// twinIn returns the cell that has the range and the form of c, or nil.
func twinIn(cells []*cell, c *cell) *cell {
	for _, d := range cells {
		if d.offset == c.offset && d.size == c.size && d.fills == c.fills && term.Equal(d.base, c.base) {
			return d
		}
	}
	return nil
}

// knows reports whether what c says holds in s.
func (s *state) knows(c *cell) bool {
	if !c.fills {
		v, ok := s.recall(c.byteRange)
		return ok && v.equal(c.value)
	}
	return slices.ContainsFunc(s.cells, func(d *cell) bool { return d.fills && d.covers(c.byteRange) && d.value.equal(c.value) })
}
