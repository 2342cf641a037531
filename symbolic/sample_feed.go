package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/byteslice"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// mostUnknowns is how many of a run's unknowns are noted, for mutation.
const mostUnknowns = 1024

// feed hands a sample to one run, and notes how much of it the run has read.
type feed struct {
	sample *samples.Sample
	inputs *Inputs
	// assumed, if set, gives the unknowns, and the sample gains a choice for each.
	assumed func(*term.Term) uint64

	stdinRead, valuesRead int
	// Whether the run has asked for a symbolic byte of the standard input, argument or file.
	askedStdin, askedArgs, askedFiles bool
	sizes                             []int // of the values
	unknowns                          []*term.Term
	// consulted says that the run has read anything but the clock and its kin.
	consulted bool
}

func (f *feed) reset(s *samples.Sample) {
	*f = feed{sample: s, inputs: f.inputs, sizes: f.sizes[:0], unknowns: f.unknowns[:0]}
}

// world gives what [machine.worldInput] names.
func (f *feed) world(part, index, offset uint64) uint64 {
	f.consulted = true
	switch part {
	case stdinName:
		b, more := f.stdinByte(offset)
		if index == stdinGoesOn {
			return truth(more).Bits()
		}
		return uint64(b)
	case argumentName:
		f.askedArgs = true
		i := index - uint64(len(f.inputs.Args)) - 1
		if offset == 0 {
			return truth(i < uint64(len(f.sample.Args))).Bits()
		}
		return byteOfPart(f.sample.Args, i, offset-1)
	}
	f.askedFiles = true
	return byteOfPart(f.sample.Files, index, offset)
}

func byteOfPart(parts [][]byte, i, offset uint64) uint64 {
	if i >= uint64(len(parts)) || offset >= uint64(len(parts[i])) {
		return 0
	}
	return uint64(parts[i][offset])
}

// stdinByte gives a byte of the standard input that lies past its fixed start.
func (f *feed) stdinByte(offset uint64) (b byte, more bool) {
	f.consulted, f.askedStdin = true, true
	at := int(offset) - len(f.inputs.Stdin)
	if at >= len(f.sample.Stdin) {
		return 0, false
	}
	f.stdinRead = max(f.stdinRead, at+1)
	return f.sample.Stdin[at], true
}

// value gives the next of the sample's values. The caller must not change it.
func (f *feed) value(size int) []byte {
	rest := f.sample.Values[min(f.valuesRead, len(f.sample.Values)):]
	f.consulted, f.valuesRead, f.sizes = true, f.valuesRead+size, append(f.sizes, size)
	return slices.Clip(byteslice.Resized(slices.Clip(rest), size))
}

// unknown gives a variable that is not an input.
func (f *feed) unknown(v *term.Term) uint64 {
	if memory.OriginOf(v) == memory.FromUndefined {
		return 0
	}
	f.consulted = true
	return f.ambient(v)
}

// ambient is unknown for what a program reads whatever its input: the clock, process
// numbers and random bytes.
func (f *feed) ambient(v *term.Term) uint64 {
	if len(f.unknowns) < mostUnknowns {
		f.unknowns = append(f.unknowns, v)
	}
	for _, c := range f.sample.Choices {
		if c.Variable.Value() == v.Value() {
			return c.Value
		}
	}
	if f.assumed == nil {
		return 0
	}
	value := f.assumed(v)
	f.sample.Choose(v, value)
	return value
}

// size measures what the run has read. A choice counts as much, since a witness is
// better without it.
func (f *feed) size() int {
	const perChoice = 64
	size := f.stdinRead + f.valuesRead + perChoice*len(f.sample.Choices)
	for _, arg := range f.sample.Args {
		size += 1 + len(arg)
	}
	return size
}

// read returns a copy of just what the run has read, and its distinct unknowns.
func (f *feed) read() (s *samples.Sample, unknowns []*term.Term) {
	s = f.sample.Clone()
	s.Stdin, s.Values = s.Stdin[:f.stdinRead], byteslice.Resized(s.Values, min(f.valuesRead, max(len(s.Values), maxInput)))
	s.Args = s.Args[:min(len(s.Args), len(f.inputs.SymbolicArgs))]
	for i, arg := range s.Args {
		s.Args[i] = untilZero(arg[:min(len(arg), f.inputs.SymbolicArgs[i])])
	}
	files := make([][]byte, len(f.inputs.Files))
	copy(files, s.Files)
	for i, declared := range f.inputs.Files {
		files[i] = byteslice.Resized(files[i], declared.Symbolic)
	}
	s.Files = files
	listed := map[uint64]bool{}
	for _, v := range f.unknowns {
		if !listed[v.Value()] {
			listed[v.Value()], unknowns = true, append(unknowns, v)
		}
	}
	if len(f.unknowns) < mostUnknowns {
		s.Choices = slices.DeleteFunc(s.Choices, func(c samples.Choice) bool { return !listed[c.Variable.Value()] })
	}
	return s, unknowns
}

// plainStdin returns the feed of a machine that runs samples, or nil if the byte at an offset of
// Sample.Stdin is symbolic.
func (m *machine) plainStdin(offset uint64) *feed {
	switch f := m.follower; {
	case f == nil:
		return m.replay.feed
	case int(offset) < f.window[0] || int(offset) >= f.window[1]:
		return &f.bindings.feed
	}
	return nil
}

// sampledUnknown is [machine.unknown] for a machine that runs samples.
func (m *machine) sampledUnknown(from memory.Origin, id uint64, width uint8) memory.Value {
	if from == memory.FromUndefined && !m.detect.Uninitialised {
		return memory.Number(0)
	}
	v, n := memory.Variable(from, id, width), m.step.Node
	isAmbient := n.Kind == icfg.Intrinsic && n.Primitive == icfg.Arbitrary
	switch {
	case m.follower != nil && isAmbient:
		return memory.Number(m.bound.path.Eval(v))
	case m.follower != nil || from == memory.FromUndefined:
		return memory.FromTerm(v)
	case isAmbient:
		return memory.Number(m.replay.feed.ambient(v))
	}
	return memory.Number(m.replay.feed.unknown(v))
}
