package fuzz

import (
	"bytes"
	"math/rand/v2"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/symbolic"
)

const (
	longestWord = 32
	mostWords   = 4096 // of each source
)

// dictionary holds words that an input may need.
type dictionary struct {
	// The program's strings and constants; what its runs have compared with a constant; and
	// the words that have led to something new.
	written, compared, successful words
	// inPart are, by kind of part, the compared words whose other operand stood in such a part.
	inPart [partKinds]words
	// letters are those that may be options: the cases of switches.
	letters []byte
}

type words struct {
	all    [][]byte
	listed map[string]bool
}

func (w *words) add(word []byte) {
	if len(word) == 0 || len(word) > longestWord || len(w.all) == mostWords || w.listed[string(word)] {
		return
	}
	if w.listed == nil {
		w.listed = map[string]bool{}
	}
	w.listed[string(word)], w.all = true, append(w.all, word)
}

func newDictionary(p *icfg.Program, targets []symbolic.Target) *dictionary {
	d := &dictionary{}
	for _, site := range p.Sites {
		if text, _, _ := bytes.Cut(site.Init, []byte{0}); !site.Model && len(site.Relocs) == 0 && (site.ReadOnly || len(text) > 1) {
			d.written.add(text)
		}
	}
	for _, n := range p.Nodes {
		if n.Func.Model {
			continue
		}
		d.written.addConstants(n)
		for _, c := range n.Cases {
			if c.Low > ' ' && c.Low <= '~' {
				d.letters = append(d.letters, byte(c.Low))
			}
		}
	}
	// What the function of a target compares is likely to matter to it, whether or not a run has got there.
	const fewTargets = 4
	for i := 0; i < len(targets) && len(targets) <= fewTargets; i++ {
		if nodes := targets[i].Nodes; len(nodes) > 0 {
			for _, n := range nodes[0].Func.Nodes {
				d.inPart[stdinPart].addConstants(n)
			}
		}
	}
	return d
}

// addConstants adds those that a node compares with.
func (w *words) addConstants(n *icfg.Node) {
	for _, c := range n.Cases {
		w.add(constantWord(c.Low, n.Args[0].Width))
	}
	for _, arg := range n.Args {
		if arg.Kind == icfg.Constant && n.Op.IsComparison() {
			w.add(constantWord(arg.Value, arg.Width))
		}
	}
}

func constantWord(value uint64, width uint8) []byte {
	word := make([]byte, (width+7)/8)
	store(word, value)
	return word[:narrowest(word)]
}

// learn takes in the comparisons of a run whose sample has those parts.
func (d *dictionary) learn(comparisons []samples.Comparison, parts []part) {
	for _, c := range comparisons {
		left, right := c.Left, c.Right
		if c.IsNumber && !c.IsConstant {
			continue
		}
		if c.IsNumber {
			size := max(narrowest(left), narrowest(right))
			left, right = left[:size], right[:size]
		}
		d.compared.add(right)
		for _, p := range parts {
			// Small counts and states would match by chance.
			if (!c.IsNumber || load(left) >= ' ') && len(left) > 0 && bytes.Contains(*p.bytes, left) {
				d.inPart[p.kind].add(right)
			}
		}
	}
}

// pick returns a word for a kind of part, or nil if the source that it draws has none.
func (d *dictionary) pick(random *rand.Rand, kind partKind) []byte {
	sources := [...]*words{&d.written, &d.compared, &d.successful, &d.inPart[kind], &d.inPart[kind], &d.inPart[kind]}
	all := sources[random.IntN(len(sources))].all
	if len(all) == 0 {
		return nil
	}
	return all[random.IntN(len(all))]
}
