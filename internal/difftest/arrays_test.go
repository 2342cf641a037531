package difftest

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/merge"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

// transfers copies and fills at any offset and length, among stores of other widths.
func transfers(w *Writer) {
	below := func(limit int) string {
		return fmt.Sprintf("((unsigned)%s + %du * in0) %% %d", w.atom(), w.IntN(40), limit)
	}
	words := w.Global(fmt.Sprintf("short @[1400] = {%s, %s, [%d] = %s}", w.small(), w.small(), w.IntN(100), w.small()))
	bytes := w.Global(fmt.Sprintf("unsigned char @[2800] = {[0 ... %d] = %s}", w.IntN(300), w.small()))
	place := func() string {
		return fmt.Sprintf("(char *)%s + %s", w.Pick(words, bytes), w.Pick("3", below(8), below(2400)))
	}
	for range 1 + w.IntN(3) {
		switch length := w.Pick("100", below(20), below(400)); w.IntN(4) {
		case 0:
			w.Line("%s[%s] = %s;", words, below(1400), w.Expr())
		case 1:
			w.Line("__builtin_memset(%s, %s, %s);", place(), w.atom(), length)
		default:
			w.Line("__builtin_memmove(%s, %s, %s);", place(), place(), length)
		}
	}
	w.Braces(fmt.Sprintf("if (%s[%s] > %s)", bytes, w.Pick("5", below(1200)), w.small()), w.Mark)
	w.Line("%s = %s[%s];", w.Variable(), words, w.Pick("2", below(1100)))
}

// pointerTable stores pointers at any index, beside numbers, and follows one.
func pointerTable(w *Writer) {
	table := w.Global("struct { int *to; int key; } @[1200] = {{&g0, 1}, [7] = {&g1, 2}}")
	slot := func() string {
		return fmt.Sprintf("%s[((unsigned)%s + %du * in0) %% 1200]", table, w.atom(), w.IntN(8))
	}
	w.Line("%s.to = %s;", slot(), w.Pick("&g0", "&g1", "&array[1]", "0"))
	w.Line("%s.key = %s;", slot(), w.atom())
	found := slot()
	w.Braces(fmt.Sprintf("if (%s.to && *%[1]s.to > %[1]s.key)", found), w.Mark)
}

// addresses uses addresses as numbers, in ways whose results no layout changes.
func addresses(w *Writer) {
	text := w.Global("char @[12]")
	address := fmt.Sprintf("(unsigned long)(%s + %d)", text, w.IntN(3))
	w.Line("%s = %s;", w.Variable(), w.Pick(
		fmt.Sprintf("(%[1]s + ((unsigned)%[2]s & 7) - %[1]s %% 2) %% 2", address, w.atom()),
		fmt.Sprintf("((%[1]s + 1 & ~1UL) - %[1]s) + (%[1]s + 1 & 1)", address),
		fmt.Sprintf("(%[1]s < (unsigned long)&g0) + ((unsigned long)&g0 < %[1]s)", address),
	))
}

func TestArraysAndAddressesAgreeWithNativeRuns(t *testing.T) {
	verdicts := map[lutra.Verdict]int{}
	for p := range Cases(t, Shape{Large: true, Extra: []Statement{transfers, transfers, pointerTable, addresses}}, 8) {
		random := rand.New(rand.NewPCG(p.Seed, 1))
		options := parse(t, "dfs")
		options.Strategy = Limited(options.Strategy, 20_000_000)
		options.Extensions = [][]symbolic.Extension{nil, {prune.New()}, {chop.Skip(p.Quiet...)}, {merge.New(), prune.New()}}[p.Seed%4]
		for _, r := range RequireSound(t, p.Sample(6, random), options).Results {
			verdicts[r.Verdict]++
		}
	}
	if t.Log(verdicts); 10*verdicts[lutra.Unknown] >= verdicts[lutra.Unreachable] {
		t.Error("too few targets were proved unreachable")
	}
}
