package symbolic

// This file reads a file that holds a sample's standard input; see [InputFile.CopiesStdin].

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// sampleFeed returns the feed of a machine that runs or follows a sample, and otherwise nil.
func (m *machine) sampleFeed() *feed {
	switch {
	case m.follower != nil:
		return &m.follower.bindings.feed
	case m.replay != nil:
		return m.replay.feed
	}
	return nil
}

// copyOfStdin performs FileSize or FileRead on such a file.
func (m *machine) copyOfStdin(s *State, n *icfg.Node, args []memory.Value) bool {
	f := m.sampleFeed()
	if f == nil {
		return m.giveUp(s, Unsupported, "only the run of a sample can read a file that copies the standard input")
	}
	data := f.sample.Stdin
	f.consulted, f.askedStdin, f.stdinRead = true, true, len(data)
	if n.Primitive == icfg.FileSize {
		return m.give(s, memory.Number(uint64(len(data))), 64)
	}
	if len(data) == 0 {
		return true
	}
	u := m.useOf(semantics.Writes)
	p, ok := m.pinned(s, u, args[1])
	if !ok || !m.check(s, term.Bool(true), u, p, memory.Number(uint64(len(data)))) {
		return false
	}
	m.mmu.WriteBytes(p.Object(), p.Bits(), data)
	for i := uint64(0); m.follower != nil && i < uint64(len(data)); i++ {
		if m.plainStdin(i) == nil {
			m.mmu.Write(p.Object(), p.Bits()+i, 1, memory.FromTerm(m.worldInput(stdinName, stdinValue, i, 8)))
		}
	}
	return true
}
