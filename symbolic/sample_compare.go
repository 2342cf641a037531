package symbolic

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// Of each node, so many of the latest distinct comparisons are kept, and so many bytes of a string.
const (
	comparisonsPerNode = 16
	comparedBytes      = 32
)

func (p *sampler) Comparisons(e *samples.Execution) []samples.Comparison {
	const longest = 2_000_000 // of the fast run
	const modelGrowth = 16    // the slow run goes through the models that the fast one does without
	work := e.Work + 1
	if !e.CutOff {
		work *= modelGrowth
	}
	log := comparisonLog{sampler: p, byPlace: map[comparedAt]*[]operands{}}
	p.charged(func() { p.runner.run(e.Sample, (slowCost+1)*min(work, longest), log.visit) })
	all := log.list()
	p.x.Charge(slowCost * int64(len(all)))
	return all
}

// operands are those of one comparison: numbers, or else strings.
type operands struct {
	numbers [2]uint64
	strings [2]string
}

// comparedAt is a node, with what [edgeTable.within] adds to its edges.
type comparedAt struct {
	node   *icfg.Node
	toCopy int32
}

type comparisonLog struct {
	sampler *sampler
	places  []comparedAt // in the order of their first comparisons
	byPlace map[comparedAt]*[]operands
}

func (l *comparisonLog) visit(s *State) {
	n, m := s.top.at, &l.sampler.runner.machine
	switch {
	case n.Kind == icfg.Switch && !n.Func.Model:
		if v := m.operand(s.top, n.Args[0]); v.IsPlain() {
			l.note(s, operands{numbers: [2]uint64{v.Bits()}})
		}
	case n.Kind == icfg.Branch || n.Kind == icfg.Assign && n.Op.IsComparison():
		// A model's own bounds and counts say nothing of the input.
		a, b := m.operand(s.top, n.Args[0]), m.operand(s.top, n.Args[1])
		if a.IsPlain() && b.IsPlain() && a != b && (!n.Func.Model || n.Op == term.OpEq && a.Bits() != 0 && b.Bits() != 0) {
			l.note(s, operands{numbers: [2]uint64{a.Bits(), b.Bits()}})
		}
	case n.Kind == icfg.Call && !n.Func.Model:
		l.visitCall(s, n)
	}
}

// visitCall takes for a comparison any call with two pointers, if the callee is named as the library's
// comparisons and searches are, or else is the user's and one points to a constant text.
func (l *comparisonLog) visitCall(s *State, n *icfg.Node) {
	m := &l.sampler.runner.machine
	var variables, constants []memory.Value
	for _, arg := range n.Args[1:] {
		switch v := m.operand(s.top, arg); {
		case !v.IsPlainPointer() || !s.heap.IsLive(v.Object()) || v.Object().Function() != nil:
		case v.Object().ReadOnly():
			constants = append(constants, v)
		default:
			variables = append(variables, v)
		}
	}
	if len(variables)+len(constants) < 2 {
		return
	}
	callee, name := n.Callee(), ""
	if callee != nil {
		name = callee.Name
	}
	if comparesStrings(name) || strings.HasSuffix(name, "str") || name == "memmem" {
		most := uint64(comparedBytes)
		if length := m.operand(s.top, n.Args[len(n.Args)-1]); length.IsPlain() {
			most = min(most, length.Bits())
		}
		both, binary := append(variables, constants...), strings.Contains(name, "mem") || name == "bcmp"
		if len(constants) > 0 && len(variables) > 0 {
			both[1] = constants[0]
		}
		l.noteStrings(s, m.plainBytes(s, both[0], most, binary), m.plainBytes(s, both[1], most, binary))
		return
	}
	if callee != nil && callee.Model {
		return
	}
	for _, constant := range constants {
		if text := m.plainBytes(s, constant, comparedBytes, false); !strings.ContainsFunc(text, isNotText) {
			for _, variable := range variables {
				l.noteStrings(s, m.plainBytes(s, variable, comparedBytes, false), text)
			}
		}
	}
}

func isNotText(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsPrint(r) && !unicode.IsSpace(r)
}

func (l *comparisonLog) noteStrings(s *State, left, right string) {
	if left != right && right != "" {
		l.note(s, operands{strings: [2]string{left, right}})
	}
}

// comparesStrings guesses from the name of a function, the user's or a model, that it is like strcmp.
func comparesStrings(name string) bool {
	return strings.Contains(name, "cmp") || strings.Contains(name, "compare") || name == "strcoll"
}

// plainBytes reads what it can through a plain pointer, up to a zero unless binary is set.
func (m *machine) plainBytes(s *State, p memory.Value, most uint64, binary bool) string {
	var text []byte
	for at := p.Bits(); uint64(len(text)) < most && p.Object().Holds(at, 1); at++ {
		b := m.mmu.Read(&s.heap, p.Object(), at, 1)
		if !b.IsPlain() || b.Bits() == 0 && !binary {
			break
		}
		text = append(text, byte(b.Bits()))
	}
	return string(text)
}

func (l *comparisonLog) note(s *State, o operands) {
	at := comparedAt{s.top.at, l.sampler.corpus.edges.within(s.top, 0)}
	known := l.byPlace[at]
	if known == nil {
		known = new([]operands)
		l.byPlace[at], l.places = known, append(l.places, at)
	}
	if slices.Contains(*known, o) {
		return
	}
	if len(*known) == comparisonsPerNode {
		*known = slices.Delete(*known, 0, 1)
	}
	*known = append(*known, o)
}

func (l *comparisonLog) list() (all []samples.Comparison) {
	type key struct {
		operands
		width uint8
	}
	indices := map[key]int{}
	var place uint64
	add := func(o operands, width uint8, constant, untaken bool) {
		if i, listed := indices[key{o, width}]; listed {
			if untaken && !all[i].Untaken {
				all[i].Untaken, all[i].Place = true, place
			}
			return
		}
		c := samples.Comparison{Left: []byte(o.strings[0]), Right: []byte(o.strings[1]), IsNumber: width > 0, IsConstant: constant, Untaken: untaken, Place: place}
		if size := uint64(width+7) / 8; c.IsNumber {
			c.Left, c.Right = appendLittleEndian(nil, o.numbers[0], size), appendLittleEndian(nil, o.numbers[1], size)
		}
		indices[key{o, width}], all = len(all), append(all, c)
	}
	for _, at := range l.places {
		n := at.node
		place = memory.Derive(0, uint64(n.ID), uint64(at.toCopy))
		isUntaken := func(next *icfg.Node) bool { return !l.sampler.isTaken(n, next, at.toCopy) }
		for _, o := range *l.byPlace[at] {
			switch n.Kind {
			case icfg.Call:
				add(o, 0, slices.ContainsFunc(n.Args, func(a icfg.Operand) bool { return a.Kind == icfg.SiteAddress && a.Site.ReadOnly }), false)
			case icfg.Switch:
				for _, c := range n.Cases {
					if o.numbers[1] = c.Low; c.Low != o.numbers[0] {
						add(o, n.Args[0].Width, true, isUntaken(n.Succs[c.Succ]))
					}
				}
			default:
				if n.Args[0].Kind == icfg.Constant {
					slices.Reverse(o.numbers[:])
				}
				add(o, n.Args[0].Width, n.Args[0].Kind == icfg.Constant || n.Args[1].Kind == icfg.Constant, slices.ContainsFunc(n.Succs, isUntaken))
			}
		}
	}
	return all
}
