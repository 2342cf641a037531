package symbolic

import (
	"path"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// The two inputs at each offset of the standard input: whether there is a byte, and which.
const (
	stdinGoesOn = iota
	stdinValue
)

// world performs the primitives that read arguments, the standard input and files.
// These inputs are named by their place in the world, whoever reads them.
func (m *machine) world(s *State, n *icfg.Node, args []memory.Value) bool {
	width := n.Args[0].Width
	index, ok := m.split(s, m.number(args[0], width), width)
	if !ok {
		return false
	}
	files := m.inputs.Files
	switch {
	case n.Primitive == icfg.Argument:
		return m.argument(s, index)
	case n.Primitive == icfg.StdinByte && s.top.caller != nil && !m.mayReadStdin(s.top.caller.at):
		return m.giveUp(s, Unsupported, "reading the standard input in a libFuzzer harness is not modelled")
	case n.Primitive == icfg.StdinByte:
		b, more, ok := m.stdinByte(s, index)
		if !more {
			return ok && m.give(s, memory.Number(term.Mask(32)), 32)
		}
		return m.give(s, b, 8)
	case index >= uint64(len(files)):
		return n.Primitive == icfg.FileRead || m.give(s, memory.Number(0), 8)
	case n.Primitive == icfg.FileName:
		m.recordFiles()
		return m.yield(s, m.newString(s, memory.Derive(0, fileName, index), []byte(files[index].Name)))
	case files[index].CopiesStdin:
		return m.copyOfStdin(s, n, args)
	case n.Primitive == icfg.FileSize:
		return m.give(s, memory.Number(uint64(len(files[index].Data)+files[index].Symbolic)), 64)
	}
	return m.readFile(s, index, args[1])
}

// worldInput returns an input, as a plain number in a concrete run.
func (m *machine) worldInput(part, index, offset uint64, width uint8) *term.Term {
	if m.replay != nil && m.replay.feed != nil {
		return term.Const(width, m.replay.feed.world(part, index, offset))
	}
	v := memory.Variable(memory.FromInput, memory.Derive(index, part, offset), width)
	if m.follower != nil {
		m.follower.bindings.bindWorld(m.bound, v, part, index, offset)
	}
	if m.replay != nil {
		return term.Const(width, m.replay.choose(v))
	}
	return v
}

func (m *machine) newString(s *State, name uint64, text []byte) memory.Value {
	o := memory.NewObject(name, nil, memory.Number(uint64(len(text)+1)), nil)
	m.mmu.Zero(o)
	m.mmu.WriteBytes(o, 0, text)
	m.changed(s, Access{Kind: Allocates, Object: o})
	return o.Start()
}

func (m *machine) argument(s *State, index uint64) bool {
	in, name := m.inputs, memory.Derive(0, argumentName, index)
	given := uint64(len(in.Args))
	switch {
	case index == 0:
		m.rely(s, semantics.OnArguments)
		return m.yield(s, m.newString(s, name, []byte(semantics.ProgramName)))
	case index <= given:
		return m.yield(s, m.newString(s, name, []byte(in.Args[index-1])))
	case index > given+uint64(len(in.SymbolicArgs)):
		return m.yield(s, memory.Number(0))
	}
	present, ok := m.decide(s, m.worldInput(argumentName, index, 0, 1))
	if !present || !ok {
		return ok && m.yield(s, memory.Number(0))
	}
	bytes := make([]*term.Term, in.SymbolicArgs[index-given-1])
	for i := range bytes {
		bytes[i] = m.worldInput(argumentName, index, uint64(i+1), 8)
	}
	if m.replay != nil {
		text := Bytes{}
		for i := 0; i < len(bytes) && bytes[i].Value() != 0; i++ {
			text = append(text, byte(bytes[i].Value()))
		}
		m.replay.taken.Args = append(m.replay.taken.Args, text)
		return m.yield(s, m.newString(s, name, text))
	}
	// The object ends at its first zero, so that no fork on its length is needed.
	width := m.pointerWidth()
	size := term.Const(width, uint64(len(bytes)+1))
	for i := len(bytes) - 1; i >= 0; i-- {
		size = term.Ite(term.Eq(bytes[i], term.Const(8, 0)), term.Const(width, uint64(i+1)), size)
	}
	o := memory.NewObject(name, nil, memory.FromTerm(size), nil)
	m.mmu.Zero(o)
	for i, b := range bytes {
		m.mmu.Write(o, uint64(i), 1, memory.FromTerm(b))
	}
	m.changed(s, Access{Kind: Allocates, Object: o})
	return m.yield(s, o.Start())
}

// pastTerminator returns the condition that a plain access runs past the end of a
// symbolic argument, in terms of the bytes that the path leaves open. It returns
// nil for any other access.
func (m *machine) pastTerminator(s *State, p, size memory.Value) *term.Term {
	o, in := p.Object(), m.inputs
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
			b := m.worldInput(argumentName, index, at, 8)
			if low, _ := s.path.Bounds(b); low == 0 {
				ended = term.Or(ended, term.Eq(b, term.Const(8, 0)))
			}
		}
		return ended
	}
	return nil
}

// mayReadStdin reports whether code that is called by a node may read the standard input. In a
// libFuzzer harness the declared one is the harness's input, and nothing is known of the fuzzer's own.
func (m *machine) mayReadStdin(call *icfg.Node) bool {
	return !m.settings.runsHarness(m.engine.program) || path.Base(call.Pos.File) == fuzzInputModel
}

// stdinByte returns the byte at an offset of the standard input, if more says that there is one.
func (m *machine) stdinByte(s *State, offset uint64) (b memory.Value, more, ok bool) {
	in := m.inputs
	if m.replay != nil {
		m.replay.pull(in, offset)
	}
	given := uint64(len(in.Stdin))
	if in.SymbolicStdin != Unbounded || given > 0 {
		m.rely(s, semantics.OnStdin)
	}
	switch {
	case offset < given:
		b = memory.Number(uint64(in.Stdin[offset]))
	case in.SymbolicStdin != Unbounded && offset-given >= uint64(in.SymbolicStdin):
		return b, false, true
	case m.sampling && m.plainStdin(offset-given) != nil:
		next, more := m.plainStdin(offset - given).stdinByte(offset)
		return memory.Number(uint64(next)), more, true
	default:
		if more, ok := m.decide(s, m.worldInput(stdinName, stdinGoesOn, offset, 1)); !more || !ok {
			return b, false, ok
		}
		b = memory.FromTerm(m.worldInput(stdinName, stdinValue, offset, 8))
	}
	if m.replay != nil && offset == uint64(len(m.replay.taken.Stdin)) {
		m.replay.taken.Stdin = append(m.replay.taken.Stdin, byte(b.Bits()))
	}
	return b, true, true
}

// recordFiles puts the files in the witness, once the run has looked for one.
func (m *machine) recordFiles() {
	if m.replay == nil || m.replay.taken.Files != nil {
		return
	}
	for index, f := range m.inputs.Files {
		bytes := append(Bytes{}, f.Data...)
		if feed := m.replay.feed; f.CopiesStdin && feed != nil {
			bytes = slices.Clip(feed.sample.Stdin)
		}
		for i := range uint64(f.Symbolic) {
			bytes = append(bytes, byte(m.worldInput(fileName, uint64(index), i, 8).Value()))
		}
		m.replay.taken.Files = append(m.replay.taken.Files, Input{Name: f.Name, Bytes: bytes})
	}
}

func (m *machine) readFile(s *State, index uint64, to memory.Value) bool {
	f := m.inputs.Files[index]
	size := uint64(len(f.Data) + f.Symbolic)
	if size == 0 {
		return true
	}
	u := m.useOf(semantics.Writes)
	p, ok := m.pinned(s, u, to)
	if !ok || !m.check(s, term.Bool(true), u, p, memory.Number(size)) {
		return false
	}
	m.mmu.WriteBytes(p.Object(), p.Bits(), f.Data)
	for i := range uint64(f.Symbolic) {
		m.mmu.Write(p.Object(), p.Bits()+uint64(len(f.Data))+i, 1, memory.FromTerm(m.worldInput(fileName, index, i, 8)))
	}
	m.changed(s, Access{Writes, p.Object(), p.Bits(), size})
	return true
}
