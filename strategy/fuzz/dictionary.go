package fuzz

import (
	"bytes"
	"math/rand/v2"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

const (
	longestWord = 32
	mostWords   = 4096 // of each kind
)

// dictionary holds words that an input may need.
type dictionary struct {
	// The program's strings and constants; what its runs have compared with a constant; and
	// the words that have led to something new.
	written, compared, successful words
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

func newDictionary(p *icfg.Program) *dictionary {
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
		for _, c := range n.Cases {
			if d.written.add(constantWord(c.Low, n.Args[0].Width)); c.Low > ' ' && c.Low <= '~' {
				d.letters = append(d.letters, byte(c.Low))
			}
		}
		for _, arg := range n.Args {
			if arg.Kind == icfg.Constant && n.Op.IsComparison() {
				d.written.add(constantWord(arg.Value, arg.Width))
			}
		}
	}
	return d
}

func constantWord(value uint64, width uint8) []byte {
	word := make([]byte, (width+7)/8)
	store(word, value)
	return word[:narrowest(word)]
}

func (d *dictionary) learn(comparisons []symbolic.Comparison) {
	for _, c := range comparisons {
		switch {
		case !c.IsNumber:
			d.compared.add(c.Right)
		case c.IsConstant:
			d.compared.add(c.Right[:narrowest(c.Right)])
		}
	}
}

// pick returns nil if the kind that it draws has no word.
func (d *dictionary) pick(random *rand.Rand) []byte {
	kinds := [...]*words{&d.written, &d.compared, &d.compared, &d.successful}
	all := kinds[random.IntN(len(kinds))].all
	if len(all) == 0 {
		return nil
	}
	return all[random.IntN(len(all))]
}
