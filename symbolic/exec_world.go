package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// programName is argv[0].
const programName = "program"

// world performs the primitives that read arguments, the standard input and files.
// These inputs are named by their place in the world, whoever reads them.
func (x *Search) world(s *State, n *icfg.Node, args []memory.Value) bool {
	width := n.Args[0].Width
	index, ok := x.split(s, x.number(args[0], width), width)
	if !ok {
		return false
	}
	files := x.options.Inputs.Files
	switch {
	case n.Primitive == icfg.Argument:
		return x.argument(s, index)
	case n.Primitive == icfg.StdinByte:
		return x.stdinByte(s, index)
	case index >= uint64(len(files)):
		return n.Primitive == icfg.FileRead || x.give(s, memory.Number(0), 8)
	case n.Primitive == icfg.FileName:
		x.recordFiles()
		return x.yield(s, x.newString(s, memory.Derive(0, fileName, index), []byte(files[index].Name)))
	case n.Primitive == icfg.FileSize:
		return x.give(s, memory.Number(uint64(len(files[index].Data)+files[index].Symbolic)), 64)
	}
	return x.readFile(s, index, args[1])
}

// worldInput returns an input, as a plain number in a concrete run.
func (x *Search) worldInput(part, index, offset uint64, width uint8) *term.Term {
	v := memory.Variable(memory.FromInput, memory.Derive(index, part, offset), width)
	if x.replay != nil {
		return term.Const(width, x.replay.model.Eval(v))
	}
	return v
}

func (x *Search) newString(s *State, name uint64, text []byte) memory.Value {
	o := memory.NewObject(name, nil, memory.Number(uint64(len(text)+1)), nil)
	x.mmu.Zero(o)
	x.mmu.WriteBytes(o, 0, text)
	x.changed(s, Access{Kind: Allocates, Object: o})
	return o.Start()
}

func (x *Search) argument(s *State, index uint64) bool {
	in, name := &x.options.Inputs, memory.Derive(0, argumentName, index)
	given := uint64(len(in.Args))
	switch {
	case index == 0:
		x.rely(s, OnArguments)
		return x.yield(s, x.newString(s, name, []byte(programName)))
	case index <= given:
		return x.yield(s, x.newString(s, name, []byte(in.Args[index-1])))
	case index > given+uint64(len(in.SymbolicArgs)):
		return x.yield(s, memory.Number(0))
	}
	present, ok := x.decide(s, x.worldInput(argumentName, index, 0, 1))
	if !present || !ok {
		return ok && x.yield(s, memory.Number(0))
	}
	bytes := make([]*term.Term, in.SymbolicArgs[index-given-1])
	for i := range bytes {
		bytes[i] = x.worldInput(argumentName, index, uint64(i+1), 8)
	}
	if x.replay != nil {
		text := Bytes{}
		for i := 0; i < len(bytes) && bytes[i].Value() != 0; i++ {
			text = append(text, byte(bytes[i].Value()))
		}
		x.replay.taken.Args = append(x.replay.taken.Args, text)
		return x.yield(s, x.newString(s, name, text))
	}
	// The object ends at its first zero, so that no fork on its length is needed.
	width := x.pointerWidth()
	size := term.Const(width, uint64(len(bytes)+1))
	for i := len(bytes) - 1; i >= 0; i-- {
		size = term.Ite(term.Eq(bytes[i], term.Const(8, 0)), term.Const(width, uint64(i+1)), size)
	}
	o := memory.NewObject(name, nil, memory.FromTerm(size), nil)
	x.mmu.Zero(o)
	for i, b := range bytes {
		x.mmu.Write(o, uint64(i), 1, memory.FromTerm(b))
	}
	x.changed(s, Access{Kind: Allocates, Object: o})
	return x.yield(s, o.Start())
}

// pastTerminator returns the condition that a plain access runs past the end of a
// symbolic argument, in terms of the bytes that the path leaves open. It returns
// nil for any other access.
func (x *Search) pastTerminator(s *State, p, size memory.Value) *term.Term {
	o, in := p.Object(), &x.options.Inputs
	if o.Site() != nil || o.Size().IsPlain() || !p.IsPlainPointer() || !size.IsPlain() {
		return nil
	}
	for i, longest := range in.SymbolicArgs {
		index := uint64(len(in.Args) + 1 + i)
		if o.ID() != memory.Derive(0, argumentName, index) {
			continue
		}
		if room := uint64(longest + 1); size.Bits() > room || p.Bits() > room-size.Bits() {
			return term.Bool(true)
		}
		ended := term.Bool(false)
		for at := uint64(1); at < p.Bits()+size.Bits(); at++ {
			b := x.worldInput(argumentName, index, at, 8)
			if low, _ := s.path.Bounds(b); low == 0 {
				ended = term.Or(ended, term.Eq(b, term.Const(8, 0)))
			}
		}
		return ended
	}
	return nil
}

func (x *Search) stdinByte(s *State, offset uint64) bool {
	in := &x.options.Inputs
	if x.replay != nil {
		x.replay.pull(in, offset)
	}
	end := memory.Number(term.Mask(32))
	given := uint64(len(in.Stdin))
	if in.SymbolicStdin != Unbounded || given > 0 {
		x.rely(s, OnStdin)
	}
	var b *term.Term
	switch {
	case offset < given:
		b = term.Const(8, uint64(in.Stdin[offset]))
	case in.SymbolicStdin != Unbounded && offset-given >= uint64(in.SymbolicStdin):
		return x.give(s, end, 32)
	default:
		if more, ok := x.decide(s, x.worldInput(stdinName, 0, offset, 1)); !more || !ok {
			return ok && x.give(s, end, 32)
		}
		b = x.worldInput(stdinName, 1, offset, 8)
	}
	if x.replay != nil && offset == uint64(len(x.replay.taken.Stdin)) {
		x.replay.taken.Stdin = append(x.replay.taken.Stdin, byte(b.Value()))
	}
	return x.give(s, memory.FromTerm(b), 8)
}

// recordFiles puts the files in the witness, once the run has looked for one.
func (x *Search) recordFiles() {
	if x.replay == nil || x.replay.taken.Files != nil {
		return
	}
	for index, f := range x.options.Inputs.Files {
		bytes := append(Bytes{}, f.Data...)
		for i := range uint64(f.Symbolic) {
			bytes = append(bytes, byte(x.worldInput(fileName, uint64(index), i, 8).Value()))
		}
		x.replay.taken.Files = append(x.replay.taken.Files, Input{Name: f.Name, Bytes: bytes})
	}
}

func (x *Search) readFile(s *State, index uint64, to memory.Value) bool {
	f := x.options.Inputs.Files[index]
	size := uint64(len(f.Data) + f.Symbolic)
	if size == 0 {
		return true
	}
	p, ok := x.pinned(s, to)
	if !ok || !x.check(s, term.Bool(true), Writes, p, memory.Number(size)) {
		return false
	}
	x.mmu.WriteBytes(p.Object(), p.Bits(), f.Data)
	for i := range uint64(f.Symbolic) {
		x.mmu.Write(p.Object(), p.Bits()+uint64(len(f.Data))+i, 1, memory.FromTerm(x.worldInput(fileName, index, i, 8)))
	}
	x.changed(s, Access{Writes, p.Object(), p.Bits(), size})
	return true
}
