package leaks

// A flow-insensitive, context-insensitive forward closure from the calls that open a descriptor tells
// which registers and bytes can hold one at all.

import (
	"context"
	"path"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
)

// flow says where a program may keep its descriptors.
type flow struct {
	// width is the fewest bytes in which the program stores a descriptor to memory.
	width     uint64
	registers map[local]bool
	results   map[*icfg.Function]bool
	// direct has the static variables that only loads and stores name, and whether each may hold a
	// descriptor. memory says that for all other objects together.
	direct map[*icfg.Site]bool
	memory bool
	// Unless pointers is nil, only the bytes of those objects that are among holders may.
	pointers *pointsto.Result
	holders  pointsto.Set
	accesses map[*icfg.Node]accesses
	grew     bool
}

// local is a register of a function.
type local struct {
	function *icfg.Function
	number   icfg.Reg
}

type accesses struct{ reads, writes pointsto.Set }

// findFlow fails only when ctx ends. pointers may be nil.
func findFlow(ctx context.Context, p *icfg.Program, pointers *pointsto.Result) (*flow, error) {
	const intSize = 4
	d := &flow{
		width: intSize, registers: map[local]bool{}, results: map[*icfg.Function]bool{}, direct: directVariables(p),
		pointers: pointers, accesses: map[*icfg.Node]accesses{},
	}
	for d.grew = true; d.grew; {
		d.grew = false
		for _, f := range p.UserFunctions() {
			if pointers != nil && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			for _, n := range f.Nodes {
				d.follow(p, n)
			}
		}
	}
	d.accesses = nil
	return d, nil
}

// mayBeIn reports whether the program may keep a descriptor in an object of a site, which is nil for
// an object from outside.
func (d *flow) mayBeIn(site *icfg.Site) bool {
	if holds, isDirect := d.direct[site]; isDirect || site == nil {
		return holds || site == nil && d.memory
	}
	file := path.Base(site.Pos.File)
	isUsers := !site.Model || site.Storage == icfg.Heap && (strings.HasPrefix(file, "malloc") || file == "mmap.c")
	return d.memory && isUsers && !site.ReadOnly
}

// mayBeAt narrows mayBeIn to some bytes.
func (d *flow) mayBeAt(o *memory.Object, offset, size uint64) bool {
	return d.pointers == nil || d.holders.Overlaps(d.pointers.Object(o.Site(), o.Calls()), offset, size)
}

func (d *flow) accessesOf(n *icfg.Node) accesses {
	a, known := d.accesses[n]
	if !known {
		effects := d.pointers.At(n)
		a = accesses{effects.Ref, effects.Mod}
		d.accesses[n] = a
	}
	return a
}

// mayRead reports whether n, with all that it calls, may read a descriptor from memory.
func (d *flow) mayRead(n *icfg.Node) bool {
	return d.pointers == nil || !d.holders.IsEmpty() && d.holders.Intersects(d.accessesOf(n).reads)
}

// markWrites is told that all which n writes may hold a descriptor.
func (d *flow) markWrites(n *icfg.Node) {
	if d.pointers != nil && d.holders.Add(d.accessesOf(n).writes) {
		d.grew = true
	}
}

// markAnywhere is for a way into memory that no node's accesses show.
func (d *flow) markAnywhere() {
	d.grew, d.pointers = d.grew || d.pointers != nil, nil
	d.markMemory()
}

func directVariables(p *icfg.Program) map[*icfg.Site]bool {
	direct := map[*icfg.Site]bool{}
	for _, site := range p.Sites {
		if site.Storage == icfg.Static && !site.Model {
			direct[site] = false
		}
	}
	for _, site := range p.Sites {
		for _, r := range site.Relocs {
			delete(direct, r.Value.Site)
		}
	}
	for _, n := range p.Nodes {
		for i, o := range n.Args {
			if o.Kind == icfg.SiteAddress && (i > 0 || n.Kind != icfg.Load && n.Kind != icfg.Store) {
				delete(direct, o.Site)
			}
		}
	}
	return direct
}

// mark adds a key to one of the sets of d.
func mark[K comparable](d *flow, set map[K]bool, key K) {
	d.grew, set[key] = d.grew || !set[key], true
}

func (d *flow) markMemory() { d.grew, d.memory = d.grew || !d.memory, true }

func (d *flow) carries(n *icfg.Node, operand int) bool {
	o := n.Args[operand]
	return o.Kind == icfg.InRegister && d.registers[local{n.Func, o.Reg}]
}

// follow passes descriptors on from the operands of n.
func (d *flow) follow(p *icfg.Program, n *icfg.Node) {
	gives := false
	switch n.Kind {
	case icfg.Move, icfg.Assign:
		for i := range n.Args {
			gives = gives || d.carries(n, i) && !n.Op.IsComparison()
		}
	case icfg.Load:
		holds, isDirect := d.direct[n.Args[0].Site]
		gives = (holds || !isDirect && d.memory) && d.mayRead(n)
	case icfg.Copy:
		if d.mayRead(n) {
			d.markWrites(n)
		}
	case icfg.Store:
		if !d.carries(n, 1) {
			break
		}
		d.width = min(d.width, uint64(n.Args[1].Width/8))
		d.markWrites(n)
		if _, isDirect := d.direct[n.Args[0].Site]; isDirect {
			mark(d, d.direct, n.Args[0].Site)
		} else {
			d.markMemory()
		}
	case icfg.Return:
		if len(n.Args) > 0 && d.carries(n, 0) {
			mark(d, d.results, n.Func)
			if n.Func.AddressTaken && p.MayStartThread() {
				d.markAnywhere() // where pthread_join puts it
			}
		}
	case icfg.Call:
		if f := n.Callee(); f != nil {
			d.call(p, n, f)
			break
		}
		for _, f := range p.Functions {
			if f.AddressTaken {
				d.call(p, n, f)
			}
		}
	}
	if gives {
		mark(d, d.registers, local{n.Func, n.Dst})
	}
}

func (d *flow) call(p *icfg.Program, n *icfg.Node, f *icfg.Function) {
	contract := semantics.ContractOf(f)
	opens := contract != nil && contract.Acquires == semantics.Descriptor
	if opens && contract.Does(semantics.Write) {
		d.markMemory()
		d.markWrites(n)
	} else if f.Model && d.mayRead(n) {
		d.markWrites(n) // as memcpy and realloc may
	}
	if result := n.Succs[0].Dst; result != icfg.NoReg && (opens || d.results[f]) {
		mark(d, d.registers, local{n.Func, result})
	}
	for i := 1; i < len(n.Args); i++ {
		switch {
		case !d.carries(n, i):
		case f.Model:
			if contract == nil || contract.Operand(f, i).Use.Has(semantics.Pass|semantics.Keep) {
				d.markCallbacks(p)
			}
		case i <= len(f.Params):
			mark(d, d.registers, local{f, f.Params[i-1]})
		case f.Varargs != icfg.NoReg:
			d.markAnywhere()
		}
	}
}

// markCallbacks is for a descriptor that the library hands on as a pointer, as pthread_create does.
func (d *flow) markCallbacks(p *icfg.Program) {
	for _, f := range p.Functions {
		for _, param := range f.Params {
			if f.AddressTaken {
				mark(d, d.registers, local{f, param})
			}
		}
	}
}
