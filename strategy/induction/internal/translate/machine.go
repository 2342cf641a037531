package translate

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// machine is the state of the runs that come to one node of a region.
type machine struct {
	*region
	semantics.Guard
	values slotVector
}

var _ semantics.Mergeable[*value, *machine] = (*machine)(nil)

func (m *machine) hasEnded() bool { return semantics.IsFalse(m.Term()) }

// peek returns the value of a slot.
func (m *machine) peek(i int) *value {
	if v := m.values.get(i); v != nil {
		return v
	}
	return m.firstValue(i)
}

// read is peek, but has later steps see the same unknown value.
func (m *machine) read(i int) *value {
	v := m.peek(i)
	if m.values.get(i) == nil && !v.bits.IsConst() {
		m.write(i, v)
	}
	return v
}

func (m *machine) write(i int, v *value) {
	m.values.set(i, v)
	for _, r := range v.referents {
		if o := r.object; o.storage != icfg.Static && !o.isHolder[i] {
			o.isHolder[i], o.holders = true, append(o.holders, i)
		}
	}
}

// Clone returns a copy that changes independently.
func (m *machine) Clone() *machine { return &machine{m.region, m.Guard, m.values.clone()} }

// Merge takes what other holds in the runs where own does not hold.
func (m *machine) Merge(own *term.Term, other *machine) {
	differences := m.values.differences(&other.values)
	m.count(len(differences))
	merged := make([]*value, len(differences))
	for k, i := range differences {
		switch {
		case m.lacks(i):
			merged[k] = other.values.get(i)
		case other.lacks(i):
			merged[k] = m.values.get(i)
		default:
			merged[k] = choose(own, m.peek(i), other.peek(i))
		}
	}
	for k, i := range differences {
		m.values.set(i, merged[k])
	}
}

// lacks reports whether no run of m can read a slot before it is written.
func (m *machine) lacks(i int) bool {
	if s := m.slots[i]; s.role != registerSlot {
		return s.role == cellSlot && semantics.IsFalse(m.isLive(s.object))
	}
	return m.values.get(i) == nil
}

// Operand returns the value of n.Args[i].
func (m *machine) Operand(n *icfg.Node, i int) *value {
	o := n.Args[i]
	if o.Kind == icfg.InRegister {
		return m.peek(m.context.registers + int(o.Reg))
	}
	v := m.constant(o)
	if o.Kind != icfg.Constant {
		return m.Resize(v, o.Width)
	}
	return v
}

// Set writes n.Dst.
func (m *machine) Set(n *icfg.Node, v *value) {
	if n.Dst != icfg.NoReg {
		m.write(m.context.registers+int(n.Dst), m.Resize(v, n.Func.Regs[n.Dst].Width))
	}
}

// Bits returns the number, or a pointer's offset.
func (m *machine) Bits(v *value) *term.Term { return v.bits }

// Describe lists the objects of a pointer.
func (m *machine) Describe(v *value) semantics.Value {
	described := semantics.Value{Bits: v.bits}
	for _, r := range v.referents {
		o := r.object
		described.Referents = append(described.Referents, semantics.Referent{
			When: r.when, Offset: v.bits, Size: m.sizeOf(o), Dead: term.Not(m.isLive(o)), Storage: o.storage,
			ReadOnly: o.site != nil && o.site.ReadOnly, Code: o.function != nil,
		})
	}
	return described
}

// Unknown returns any number.
func (m *machine) Unknown(_ *icfg.Node, width uint8) *value { return number(m.unknown(width)) }

// Select returns yes where condition is not zero, and else no.
func (m *machine) Select(condition, yes, no *value) *value {
	return choose(m.isTrue(condition), yes, no)
}

func (m *machine) isTrue(v *value) *term.Term {
	return m.Compare(term.OpNe, v, number(term.Const(v.bits.Width(), 0)))
}

// Resize truncates or zero-extends.
func (m *machine) Resize(v *value, width uint8) *value {
	if v.bits.Width() == width {
		return v
	}
	return number(semantics.AtWidth(m.expose(v), width))
}

// omit ends the runs of m, because the system does not have what they do next.
func (m *machine) omit(what string) { m.omitIf(always, what) }

func (m *machine) omitIf(condition *term.Term, what string) {
	m.noteOmission(condition, what)
	m.Assume(term.Not(condition))
}

func (m *machine) noteOmission(condition *term.Term, what string) {
	m.isPartial = m.isPartial || !semantics.IsFalse(condition)
	if semantics.IsFalse(condition) || m.hasEnded() || !m.Matters(m.stack) {
		return
	}
	m.happens(system.Event{}, condition)
	if m.omission == "" {
		m.omission = fmt.Sprintf("%s: %s", m.userNode().Pos, what)
	}
}

func (m *machine) happens(e system.Event, condition *term.Term) {
	if when := term.And(m.Term(), condition); !semantics.IsFalse(when) {
		m.events = append(m.events, occurrence{e, when})
	}
}

func (m *machine) wants(kind semantics.Kind) bool {
	return m.Wants(system.Event{Node: m.userNode(), Kind: kind})
}

func (m *machine) noteWild(condition *term.Term) {
	if m.Matters(m.stack) {
		m.wild = term.Or(m.wild, term.And(m.Term(), condition))
	}
}

// check notes the faults of n, and ends the runs that have one which ends a run.
func (m *machine) check(n *icfg.Node, operands []*value) {
	if n.Kind == icfg.Assign && !semantics.IsDivision(n.Op) && !semantics.IsShift(n.Op) && (!n.Signed || !m.wants(semantics.SignedOverflow)) {
		return
	}
	if n.Kind == icfg.Assign || n.Kind == icfg.Alloc || n.Is(icfg.Check) {
		operands = slices.Clone(operands)
		for i, v := range operands {
			operands[i] = number(m.address(v))
		}
	}
	for _, o := range semantics.FaultsOf[*value](m, n, operands) {
		if access := accessOf(o.Subject); access != nil {
			isOfNumber := o.Cause == semantics.NullPointer || o.Cause == semantics.NoObject || o.Cause == semantics.FreeOfNoObject
			// The condition for an access of any length says only that it may fault. Such an access
			// reads the name of an input, which never faults, or its primitive is left out.
			if access.Extent == semantics.AnyBytes || isOfNumber && semantics.IsFalse(operands[o.Subject.Operand].isNumber) {
				continue
			}
			if o.Cause != semantics.NullPointer {
				m.noteWild(o.Cond)
			}
		}
		if m.wants(o.Kind) {
			m.happens(system.Event{Node: m.userNode(), Kind: o.Kind}, o.Cond)
		}
		if !o.Kind.IsOptional() {
			m.Assume(term.Not(o.Cond))
		}
	}
}

// accessOf returns the access whose pointer is the subject of a fault, or nil.
func accessOf(subject semantics.Subject) *semantics.Access {
	accesses := semantics.EffectOf(subject.Node).Accesses
	if i := slices.IndexFunc(accesses, func(a semantics.Access) bool { return a.Pointer == subject.Operand }); i >= 0 {
		return &accesses[i]
	}
	return nil
}
