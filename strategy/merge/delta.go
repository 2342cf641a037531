package merge

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// delta is what some paths through a region have changed in the state at its entry. It is
// the encoder's machine, and is given only the nodes that [encoder.admits].
type delta struct {
	semantics.Guard
	e *encoder
	// frame has the registers that were not written. It is nil in a callee.
	frame     *symbolic.Frame
	registers []binding
	stores    []store // which do not overlap
	// calls are those in its frame of the state that count towards names.
	calls []*icfg.Node
	steps int
	// loaded is the value for the Load that has just been admitted.
	loaded memory.Value
}

type binding struct {
	register icfg.Reg
	value    memory.Value
}

// cell is some bytes at a plain pointer, or for a load at any pointer into one object.
type cell struct {
	pointer memory.Value
	size    uint64
}

func (c cell) overlaps(other cell) bool {
	a, b := c.pointer, other.pointer
	return a.Object().Is(b.Object()) &&
		(!a.IsPlainPointer() || !b.IsPlainPointer() || a.Bits() < b.Bits()+other.size && b.Bits() < a.Bits()+c.size)
}

func (c cell) width() uint8 { return uint8(8 * c.size) }

type store struct {
	cell
	value memory.Value
	// isHot says that later code may need what was stored to be concrete.
	isHot bool
}

func (d *delta) Clone() *delta {
	d.e.deltas++
	c := *d
	c.registers, c.stores, c.calls = slices.Clone(d.registers), slices.Clone(d.stores), slices.Clip(d.calls)
	return &c
}

func (d *delta) indexOf(r icfg.Reg) int {
	return slices.IndexFunc(d.registers, func(b binding) bool { return b.register == r })
}

func (d *delta) register(r icfg.Reg) memory.Value {
	if i := d.indexOf(r); i >= 0 {
		return d.registers[i].value
	}
	if d.frame == nil {
		return memory.Value{} // a callee has written each register that it reads
	}
	return d.e.readRegister(d.frame, r)
}

func (d *delta) set(r icfg.Reg, v memory.Value) {
	if i := d.indexOf(r); i >= 0 {
		d.registers[i].value = v
	} else if r != icfg.NoReg {
		d.registers = append(d.registers, binding{r, v})
	}
}

// storeAt returns the index of the store to c, or -1. It fails if another one overlaps c.
func (d *delta) storeAt(c cell) (index int, ok bool) {
	i := slices.IndexFunc(d.stores, func(s store) bool { return s.overlaps(c) })
	return i, i < 0 || d.stores[i].cell == c
}

// read returns what c holds, if that is simple and no fault.
func (d *delta) read(c cell) (memory.Value, bool) {
	i, ok := d.storeAt(c)
	switch {
	case !ok:
		return memory.Value{}, false
	case i >= 0:
		return d.stores[i].value, true
	}
	return d.e.readMemory(c)
}

// cellOf returns what a Load or a Store accesses. Its pointer has one object.
func (d *delta) cellOf(n *icfg.Node, pointer memory.Value, width uint8) cell {
	pointerWidth := n.Args[0].Width
	return cell{d.e.mmu.Binary(term.OpAdd, pointer, memory.Number(uint64(n.Offset)&term.Mask(pointerWidth)), pointerWidth), uint64(width / 8)}
}

// The rest implements semantics.Machine. A value carries its width, since the encoder asks for its bits.

type value struct {
	memory.Value
	width uint8
}

func (d *delta) Operand(n *icfg.Node, i int) value {
	o := n.Args[i]
	if o.Kind == icfg.InRegister {
		return value{d.register(o.Reg), o.Width}
	}
	return value{d.e.x.Engine().Space().Constant(o), o.Width}
}

func (d *delta) Set(n *icfg.Node, v value) { d.set(n.Dst, v.Value) }

// Bits gives a pointer's offset. Compute does not rely on that.
func (*delta) Bits(v value) *term.Term { return v.Term(v.width) }

func (d *delta) Compute(n *icfg.Node, operands []value, bits *term.Term) value {
	x, y := operands[0], operands[len(operands)-1]
	if n.Op.IsComparison() || x.IsNumber() && y.IsNumber() {
		return value{memory.FromTerm(bits), bits.Width()}
	}
	return value{d.e.mmu.Binary(n.Op, x.Value, y.Value, x.width), x.width}
}

func (d *delta) Compare(op term.Op, x, y value) *term.Term {
	return d.e.mmu.Compare(op, x.Value, y.Value, x.width)
}

func (d *delta) Select(condition, yes, no value) value {
	return value{d.e.mmu.Choose(term.Not(semantics.IsZero(d.Bits(condition))), yes.Value, no.Value, yes.width), yes.width}
}

// Unknown is asked only for a variable that is dead.
func (*delta) Unknown(_ *icfg.Node, width uint8) value { return value{width: width} }

func (d *delta) Load(_ *icfg.Node, _ value, width uint8) value { return value{d.loaded, width} }

func (d *delta) Store(n *icfg.Node, pointer, v value) {
	s := store{d.cellOf(n, pointer.Value, v.width), v.Value, d.e.isHotStore(n)}
	if i, _ := d.storeAt(s.cell); i >= 0 {
		d.stores[i] = s
	} else {
		d.stores = append(d.stores, s)
	}
}

// Perform is asked only for a premise that the path has noted.
func (*delta) Perform(*icfg.Node, []value) bool { return true }

// No node that needs one of these is admitted.
const notAdmitted = "merge: a node that is not admitted"

func (*delta) Describe(value) semantics.Value       { panic(notAdmitted) }
func (*delta) Resize(value, uint8) value            { panic(notAdmitted) }
func (*delta) Copy(*icfg.Node, value, value, value) { panic(notAdmitted) }
func (*delta) Fill(*icfg.Node, value, value, value) { panic(notAdmitted) }
func (*delta) Alloc(*icfg.Node, value) value        { panic(notAdmitted) }
func (*delta) Free(*icfg.Node, value)               { panic(notAdmitted) }
