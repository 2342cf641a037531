package symbolic

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// Comparison is two things that a run compared, and that differed.
type Comparison struct {
	// Left and Right are in memory order. If either is a constant, Right is.
	Left, Right []byte
	// IsNumber says that they are numbers of one size, and not strings.
	IsNumber   bool
	IsConstant bool
	// Untaken says that no sample has gone the other way from the branch that compared them.
	Untaken bool
}

// Of each node, so many of the latest distinct comparisons are kept, and so many bytes of a string.
const (
	comparisonsPerNode = 16
	comparedBytes      = 32
)

// Comparisons runs the sample of e again, several times slower, and returns what its branches,
// its switches and its calls such as strcmp compared.
func (p *Sampler) Comparisons(e *Execution) []Comparison {
	const longest = 2_000_000 // of the fast run
	log := comparisonLog{sampler: p, byNode: map[*icfg.Node]*[]operands{}}
	p.charged(func() { p.runner.run(e.Sample, (slowCost+1)*min(e.Work+1, longest), log.visit) })
	all := log.list()
	p.x.Charge(slowCost * int64(len(all)))
	return all
}

// operands are those of one comparison: numbers, or else strings.
type operands struct {
	numbers [2]uint64
	strings [2]string
}

type comparisonLog struct {
	sampler *Sampler
	nodes   []*icfg.Node // in the order of their first comparisons
	byNode  map[*icfg.Node]*[]operands
}

func (l *comparisonLog) visit(s *State) {
	n, m := s.top.at, &l.sampler.runner.machine
	switch {
	case n.Kind == icfg.Switch && !n.Func.Model:
		if v := m.operand(s.top, n.Args[0]); v.IsPlain() {
			l.note(n, operands{numbers: [2]uint64{v.Bits()}})
		}
	case n.Kind == icfg.Branch || n.Kind == icfg.Assign && n.Op.IsComparison():
		// A model's own bounds and counts say nothing of the input.
		a, b := m.operand(s.top, n.Args[0]), m.operand(s.top, n.Args[1])
		if a.IsPlain() && b.IsPlain() && a != b && (!n.Func.Model || n.Op == term.OpEq && a.Bits() != 0 && b.Bits() != 0) {
			l.note(n, operands{numbers: [2]uint64{a.Bits(), b.Bits()}})
		}
	case n.Kind == icfg.Call && !n.Func.Model:
		l.visitCall(s, n)
	}
}

// visitCall takes for a comparison any call with two pointers, if one is to a constant or the
// callee is named as the library's comparisons and searches are.
func (l *comparisonLog) visitCall(s *State, n *icfg.Node) {
	m := &l.sampler.runner.machine
	var pointers []memory.Value
	for _, arg := range n.Args[1:] {
		if v := m.operand(s.top, arg); v.IsPlainPointer() && s.heap.IsLive(v.Object()) && v.Object().Function() == nil {
			pointers = append(pointers, v)
		}
	}
	if len(pointers) < 2 {
		return
	}
	a, b, name := pointers[0], pointers[1], ""
	if callee := n.Callee(); callee != nil {
		name = callee.Name
	}
	compares := comparesStrings(name) || strings.HasSuffix(name, "str") || name == "memmem"
	if a.Object().ReadOnly() {
		a, b = b, a
	}
	if !compares && (a.Object().ReadOnly() || !b.Object().ReadOnly() || n.Callee() != nil && n.Callee().Model) {
		return
	}
	most := uint64(comparedBytes)
	if length := m.operand(s.top, n.Args[len(n.Args)-1]); compares && length.IsPlain() {
		most = min(most, length.Bits())
	}
	binary := strings.Contains(name, "mem") || name == "bcmp"
	if left, right := m.plainBytes(s, a, most, binary), m.plainBytes(s, b, most, binary); left != right && right != "" {
		l.note(n, operands{strings: [2]string{left, right}})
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

func (l *comparisonLog) note(n *icfg.Node, o operands) {
	known := l.byNode[n]
	if known == nil {
		known = new([]operands)
		l.byNode[n], l.nodes = known, append(l.nodes, n)
	}
	if slices.Contains(*known, o) {
		return
	}
	if len(*known) == comparisonsPerNode {
		*known = slices.Delete(*known, 0, 1)
	}
	*known = append(*known, o)
}

func (l *comparisonLog) list() (all []Comparison) {
	type key struct {
		operands
		width uint8
	}
	places := map[key]int{}
	add := func(o operands, width uint8, constant, untaken bool) {
		if i, listed := places[key{o, width}]; listed {
			all[i].Untaken = all[i].Untaken || untaken
			return
		}
		c := Comparison{Left: []byte(o.strings[0]), Right: []byte(o.strings[1]), IsNumber: width > 0, IsConstant: constant, Untaken: untaken}
		if size := uint64(width+7) / 8; c.IsNumber {
			c.Left, c.Right = appendLittleEndian(nil, o.numbers[0], size), appendLittleEndian(nil, o.numbers[1], size)
		}
		places[key{o, width}], all = len(all), append(all, c)
	}
	for _, n := range l.nodes {
		isUntaken := func(next *icfg.Node) bool { return !l.sampler.isTaken(n, next) }
		for _, o := range *l.byNode[n] {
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
