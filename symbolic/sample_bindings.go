package symbolic

import (
	"slices"

	"github.com/lutra/lutra/internal/byteslice"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// valuesName is, as a binding's part, Sample.Values. The other parts are those of the world.
const valuesName = 0

// bindings tie the input variables of a followed run to their places in its sample.
type bindings struct {
	feed    feed
	all     []binding
	inWorld map[uint64]int // where in all the variables of the world are
	// hasUnknowns says that a path may mention variables that are not inputs.
	hasUnknowns bool
	current     []byte // the value that is being read
}

// binding is a variable with its value in the sample, and its place as [machine.worldInput] has it.
type binding struct {
	variable            *term.Term
	value               uint64
	part, index, offset uint64
}

func (b *bindings) reset(s *samples.Sample) {
	b.feed.reset(s)
	b.all, b.inWorld = b.all[:0], map[uint64]int{}
}

func (b *bindings) bind(s *State, to binding) {
	b.all, s.path = append(b.all, to), s.path.Preferring(to.variable, to.value)
}

func (b *bindings) bindWorld(s *State, v *term.Term, part, index, offset uint64) {
	if _, bound := b.inWorld[v.Value()]; !bound {
		b.inWorld[v.Value()] = len(b.all)
		b.bind(s, binding{v, b.feed.world(part, index, offset), part, index, offset})
	}
}

// stdinOffset returns where in Sample.Stdin a variable, which may be nil, stands, or -1.
func (b *bindings) stdinOffset(v *term.Term) int {
	if v != nil {
		if i, bound := b.inWorld[v.Value()]; bound && b.all[i].part == stdinName && b.all[i].index == stdinValue {
			return int(b.all[i].offset) - len(b.feed.inputs.Stdin)
		}
	}
	return -1
}

// nextValue starts on an input of so many bytes, whose variables bindValue is then given.
func (b *bindings) nextValue(size uint64) { b.current = b.feed.value(int(size)) }

func (b *bindings) bindValue(s *State, v *term.Term, offset uint64) {
	value := littleEndian(b.current[offset:][:(v.Width()+7)/8])
	if v.Width() == 1 {
		value = min(value, 1)
	}
	b.bind(s, binding{v, value, valuesName, 0, uint64(b.feed.valuesRead-len(b.current)) + offset})
}

// sampleFor returns the sample with the values that the model of a path gives to some variables,
// or to all if there are none.
func (b *bindings) sampleFor(path *solve.Path, only []*term.Term) *samples.Sample {
	s := b.feed.sample.Clone()
	// From the end, so that an input is cut short after its bytes have been set.
	for _, to := range slices.Backward(b.all) {
		if only != nil && !slices.ContainsFunc(only, func(v *term.Term) bool { return v.Value() == to.variable.Value() }) {
			continue
		}
		if value := path.Eval(to.variable); value != to.value {
			to.set(s, b.feed.inputs, value)
		}
	}
	if b.hasUnknowns {
		for _, v := range path.Vars() {
			if from := memory.OriginOf(v); from != memory.FromInput && from != memory.FromUndefined && from != memory.FromEngine {
				s.Choose(v, path.Eval(v))
			}
		}
	}
	return s
}

// set writes another value in the place of b.
func (b binding) set(s *samples.Sample, in *Inputs, value uint64) {
	switch at := int(b.offset); b.part {
	case valuesName:
		s.Values = overwritten(s.Values, at, appendLittleEndian(nil, value, uint64(b.variable.Width()+7)/8))
	case stdinName:
		if at -= len(in.Stdin); b.index == stdinGoesOn {
			s.Stdin = byteslice.Resized(s.Stdin, at+int(value))
		} else {
			s.Stdin = overwritten(s.Stdin, at, []byte{byte(value)})
		}
	case argumentName:
		i := int(b.index) - len(in.Args) - 1
		if s.Args = withPart(s.Args, i); at == 0 {
			s.Args = s.Args[:i+int(value)]
		} else {
			s.Args[i] = overwritten(s.Args[i], at-1, []byte{byte(value)})
		}
	case fileName:
		s.Files = withPart(s.Files, int(b.index))
		s.Files[b.index] = overwritten(s.Files[b.index], at, []byte{byte(value)})
	}
}

func overwritten(b []byte, at int, with []byte) []byte {
	b = byteslice.Resized(b, max(len(b), at+len(with)))
	copy(b[at:], with)
	return b
}

func withPart(parts [][]byte, i int) [][]byte {
	for len(parts) <= i {
		parts = append(parts, nil)
	}
	return parts
}
