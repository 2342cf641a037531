package semantics

// A stream is leaked if it is open when the run ends, and no chain of pointers leads to it from a
// root; the library's own list of streams does not count. Any other descriptor is leaked if it is open
// then, and the program holds its number nowhere that such a chain leads to. The standard three never
// are, nor is one whose number the program chose, as with dup2.
//
// Not every 3 is a descriptor. A flow-insensitive, context-insensitive forward closure from the calls
// that open one tells which variables can hold one at all.

import (
	"path"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// Descriptors says where the open descriptors of a program are recorded, and where it may keep them.
type Descriptors struct {
	// Openers is a table with a pointer for each descriptor that belongs to no stream. Its object was
	// allocated under the call that opened it. It is nil if the program opens nothing.
	Openers *icfg.Site
	// Width is the fewest bytes in which the program stores a descriptor to memory.
	Width uint64

	streams   map[*icfg.Site]bool
	registers map[local]bool
	results   map[*icfg.Function]bool
	// direct has the static variables that only loads and stores name, and whether each may hold a
	// descriptor. memory says that for all other objects together.
	direct map[*icfg.Site]bool
	memory bool
	grew   bool
}

// local is a register of a function.
type local struct {
	function *icfg.Function
	number   icfg.Reg
}

// FindDescriptors analyses p.
func FindDescriptors(p *icfg.Program) *Descriptors {
	const intSize = 4
	d := &Descriptors{
		Width: intSize, streams: map[*icfg.Site]bool{}, registers: map[local]bool{}, results: map[*icfg.Function]bool{},
		direct: directVariables(p),
	}
	for _, site := range p.Sites {
		if site.Model && site.Name == "__lutra_openers" {
			d.Openers = site
		}
	}
	for _, n := range p.Nodes {
		if f := n.Func; n.Kind == icfg.Alloc && f.Model && (f.Name == "new_stream" || f.Name == "new_directory_stream") {
			d.streams[n.Site] = true
		}
	}
	for d.grew = d.Openers != nil; d.grew; {
		d.grew = false
		for _, n := range p.Nodes {
			if !n.Func.Model {
				d.follow(p, n)
			}
		}
	}
	return d
}

// IsStream reports whether the objects of a site are a FILE or a DIR.
func (d *Descriptors) IsStream(site *icfg.Site) bool { return d.streams[site] }

// IsRoot reports whether the pointers in a live object of a site keep a stream from leaking.
func (d *Descriptors) IsRoot(site *icfg.Site) bool {
	return IsLeakRoot(site.Storage) && !site.Ghost && (!site.Model || site.Name != "__lutra_streams")
}

// MayBeIn reports whether the program may keep a descriptor in an object of a site, which is nil for
// an object from outside.
func (d *Descriptors) MayBeIn(site *icfg.Site) bool {
	if holds, isDirect := d.direct[site]; isDirect || site == nil {
		return holds || site == nil && d.memory
	}
	file := path.Base(site.Pos.File)
	isUsers := !site.Model || site.Storage == icfg.Heap && (strings.HasPrefix(file, "malloc") || file == "mmap.c")
	return d.memory && isUsers && !site.ReadOnly
}

// MayBeInRegister reports whether the program may keep a descriptor in a register.
func (d *Descriptors) MayBeInRegister(f *icfg.Function, r icfg.Reg) bool {
	return d.registers[local{f, r}]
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
func mark[K comparable](d *Descriptors, set map[K]bool, key K) {
	d.grew, set[key] = d.grew || !set[key], true
}

func (d *Descriptors) markMemory() { d.grew, d.memory = d.grew || !d.memory, true }

func (d *Descriptors) carries(n *icfg.Node, operand int) bool {
	o := n.Args[operand]
	return o.Kind == icfg.InRegister && d.MayBeInRegister(n.Func, o.Reg)
}

// follow passes descriptors on from the operands of n.
func (d *Descriptors) follow(p *icfg.Program, n *icfg.Node) {
	gives := false
	switch n.Kind {
	case icfg.Move, icfg.Assign:
		for i := range n.Args {
			gives = gives || d.carries(n, i) && !n.Op.IsComparison()
		}
	case icfg.Load:
		holds, isDirect := d.direct[n.Args[0].Site]
		gives = holds || !isDirect && d.memory
	case icfg.Store:
		if !d.carries(n, 1) {
			break
		}
		d.Width = min(d.Width, uint64(n.Args[1].Width/8))
		if _, isDirect := d.direct[n.Args[0].Site]; isDirect {
			mark(d, d.direct, n.Args[0].Site)
		} else {
			d.markMemory()
		}
	case icfg.Return:
		if len(n.Args) > 0 && d.carries(n, 0) {
			mark(d, d.results, n.Func)
			if n.Func.AddressTaken {
				d.markMemory() // where pthread_join puts it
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

func (d *Descriptors) call(p *icfg.Program, n *icfg.Node, f *icfg.Function) {
	contract := ContractOf(f)
	opens := contract != nil && contract.Acquires == Descriptor
	if opens && contract.Does(Write) {
		d.markMemory()
	}
	if result := n.Succs[0].Dst; result != icfg.NoReg && (opens || d.results[f]) {
		mark(d, d.registers, local{n.Func, result})
	}
	for i := 1; i < len(n.Args); i++ {
		switch {
		case !d.carries(n, i):
		case f.Model:
			if contract == nil || contract.Operand(f, i).Use.Has(Pass|Keep) {
				d.markCallbacks(p)
			}
		case i <= len(f.Params):
			mark(d, d.registers, local{f, f.Params[i-1]})
		case f.Varargs != icfg.NoReg:
			d.markMemory()
		}
	}
}

// markCallbacks is for a descriptor that the library hands on as a pointer, as pthread_create does.
func (d *Descriptors) markCallbacks(p *icfg.Program) {
	for _, f := range p.Functions {
		for _, param := range f.Params {
			if f.AddressTaken {
				mark(d, d.registers, local{f, param})
			}
		}
	}
}
