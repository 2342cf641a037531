package prove

// This file divides memory for nullness.go, into the members of access.go and the rest. Any other
// lvalue, such as *p or a[i], may be any member of a class of pointer types that C lets it alias.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// aliasClass is a set of the classes of lvalues. They are coarser than C's, since programs do
// convert between the addresses of pointers to different structs.
type aliasClass uint8

const (
	toText      aliasClass = 1 << iota // a pointer to characters
	toRecord                           // a pointer to a struct or a union
	toOtherType                        // a pointer to any other complete type
	unionMember                        // anything in a union, which may be read as another member
	anyPointer  = toText | toRecord | toOtherType
	anyLvalue   = anyPointer | unionMember
)

// classOfType is empty for a number. A pointer to void is in every class of pointers.
func classOfType(t *icfg.Type) aliasClass {
	switch {
	case t == nil:
		return anyLvalue
	case t.Kind == icfg.Bool || t.Kind == icfg.Signed || t.Kind == icfg.Unsigned || t.Kind == icfg.Float:
		return 0
	case t.Kind != icfg.Pointer || t.Elem.Kind == icfg.Opaque:
		return anyPointer
	case t.Elem.Kind == icfg.Struct || t.Elem.Kind == icfg.Union:
		return toRecord
	case t.Elem.Size == 1:
		return toText
	}
	return toOtherType
}

func classOfAccess(n *icfg.Node) aliasClass {
	if n.InUnion {
		return classOfType(n.Type) | unionMember
	}
	return classOfType(n.Type)
}

// memory has, for each part, the classes of lvalues that may hold what is displaced.
type memory struct {
	types     *typeTable
	positions map[string][]position           // of the members that are pointers, by name
	locals    map[*icfg.Function][]*icfg.Site // see localsOf
	members   map[position]aliasClass
	// anywhere was written by an lvalue that may be any member, and somewhere by any at all.
	anywhere, somewhere aliasClass
	// exposed are the members and the variables whose addresses are handed on untyped. Bytes may be copied from
	// any of them to any other, so they share inExposed.
	exposed      map[position]bool
	exposedNames map[string]bool // of those members
	inExposed    aliasClass
}

func newMemory(program *icfg.Program, types *typeTable) *memory {
	m := &memory{types: types, positions: map[string][]position{}, members: map[position]aliasClass{}, locals: map[*icfg.Function][]*icfg.Site{}}
	for _, t := range types.all {
		for i, f := range t.Fields {
			if at := types.recordOf(t).positions[i]; elementOf(f.Type).Kind == icfg.Pointer && !slices.Contains(m.positions[f.Name], at) {
				m.positions[f.Name] = append(m.positions[f.Name], at)
			}
		}
	}
	m.findExposed(program)
	return m
}

// findExposed looks at the arguments that are given as bytes: to the library to copy, or to a
// function of the program as a pointer to void or to characters.
func (m *memory) findExposed(program *icfg.Program) {
	m.exposed, m.exposedNames = map[position]bool{}, map[string]bool{}
	for _, n := range program.Nodes {
		for i := 1; n.Kind == icfg.Call && !n.Func.Model && i < len(n.Args); i++ {
			if !takesBytes(n.Callee(), i) {
				continue
			}
			if site := m.variableAt(n, i); site != nil {
				m.exposed[positionOfVariable(site)] = true
			} else if e := n.Source(i); e != nil && strings.Contains(e.Text, "&") {
				name := lastName(strings.TrimRight(e.Text, ") "))
				m.exposedNames[name] = true
				for _, p := range m.positions[name] {
					m.exposed[p] = true
				}
			}
		}
	}
}

// takesBytes reports whether an operand of a call of f may be copied as bytes. f is nil if it is not known.
func takesBytes(f *icfg.Function, operand int) bool {
	switch contract := semantics.ContractOf(f); {
	case contract != nil:
		return contract.Does(semantics.Copy)
	case f == nil:
		return true
	case f.Model || f.IsExternal():
		return false
	}
	return operand > len(f.Params) || classOfType(f.Regs[f.Params[operand-1]].Type)&toText != 0
}

func lastName(text string) string { return text[len(strings.TrimRightFunc(text, isInName)):] }

func positionOfVariable(site *icfg.Site) position {
	return variableArguments[0] - 1 - position(site.Index)
}

// positionsOf returns those of the member or the variable that a Load or a Store names. There are none if it may
// access any.
func (m *memory) positionsOf(n *icfg.Node) []position {
	if site := m.variableAt(n, 0); site != nil && site.Type != nil && site.Type.Kind == icfg.Pointer {
		return []position{positionOfVariable(site)}
	}
	if a := m.types.accessOf(n); a.kind == namedMember && n.Type.Kind == icfg.Pointer && !isElement(n) {
		return []position{a.position}
	}
	return nil
}

// isElement reports whether n accesses an element of its member.
func isElement(n *icfg.Node) bool {
	return slices.ContainsFunc(n.Member.Record.Fields, func(f icfg.Field) bool { return f.Name == n.Member.Name && f.Type.Kind == icfg.Array })
}

func isInName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// taint notes a displaced value in some members, or in any, and reports whether that is new.
func (m *memory) taint(positions []position, class aliasClass) (isNew bool) {
	m.somewhere |= class
	if len(positions) == 0 {
		isNew, m.anywhere = class&^m.anywhere != 0, m.anywhere|class
	}
	for _, p := range positions {
		isNew, m.members[p] = isNew || class&^m.members[p] != 0, m.members[p]|class
		if m.exposed[p] {
			m.inExposed |= class
		}
	}
	return isNew
}

// variableArguments stands for those of any call.
var variableArguments = []position{-1}

// variableAt returns the variable whose own address an operand is, or nil.
func (m *memory) variableAt(n *icfg.Node, operand int) *icfg.Site {
	address := n.Args[operand]
	if address.Kind != icfg.InRegister {
		return address.Site
	}
	if m.locals[n.Func] == nil {
		m.locals[n.Func] = localsOf(n.Func)
	}
	return m.locals[n.Func][address.Reg]
}

// localsOf gives, by register, the site of the Alloc that alone writes it.
func localsOf(f *icfg.Function) []*icfg.Site {
	sites := make([]*icfg.Site, len(f.Regs))
	for _, n := range f.Nodes {
		if n.Kind == icfg.Alloc && n.Dst != icfg.NoReg {
			sites[n.Dst] = n.Site
		}
	}
	for _, n := range f.Nodes {
		if n.Dst != icfg.NoReg && (n.Kind != icfg.Alloc || n.Site != sites[n.Dst]) {
			sites[n.Dst] = nil
		}
	}
	for _, r := range f.Params {
		sites[r] = nil
	}
	return sites
}

// isTainted reports whether a Load may read a displaced value.
func (m *memory) isTainted(n *icfg.Node) bool {
	positions, tainted := m.positionsOf(n), m.anywhere
	if len(positions) == 0 {
		tainted = m.somewhere
	}
	for _, p := range positions {
		tainted |= m.members[p]
		if m.exposed[p] {
			tainted |= m.inExposed
		}
	}
	return classOfAccess(n)&tainted != 0
}
