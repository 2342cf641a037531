package fuzz

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/lutra/lutra/internal/byteslice"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// mutator changes samples at random. This file picks what to change, and changes whole
// arguments, values and choices; mutate_bytes.go changes the bytes of one part.
type mutator struct {
	search *symbolic.Search
	random *rand.Rand
	inputs *symbolic.Inputs
	words  *dictionary

	// The entry whose sample is being changed, and another to take parts from.
	parent, other *entry
	kind          partKind // of the part that is being changed
	used          [][]byte // the words of the last mutation

	partList     []part
	replacements []replacement
	scratch      []byte
	field        []byte
}

func newMutator(x *symbolic.Search) *mutator {
	p := x.Engine().Program()
	x.Charge(int64(len(p.Nodes)))
	return &mutator{search: x, random: x.Rand(), inputs: &x.Options().Inputs, words: newDictionary(p, x.Options().Targets)}
}

func (m *mutator) below(n int) int { return m.random.IntN(n) }

func (m *mutator) oneIn(n int) bool { return m.below(n) == 0 }

// upTo returns a number from 1 to most, and mostly a small one.
func (m *mutator) upTo(most int) int {
	return 1 + m.below(min(most, 1<<m.below(bits.Len(uint(most))+1)))
}

// lengthLimit is how long an input may become that has no bound of its own, or a large one. Short
// inputs are quicker and their changes tell more, so the limit grows as slowly as the root of the work.
func (m *mutator) lengthLimit(length int) int {
	const least, workPerDoubling, greatest = 64, 4_000_000, 1 << 20
	doublings := bits.Len64(uint64(m.search.Work()/workPerDoubling)) / 2
	return min(max(least<<doublings, length+length/8+8), max(greatest, length))
}

// parts returns those of s that the run of e asked for. The slice is reused.
func (m *mutator) parts(s *samples.Sample, e *entry) []part {
	parts := m.partList[:0]
	if e.ReadsStdin {
		most := m.lengthLimit(len(e.Sample.Stdin))
		if bound := m.inputs.SymbolicStdin; bound != symbolic.Unbounded && bound < most {
			most = bound
		} else if bound != symbolic.Unbounded && bound <= 16*most && m.oneIn(16) {
			most = bound // which a harness may insist on
		}
		parts = append(parts, part{&s.Stdin, stdinPart, most})
	}
	for i := range s.Args {
		parts = append(parts, part{&s.Args[i], argumentPart, m.inputs.SymbolicArgs[i]})
	}
	for i, f := range m.inputs.Files {
		if e.ReadsFiles && f.Symbolic > 0 {
			parts = append(parts, part{&s.Files[i], filePart, f.Symbolic})
		}
	}
	if len(e.Sizes) > 0 {
		parts = append(parts, part{&s.Values, valuesPart, m.lengthLimit(2 * len(e.Sample.Values))})
	}
	m.partList = parts
	return parts
}

// mutate makes one change to s, which descends from the sample of parent, or a few.
func (m *mutator) mutate(s *samples.Sample, parent, other *entry) {
	m.parent, m.other, m.used = parent, other, m.used[:0]
	count := 1
	if m.oneIn(4) {
		count = m.upTo(8)
	}
	for range count {
		m.mutateOnce(s)
	}
}

// reward says that the last mutation has led to something new.
func (m *mutator) reward() {
	for _, word := range m.used {
		m.words.successful.add(word)
	}
}

func (m *mutator) mutateOnce(s *samples.Sample) {
	parts := m.parts(s, m.parent)
	switch {
	case m.parent.ReadsArgs && (len(parts) == 0 || m.oneIn(2*len(parts)+2)):
		m.mutateArguments(s)
	case len(m.parent.Unknowns) > 0 && (len(parts) == 0 && !m.parent.ReadsArgs || m.wantsChoice()):
		m.mutateChoices(s)
	case len(parts) == 0:
	case m.parent.ReadsArgs && m.other.ReadsStdin && m.oneIn(16):
		// These options, on an input that has mattered under others.
		s.Stdin = append(s.Stdin[:0], m.other.Sample.Stdin...)
	case m.parent.ReadsStdin && len(m.other.Sample.Args) > 0 && m.oneIn(16):
		s.Args = s.Args[:0]
		for _, arg := range m.other.Sample.Args {
			s.Args = append(s.Args, slices.Clone(arg))
		}
	default:
		// Of two parts, the longer has more to change.
		p, q := parts[m.below(len(parts))], parts[m.below(len(parts))]
		if q.most > p.most {
			p = q
		}
		if m.kind = p.kind; p.kind == valuesPart {
			m.mutateValues(p)
		} else {
			m.mutateBytes(p)
		}
	}
}

// wantsChoice seldom holds for the clock and its kin, on which few programs branch.
func (m *mutator) wantsChoice() bool {
	unknowns := m.parent.Unknowns
	if memory.OriginOf(unknowns[m.below(len(unknowns))]) == memory.FromExternal && !m.search.Options().HavocExternals {
		return m.oneIn(64)
	}
	return m.oneIn(6)
}

func (m *mutator) mutateChoices(s *samples.Sample) {
	if len(s.Choices) > 0 && m.oneIn(3) {
		i := m.below(len(s.Choices))
		s.Choices = slices.Delete(s.Choices, i, i+1)
		return
	}
	v := m.parent.Unknowns[m.below(len(m.parent.Unknowns))]
	value := make([]byte, (v.Width()+7)/8)
	if v.Width() == 1 {
		value[0] = 1
	} else {
		m.mutateNumber(value)
	}
	s.Choose(v, load(value))
}

// mutateArguments adds, removes, moves or replaces a whole argument.
func (m *mutator) mutateArguments(s *samples.Sample) {
	bounds := m.inputs.SymbolicArgs
	m.kind = argumentPart
	at := m.below(min(len(s.Args)+1, len(bounds)))
	switch {
	case at < len(s.Args) && m.oneIn(6):
		s.Args = slices.Delete(s.Args, at, at+1)
	case at < len(s.Args) && m.oneIn(6):
		to := m.below(len(s.Args))
		s.Args[at], s.Args[to] = s.Args[to], s.Args[at]
	case at < len(s.Args) && (len(s.Args) == len(bounds) || m.oneIn(2)):
		s.Args[at] = m.newArgument()
	default:
		s.Args = slices.Insert(s.Args, at, m.newArgument())
	}
	for i, arg := range s.Args {
		s.Args[i] = arg[:min(len(arg), bounds[i])]
	}
}

// newArgument returns something that a command line often holds.
func (m *mutator) newArgument() (arg []byte) {
	switch others := m.other.Sample.Args; m.below(8) {
	case 0, 1, 2:
		letter := m.printable()
		if letters := m.words.letters; len(letters) > 0 && !m.oneIn(4) {
			letter = letters[m.below(len(letters))]
		}
		if arg = []byte{'-', letter}; m.oneIn(4) {
			arg = m.appendDecimal(arg)
		}
	case 3:
		if arg = append([]byte("--"), m.word()...); m.oneIn(4) {
			arg = append(append(arg, '='), m.word()...)
		}
	case 4:
		if arg = []byte{'-'}; len(m.inputs.Files) > 0 && !m.oneIn(4) {
			arg = []byte(m.inputs.Files[m.below(len(m.inputs.Files))].Name)
		}
	case 5:
		arg = m.appendDecimal(nil)
	case 6:
		arg = slices.Clone(m.word())
	default:
		if len(others) > 0 {
			arg = slices.Clone(others[m.below(len(others))])
		}
	}
	return arg
}

// mutateValues changes one value, or adds, removes or repeats some. It takes them to have
// the sizes that they had in the parent's run.
func (m *mutator) mutateValues(p part) {
	const largestScalar = 8
	sizes := m.parent.Sizes
	i := m.below(len(sizes))
	if m.oneIn(3) {
		i = len(sizes) - m.upTo(len(sizes)) // the last values are those that ended the run
	}
	start := sum(sizes[:i])
	end := start + sizes[i]
	m.search.Charge(int64(i / 8))
	b := byteslice.Resized(*p.bytes, max(len(*p.bytes), end))
	switch run := b[start:min(len(b), start+sum(sizes[i:i+m.upTo(len(sizes)-i)]))]; {
	case sizes[i] == 0:
	case sizes[i] > largestScalar || sizes[i] != 1<<bits.TrailingZeros(uint(sizes[i])) || m.oneIn(8):
		m.field = append(m.field[:0], b[start:end]...)
		m.mutateBytes(part{&m.field, filePart, sizes[i]})
		copy(b[start:end], m.field)
	case len(sizes) == 1 || !m.oneIn(4):
		m.mutateNumber(b[start:end])
	case m.oneIn(4):
		b = slices.Delete(b, start, start+len(run))
	case m.oneIn(3):
		theirs := m.other.Sample.Values
		b = append(b[:start], theirs[min(len(theirs), sum(m.other.Sizes[:m.below(len(m.other.Sizes)+1)])):]...)
	default:
		m.scratch = append(m.scratch[:0], run...)
		for range m.upTo(max(min(p.most/len(run), 32), 1)) {
			b = slices.Insert(b, start, m.scratch...)
		}
		if m.oneIn(2) {
			m.mutateNumber(b[start:end])
		}
	}
	*p.bytes = b[:min(len(b), max(p.most, end))]
}

func sum(sizes []int) (total int) {
	for _, size := range sizes {
		total += size
	}
	return total
}
