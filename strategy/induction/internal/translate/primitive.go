package translate

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// Perform runs calls and returns, and the primitives that need no more of the world than numbers.
func (m *machine) Perform(n *icfg.Node, operands []*value) bool {
	switch n.Kind {
	case icfg.Call:
		return m.call(n, operands)
	case icfg.Intrinsic:
		m.primitive(n, operands)
	case icfg.External:
		m.omit(n.Func.Name + ", which has no body")
	default:
		m.omit(n.Text)
	}
	return !m.hasEnded()
}

// shortcut runs the primitives of which [semantics.Step] knows less than the machine, and reports
// whether n is one. Those that ask how a value is held may have either answer.
func (m *machine) shortcut(n *icfg.Node, operands []*value) bool {
	switch n.Primitive {
	case icfg.Assume:
		m.Assume(m.isTrue(operands[0]))
	case icfg.May:
		m.Set(n, number(term.Bool(!semantics.IsFalse(m.isTrue(operands[0])))))
	case icfg.IsConcrete:
		m.Set(n, number(term.Bool(len(operands[0].referents) == 0 && operands[0].bits.IsConst())))
	case icfg.Split, icfg.Pin:
		m.Set(n, number(m.expose(operands[0])))
	case icfg.Offset, icfg.SameObject:
		// A dangling pointer has lost its object, so the answer may then be any. So has one that became a number.
		dangles, known := never, operands[0].bits
		for _, v := range operands {
			dangles = term.Or(dangles, v.pointsTo(m.dangling))
			m.noteWild(term.And(v.isNumber, term.Not(semantics.IsNull(v.bits))))
		}
		if n.Primitive == icfg.SameObject {
			known = m.sameObject(operands[0], operands[1], false)
		}
		if !semantics.IsFalse(dangles) {
			known = term.Ite(dangles, m.unknown(known.Width()), known)
		}
		m.Set(n, number(known))
	default:
		return false
	}
	return true
}

func (m *machine) primitive(n *icfg.Node, operands []*value) {
	switch n.Primitive {
	case icfg.Input:
		m.input(n, operands[0].bits.Value(), icfg.TypeKind(operands[1].bits.Value()))
	case icfg.Symbolic:
		m.makeSymbolic(n, operands[0], m.expose(operands[1]))
	case icfg.Exit:
		m.checkLeaks()
		m.Assume(never)
	case icfg.Abort, icfg.Fail:
		m.Assume(never)
	case icfg.AllocFails:
		m.decideFailure(n, m.Search.MallocMayFail, semantics.OnAllocations)
	case icfg.CallFails:
		m.decideFailure(n, m.Search.CallsMayFail, semantics.OnCalls)
	case icfg.Premise:
		m.rely(semantics.PremiseAt(n))
	case icfg.Printing:
		m.Set(n, number(never))
	case icfg.HeapSize, icfg.ObjectSize:
		if n.Primitive == icfg.HeapSize {
			m.checkReserved(n, operands[0])
		}
		size := m.word(0)
		for _, r := range operands[0].referents {
			size = term.Ite(r.when, m.sizeOf(r.object), size)
		}
		m.Set(n, number(size))
	case icfg.Argument:
		m.argument(n, operands[0].bits)
	default:
		m.omit("the library's use of " + n.Primitive.String())
	}
}

func (m *machine) rely(p semantics.Premise) {
	if p != semantics.OnLibraryState && m.Matters(m.stack) {
		m.result.Premises = m.result.Premises.With(p)
	}
}

func (m *machine) decideFailure(n *icfg.Node, mayFail bool, p semantics.Premise) {
	if mayFail {
		m.Set(n, number(m.unknown(1)))
		return
	}
	m.rely(p)
	m.Set(n, number(never))
}

func (m *machine) input(n *icfg.Node, size uint64, kind icfg.TypeKind) {
	width := uint8(8 * size)
	if kind == icfg.Bool {
		width = 1
	}
	v := m.newVar(width, m.role(), true)
	m.reads = append(m.reads, read{m.Term(), []*term.Term{v}})
	m.Set(n, number(v))
}

func (m *machine) makeSymbolic(n *icfg.Node, p *value, size *term.Term) {
	if !size.IsConst() || size.Value() > mostCopied {
		m.omit("an input that is large, or of a size that varies")
		return
	}
	r := read{when: m.Term()}
	for done := uint64(0); done < size.Value() && !m.isTooLarge(); {
		at := m.advance(p, done)
		v := m.newVar(m.widthAt(at, size.Value()-done), m.role(), true)
		m.store(n, at, number(v))
		r.parts, done = append(r.parts, v), done+uint64(v.Width()/8)
	}
	m.reads = append(m.reads, r)
}

func (m *machine) argument(n *icfg.Node, index *term.Term) {
	m.rely(semantics.OnArguments)
	args := append([]string{semantics.ProgramName}, m.Search.Inputs.Args...)
	switch i := index.Value(); {
	case !index.IsConst() || i >= uint64(len(args)) && len(m.Search.Inputs.SymbolicArgs) > 0:
		m.omit("a symbolic argument")
	case i >= uint64(len(args)):
		m.Set(n, number(m.word(0)))
	default:
		o := m.objectNamed(objectName{ordinal: int(i) + 1}, nil, icfg.Static, m.word(uint64(len(args[i])+1)))
		o.text = []byte(args[i])
		m.Set(n, pointer(o, m.word(0)))
	}
}

// checkLeaks leaves out a run that ends with any live heap object, whether it is lost or not.
func (m *machine) checkLeaks() {
	if !slices.Contains(m.Search.Detect, symbolic.Leak) {
		return
	}
	for _, o := range m.heap {
		m.noteOmission(m.isLive(o), "an object that may have leaked")
	}
}
