// Package device gives memory-mapped devices their meaning in the IR, so that no technique has
// to know of them. An access whose address may be a mere number becomes
//
//	if is_number(p) and the bytes at p lie within a device
//		r = input(size)       for a read, and nothing for a write
//	else
//		r = load [p]
//
// A pointer that comes from an object never leads to a device, however far it strays.
package device

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Merge checks devices against the width of a pointer, and returns them in order, with those
// that touch or overlap joined.
func Merge(devices []icfg.Device, width uint8) ([]icfg.Device, error) {
	var merged []icfg.Device
	for _, d := range slices.SortedFunc(slices.Values(devices), func(a, b icfg.Device) int { return cmp.Compare(a.Start, b.Start) }) {
		switch top := term.Mask(width); {
		case d.Size == 0:
			return nil, fmt.Errorf("the device %s is empty", d)
		case d.Start > top || d.Size-1 > top-d.Start:
			return nil, fmt.Errorf("the device %s lies beyond the addresses of %d bits", d, width)
		case len(merged) > 0 && d.Start-merged[len(merged)-1].Start <= merged[len(merged)-1].Size:
			last := &merged[len(merged)-1]
			last.Size = max(last.Size, d.Start-last.Start+d.Size)
		default:
			merged = append(merged, d)
		}
	}
	if len(merged) == 1 && merged[0].Size-1 == term.Mask(width) {
		return nil, errors.New("the devices leave no address for the program")
	}
	return merged, nil
}

// Map rewrites the accesses of p for devices that [Merge] returned.
func Map(p *icfg.Program, devices []icfg.Device) {
	if len(devices) == 0 {
		return
	}
	p.Devices = devices
	const label = "device\x00"
	name := &icfg.Site{Model: true, ReadOnly: true, Align: 1, Size: int64(len(label)), Init: []byte(label)}
	p.Sites = append(p.Sites, name)
	for _, f := range p.Functions {
		r := rewriter{program: p, fn: f, width: uint8(8 * p.PointerSize), name: name, mayBeNumber: registersThatMayBeNumbers(f)}
		r.rewrite()
	}
	p.Number()
}

// registersThatMayBeNumbers marks all registers but those that only ever hold the address of
// a variable or of a new object, plus some offset.
func registersThatMayBeNumbers(f *icfg.Function) []bool {
	marked := make([]bool, len(f.Regs))
	derived := map[icfg.Reg][]icfg.Reg{}
	work := slices.Clone(f.Params)
	for _, n := range f.Nodes {
		keepsObject := n.Kind == icfg.Move || n.Kind == icfg.Assign && n.Pointers == icfg.Advance
		switch {
		case n.Dst == icfg.NoReg || n.Kind == icfg.Alloc || keepsObject && n.Args[0].Kind == icfg.SiteAddress:
		case keepsObject && n.Args[0].Kind == icfg.InRegister:
			derived[n.Args[0].Reg] = append(derived[n.Args[0].Reg], n.Dst)
		default:
			work = append(work, n.Dst)
		}
	}
	for i := 0; i < len(work); i++ {
		if r := work[i]; !marked[r] {
			marked[r], work = true, append(work, derived[r]...)
		}
	}
	return marked
}

type rewriter struct {
	program     *icfg.Program
	fn          *icfg.Function
	width       uint8      // of a pointer
	name        *icfg.Site // of an input that a copy reads
	mayBeNumber []bool     // by register

	access *icfg.Node   // a copy of the node that is being rewritten
	made   []*icfg.Node // in its place, each before those that lead to it
}

func (r *rewriter) rewrite() {
	var nodes []*icfg.Node
	for _, n := range r.fn.Nodes {
		nodes = append(nodes, n)
		access := *n
		r.access, r.made = &access, nil
		if first := r.replacement(); first != nil {
			*n = *first // so that whatever led to the access leads here
			slices.Reverse(r.made)
			nodes = append(nodes, r.made[1:]...)
		}
	}
	r.fn.Nodes = nodes
}

// step makes some nodes, and returns the first.
type step func() *icfg.Node

// replacement makes the nodes for the access, and returns the first. It returns nil if the
// node cannot touch a device.
func (r *rewriter) replacement() *icfg.Node {
	n := r.access
	accesses := semantics.EffectOf(n).Accesses
	if !slices.Contains([]icfg.Kind{icfg.Load, icfg.Store, icfg.Copy, icfg.Fill}, n.Kind) ||
		!slices.ContainsFunc(accesses, func(a semantics.Access) bool { return len(r.candidates(a)) > 0 }) {
		return nil
	}
	asItIs := func() *icfg.Node { return r.add(*n) }
	nothing := func() *icfg.Node { return r.visible(icfg.Node{Kind: icfg.Nop, Dst: icfg.NoReg}) }
	switch n.Kind {
	case icfg.Load:
		return r.choose(accesses[0], r.input, asItIs)
	case icfg.Copy:
		from, to := accesses[0], accesses[1]
		return r.choose(to,
			func() *icfg.Node { return r.choose(from, nothing, r.checkSource) },
			func() *icfg.Node { return r.choose(from, r.fillWithInput, asItIs) })
	}
	return r.choose(accesses[0], nothing, asItIs)
}

// candidates returns the devices that an access may touch.
func (r *rewriter) candidates(a semantics.Access) []icfg.Device {
	switch p := r.access.Args[a.Pointer]; {
	case p.Kind == icfg.Constant:
		size, isFixed := a.Bytes(r.access)
		if !isFixed {
			size = 1
		}
		return slices.DeleteFunc(slices.Clone(r.program.Devices), func(d icfg.Device) bool { return !holds(d, r.displaced(p.Value), size) })
	case p.Kind == icfg.InRegister && r.mayBeNumber[p.Reg]:
		return r.program.Devices
	}
	return nil
}

func (r *rewriter) displaced(address uint64) uint64 {
	return (address + uint64(semantics.Displacement(r.access))) & term.Mask(r.width)
}

// choose goes on with inside if all the bytes of an access lie within a device, and else with outside.
func (r *rewriter) choose(a semantics.Access, inside, outside step) *icfg.Node {
	p, devices := r.access.Args[a.Pointer], r.candidates(a)
	bytes, isFixed := a.Bytes(r.access)
	switch {
	case len(devices) == 0:
		return outside()
	case p.Kind == icfg.Constant && isFixed:
		return inside()
	}
	size := r.constant(bytes)
	if !isFixed {
		size = r.access.Args[a.Length]
	}
	no, yes := outside(), inside()
	next := no
	for _, d := range slices.Backward(devices) {
		next = r.ifWithin(d, p, size, yes, next)
	}
	isNumber := r.register(8)
	test := r.branch(term.OpNe, isNumber, icfg.Operand{Width: isNumber.Width}, next, no)
	return r.hidden(icfg.Node{Kind: icfg.Intrinsic, Primitive: icfg.IsNumber, Dst: isNumber.Reg, Args: []icfg.Operand{p}}, test)
}

// ifWithin makes the test of [icfg.Device.Holds].
func (r *rewriter) ifWithin(d icfg.Device, p, size icfg.Operand, yes, no *icfg.Node) *icfg.Node {
	offset := r.register(r.width)
	var test *icfg.Node
	if size.Kind == icfg.Constant {
		test = r.branch(term.OpUlt, offset, r.constant(d.Size-min(size.Value-1, d.Size)), yes, no)
	} else {
		last, room := r.register(size.Width), r.register(r.width)
		fits := r.subtract(last, size, r.constant(1), r.subtract(room, r.constant(d.Size), offset, r.branch(term.OpUlt, last, room, yes, no)))
		test = r.branch(term.OpUlt, offset, r.constant(d.Size), fits, no)
	}
	return r.subtract(offset, p, r.constant(d.Start-r.displaced(0)), test)
}

// input stands for a Load. A witness names it by its address if that is fixed, and else by its source.
func (r *rewriter) input() *icfg.Node {
	n, name := r.access, "device"
	if p := n.Args[0]; p.Kind == icfg.Constant {
		name = fmt.Sprintf("device %#x", r.displaced(p.Value))
	} else if n.Expr != nil && n.Expr.Text != "" {
		name = n.Expr.Text
	}
	size := uint64(r.fn.Regs[n.Dst].Width / 8)
	args := []icfg.Operand{{Width: 32, Value: size}, {Width: 32, Value: uint64(icfg.Unsigned)}}
	return r.visible(icfg.Node{Kind: icfg.Intrinsic, Primitive: icfg.Input, Dst: n.Dst, Args: args, Text: name})
}

// fillWithInput stands for a Copy from a device to an object.
func (r *rewriter) fillWithInput() *icfg.Node {
	args := []icfg.Operand{r.access.Args[0], r.access.Args[2], {Kind: icfg.SiteAddress, Width: r.width, Site: r.name}}
	return r.visible(icfg.Node{Kind: icfg.Intrinsic, Primitive: icfg.Symbolic, Dst: icfg.NoReg, Args: args})
}

// checkSource stands for a Copy from an object to a device. It copies to a scratch object, so
// that the read is checked.
func (r *rewriter) checkSource() *icfg.Node {
	site := &icfg.Site{Storage: icfg.Stack, Pos: r.access.Pos, Align: 1, Model: r.fn.Model}
	r.program.Sites = append(r.program.Sites, site)
	scratch := r.register(r.width)
	free := r.hidden(icfg.Node{Kind: icfg.Free, Dst: icfg.NoReg, Site: site, Args: []icfg.Operand{scratch}}, r.access.Succs...)
	read := *r.access
	read.Args, read.Succs = []icfg.Operand{scratch, read.Args[1], read.Args[2]}, []*icfg.Node{free}
	return r.hidden(icfg.Node{Kind: icfg.Alloc, Dst: scratch.Reg, Site: site, Args: []icfg.Operand{read.Args[2]}}, r.add(read))
}

func (r *rewriter) add(n icfg.Node) *icfg.Node {
	n.Pos, n.FirstLine, n.LastLine, n.Succs = r.access.Pos, r.access.FirstLine, r.access.LastLine, slices.Clone(n.Succs)
	r.made = append(r.made, &n)
	return &n
}

// visible adds a node that takes the place of the access.
func (r *rewriter) visible(n icfg.Node) *icfg.Node {
	n.Implicit, n.Succs = r.access.Implicit, r.access.Succs
	return r.add(n)
}

// hidden adds a node that is neither a target nor counted in coverage.
func (r *rewriter) hidden(n icfg.Node, succs ...*icfg.Node) *icfg.Node {
	n.Implicit, n.Succs = true, succs
	return r.add(n)
}

func (r *rewriter) branch(op term.Op, x, y icfg.Operand, yes, no *icfg.Node) *icfg.Node {
	return r.hidden(icfg.Node{Kind: icfg.Branch, Op: op, Dst: icfg.NoReg, Args: []icfg.Operand{x, y}}, yes, no)
}

func (r *rewriter) subtract(result, x, y icfg.Operand, next *icfg.Node) *icfg.Node {
	return r.hidden(icfg.Node{Kind: icfg.Assign, Op: term.OpSub, Dst: result.Reg, Args: []icfg.Operand{x, y}}, next)
}

func (r *rewriter) constant(n uint64) icfg.Operand {
	return icfg.Operand{Width: r.width, Value: n & term.Mask(r.width)}
}

func (r *rewriter) register(width uint8) icfg.Operand {
	r.fn.Regs = append(r.fn.Regs, icfg.Register{Width: width})
	return icfg.Operand{Kind: icfg.InRegister, Width: width, Reg: icfg.Reg(len(r.fn.Regs) - 1)}
}

// holds reports whether size bytes at an address all lie within d.
func holds(d icfg.Device, address, size uint64) bool {
	return address-d.Start < d.Size && size-1 < d.Size-(address-d.Start)
}
