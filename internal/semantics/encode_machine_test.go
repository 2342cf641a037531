package semantics_test

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// flat is an exact machine for small programs. A value is its bits, each site has one
// object at a fixed address, and every call reads the next input.
type flat struct {
	semantics.Guard
	registers map[icfg.Reg]*term.Term
	bytes     map[*icfg.Site][]*term.Term
	dead      map[*icfg.Site]*term.Term
	inputs    uint64 // read so far; they are the variables 0, 1, ...
	result    *term.Term
}

// Objects lie so far apart that no index of the generated programs leads from one to another.
const spacingBits = 24

func addressOf(site *icfg.Site) uint64 { return uint64(2*site.Index+3) << (spacingBits - 1) }
func word(n uint64) *term.Term         { return term.Const(64, n) }

func newFlat(p *icfg.Program) *flat {
	m := &flat{registers: map[icfg.Reg]*term.Term{}, bytes: map[*icfg.Site][]*term.Term{}, dead: map[*icfg.Site]*term.Term{}}
	for _, site := range p.Sites {
		if site.Storage == icfg.Static && !site.Model {
			m.create(site, uint64(site.Size))
		}
	}
	return m
}

func (m *flat) create(site *icfg.Site, size uint64) {
	m.bytes[site], m.dead[site] = slices.Repeat([]*term.Term{term.Const(8, 0)}, int(size)), term.Bool(false)
	for i, b := range site.Init {
		m.bytes[site][i] = term.Const(8, uint64(b))
	}
}

func (m *flat) Clone() *flat {
	c := *m
	c.registers, c.bytes, c.dead = maps.Clone(m.registers), maps.Clone(m.bytes), maps.Clone(m.dead)
	for site, bytes := range c.bytes {
		c.bytes[site] = slices.Clone(bytes)
	}
	return &c
}

func (m *flat) Merge(own *term.Term, other *flat) {
	for r, theirs := range other.registers {
		if ours := m.registers[r]; ours != nil {
			theirs = term.Ite(own, ours, theirs)
		}
		m.registers[r] = theirs
	}
	for site, theirs := range other.bytes {
		for i, ours := range m.bytes[site] {
			theirs[i] = term.Ite(own, ours, theirs[i])
		}
		if dead := m.dead[site]; dead != nil {
			other.dead[site] = term.Ite(own, dead, other.dead[site])
		}
		m.bytes[site], m.dead[site] = theirs, other.dead[site]
	}
}

func (m *flat) Operand(n *icfg.Node, i int) *term.Term {
	switch o := n.Args[i]; o.Kind {
	case icfg.InRegister:
		return m.registers[o.Reg]
	case icfg.SiteAddress:
		return word(addressOf(o.Site) + o.Value)
	default:
		return term.Const(o.Width, o.Value)
	}
}

func (m *flat) Describe(v *term.Term) semantics.Value {
	described := semantics.Value{Bits: v}
	if v.Width() != 64 {
		return described
	}
	for site, bytes := range m.bytes {
		described.Referents = append(described.Referents, semantics.Referent{
			When:   term.Eq(term.Binary(term.OpLShr, v, word(spacingBits)), word(addressOf(site)>>spacingBits)),
			Offset: term.Binary(term.OpSub, v, word(addressOf(site))), Size: word(uint64(len(bytes))),
			Dead: m.dead[site], Storage: site.Storage, ReadOnly: site.ReadOnly,
		})
	}
	return described
}

func (m *flat) Set(n *icfg.Node, v *term.Term)               { m.registers[n.Dst] = v }
func (m *flat) Bits(v *term.Term) *term.Term                 { return v }
func (m *flat) Unknown(_ *icfg.Node, width uint8) *term.Term { return term.Const(width, 0) }
func (m *flat) Free(n *icfg.Node, _ *term.Term)              { m.dead[n.Site] = term.Bool(true) }

func (m *flat) Compute(_ *icfg.Node, _ []*term.Term, bits *term.Term) *term.Term { return bits }
func (m *flat) Compare(op term.Op, x, y *term.Term) *term.Term                   { return term.Binary(op, x, y) }

func (m *flat) Select(condition, yes, no *term.Term) *term.Term {
	return term.Ite(term.Eq(condition, term.Const(condition.Width(), 0)), no, yes)
}

func (m *flat) Resize(v *term.Term, width uint8) *term.Term {
	if width > v.Width() {
		return term.Unary(term.OpZExt, width, v)
	}
	return term.Extract(v, 0, width)
}

// each visits every byte of memory with the condition that it is the one at pointer plus offset.
func (m *flat) each(pointer *term.Term, offset int64, visit func(isIt *term.Term, b **term.Term)) {
	for site, bytes := range m.bytes {
		for i := range bytes {
			visit(term.Eq(pointer, word(addressOf(site)+uint64(i)-uint64(offset))), &bytes[i])
		}
	}
}

func (m *flat) read(pointer *term.Term, offset int64) *term.Term {
	found := term.Const(8, 0)
	m.each(pointer, offset, func(isIt *term.Term, b **term.Term) { found = term.Ite(isIt, *b, found) })
	return found
}

func (m *flat) write(pointer *term.Term, offset int64, v *term.Term) {
	m.each(pointer, offset, func(isIt *term.Term, b **term.Term) { *b = term.Ite(isIt, v, *b) })
}

func (m *flat) Load(n *icfg.Node, pointer *term.Term, width uint8) *term.Term {
	v := m.read(pointer, n.Offset)
	for i := int64(1); v.Width() < width; i++ {
		v = term.Concat(m.read(pointer, n.Offset+i), v)
	}
	return v
}

func (m *flat) Store(n *icfg.Node, pointer, v *term.Term) {
	for i := range v.Width() / 8 {
		m.write(pointer, n.Offset+int64(i), term.Extract(v, 8*i, 8))
	}
}

func (m *flat) Copy(_ *icfg.Node, to, from, size *term.Term) {
	before := m.Clone()
	for i := range int64(size.Value()) {
		m.write(to, i, before.read(from, i))
	}
}

func (m *flat) Fill(_ *icfg.Node, to, v, size *term.Term) {
	for i := range int64(size.Value()) {
		m.write(to, i, v)
	}
}

func (m *flat) Alloc(n *icfg.Node, size *term.Term) *term.Term {
	m.create(n.Site, size.Value())
	return word(addressOf(n.Site))
}

func (m *flat) Perform(n *icfg.Node, operands []*term.Term) bool {
	if n.Kind == icfg.Return {
		m.result = operands[0]
		return true
	}
	if site := n.Succs[0]; site.Dst != icfg.NoReg {
		m.Set(site, term.Var(32, m.inputs))
	}
	m.inputs++
	return true
}
