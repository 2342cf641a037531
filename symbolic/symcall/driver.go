package symcall

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// driver is the extension that passes the arguments at the entry, and makes a Path of each state that
// ends. It serves one search.
type driver struct {
	*boundCall
	start   *solve.Path
	found   func(*Path)
	dropped bool // a state has ended without being explored or cut short

	x       *symbolic.Search
	objects []*memory.Object // for each buffer
	result  *memory.Object   // for a struct that the function returns
}

const (
	abortStatus = 134
	// largestPointee bounds the bytes that a path keeps of what its result points to.
	largestPointee = 1 << 16
)

func (*driver) Traits() symbolic.Traits { return symbolic.Traits{} }

func (d *driver) Attach(x *symbolic.Search) error {
	d.x = x
	x.Hook(symbolic.Hooks{Started: d.enter, Ended: d.ended})
	if program := x.Engine().Program(); program.MayStartThread() {
		for _, n := range program.Nodes {
			if n.Is(icfg.Spawn) {
				x.Watch(n, func(s *symbolic.State) {
					x.GiveUp(s, symbolic.Unsupported, "the call starts a thread, so its arguments do not fix its outcome")
				})
			}
		}
	}
	return nil
}

func (d *driver) enter(s *symbolic.State) {
	s.SetPath(d.start)
	switch side := d.x.Solver().Assume(d.x.Context(), d.start, cmp.Or(d.Assume, term.Bool(true))); side.Status {
	case solve.Unsat:
		d.x.End(s, symbolic.Infeasible)
		return
	case solve.Unknown:
		d.x.GiveUp(s, symbolic.SolverGaveUp, d.x.Solver().Why())
		return
	default:
		s.SetPath(side.Path)
	}
	mmu, count := d.x.Memory(s), uint64(0)
	allocate := func(name string, size int, bytes []*term.Term) *memory.Object {
		count++
		site := &icfg.Site{Index: -1, Storage: icfg.Heap, Name: name, Pos: d.function.Pos}
		o := mmu.New(memory.Derive(0, 0, count), site, memory.Number(uint64(size)), nil, 0, true)
		for i, b := range bytes {
			mmu.Write(o, uint64(i), 1, memory.FromTerm(b))
		}
		return o
	}
	d.objects = nil
	for _, b := range d.buffers {
		d.objects = append(d.objects, allocate(b.Name, len(b.Bytes), b.Bytes))
	}
	if f := d.function; f.ReturnsObject {
		d.result = allocate("the result", int(f.Result.Size), nil)
		s.SetRegister(f.Params[0], d.result.Start())
	}
	for i, v := range d.values {
		r, argument := d.function.Regs[d.params[i]], memory.FromTerm(v.number)
		if size := byValueSize(r); r.ByValue {
			argument = allocate(r.Name, size, v.buffer.Bytes[v.number.Value():][:size]).Start()
		} else if v.buffer != nil {
			argument = memory.Pointer(d.objects[slices.Index(d.buffers, v.buffer)], argument)
		}
		s.SetRegister(d.params[i], argument)
	}
}

func (d *driver) ended(s *symbolic.State, how symbolic.Ending) {
	switch {
	case s.IsAuxiliary() || how == symbolic.Infeasible || how == symbolic.GivenUp:
		return
	case how != symbolic.Exited && (how != symbolic.Faulted || d.x.Fault() == nil):
		d.dropped = true
		return
	}
	p := Path{Fault: d.x.Fault(), Premises: s.Premises(), call: d.boundCall}
	for _, o := range d.objects {
		p.memory = append(p.memory, d.bytes(s, o, 0, o.Size().Bits()))
	}
	switch n := s.Node(); {
	case how == symbolic.Faulted:
	case n.Is(icfg.Exit):
		p.Exit = term.Extract(d.number(d.x.Operand(s.Frame(), n.Args[0]), n.Args[0].Width), 0, 8)
	case n.Kind != icfg.Return:
		p.Exit = term.Const(8, abortStatus)
	case d.result != nil:
		p.Pointee = d.bytes(s, d.result, 0, d.result.Size().Bits())
	case len(n.Args) > 0:
		d.returned(s, p, s.Path(), d.x.Operand(s.Frame(), n.Args[0]), n.Args[0].Width)
		return
	case d.function.Result != nil && d.function.Result.Size > 0:
		p.Result = memory.Variable(memory.FromUndefined, 0, uint8(8*d.function.Result.Size))
	}
	d.found(p.on(s.Path()))
}

// returned finishes a path that has a result. Each object that it may point to gets a path.
func (d *driver) returned(s *symbolic.State, p Path, on *solve.Path, result memory.Value, width uint8) {
	if all := result.Alternatives(); all != nil {
		for _, a := range all {
			switch side := d.x.Solver().Assume(d.x.Context(), on, a.Guard); side.Status {
			case solve.Sat:
				d.returned(s, p, side.Path, a.Value, width)
			case solve.Unknown:
				d.x.Incomplete(symbolic.SolverGaveUp, d.x.Solver().Why())
			}
		}
		return
	}
	p.Result = d.number(result, width)
	if o := result.Object(); o != nil && o.Function() == nil && !slices.ContainsFunc(d.objects, o.Is) {
		offset, isPlain := on.Fixed(result.Term(width))
		size, isSized := on.Fixed(o.Size().Term(width))
		if isPlain && isSized && offset <= size && size-offset <= largestPointee && s.Heap().IsLive(o) {
			p.Result, p.Pointee = addressOf(resultName, width), d.bytes(s, o, offset, size)
		}
	}
	d.found(p.on(on))
}

// resultName is, in the name of an address, that of what the result points to.
const resultName = "*result"

func addressOf(name string, width uint8) *term.Term { return term.Named(width, "&"+name) }

// bytes returns those of o from one offset up to another, and nil if it is dead.
func (d *driver) bytes(s *symbolic.State, o *memory.Object, from, to uint64) []*term.Term {
	if !s.Heap().IsLive(o) {
		return nil
	}
	mmu, all := d.x.Memory(s), make([]*term.Term, 0, to-from)
	for at := from; at < to; at++ {
		all = append(all, d.number(mmu.Read(s.Heap(), o, at, 1), 8))
	}
	// Unlike a cell, an array gives the bytes of a pointer as those of one supposed address.
	if mmu.TakeExposure() != nil {
		d.x.Incomplete(symbolic.Approximation, "the call leaves a pointer at an unknown place in "+o.String())
	}
	return all
}

// number returns any value as a term, in which each address is a variable.
func (d *driver) number(v memory.Value, width uint8) (t *term.Term) {
	pointerWidth := d.x.Engine().Space().PointerWidth()
	if whole, index, ok := v.Fragment(); ok {
		return term.Extract(d.number(whole, pointerWidth), uint8(8*index), 8)
	}
	for i, a := range v.Alternatives() {
		if alternative := d.number(a.Value, width); i == 0 {
			t = alternative
		} else {
			t = term.Ite(a.Guard, alternative, t)
		}
	}
	o := v.Object()
	switch {
	case t != nil:
		return t
	case o == nil:
		return v.Term(width)
	}
	base := memory.Variable(memory.FromEngine, o.ID(), width)
	if i := slices.IndexFunc(d.objects, o.Is); i >= 0 {
		base = addressOf(d.buffers[i].Name, width)
	}
	return term.Binary(term.OpAdd, base, v.Term(width))
}
