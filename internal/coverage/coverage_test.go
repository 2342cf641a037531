package coverage

import (
	"slices"
	"testing"

	"golang.org/x/tools/container/intsets"
	"pgregory.net/rapid"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
)

func TestChoiceCoversAllAndNeedsEach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		set := rapid.Map(rapid.SliceOfN(rapid.IntRange(0, 20), 0, 8), func(goals []int) *intsets.Sparse {
			var s intsets.Sparse
			for _, goal := range goals {
				s.Insert(goal)
			}
			return &s
		})
		candidates, start := rapid.SliceOf(set).Draw(t, "candidates"), set.Draw(t, "start")
		union := func(include func(int) bool) *intsets.Sparse {
			var all intsets.Sparse
			all.Copy(start)
			for i, c := range candidates {
				if include(i) {
					all.UnionWith(c)
				}
			}
			return &all
		}
		have, all := union(func(int) bool { return false }), union(func(int) bool { return true })
		chosen := Choose(candidates, have)
		if !have.Equals(all) || !union(func(i int) bool { return slices.Contains(chosen, i) }).Equals(all) {
			t.Fatalf("%v do not cover %v", chosen, all)
		}
		for _, left := range chosen {
			if union(func(i int) bool { return i != left && slices.Contains(chosen, i) }).Equals(all) {
				t.Fatalf("%d is needless among %v", left, chosen)
			}
		}
	})
}

func TestSplitProgramIsSoundAndSharesNothing(t *testing.T) {
	p, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: "a.c", Source: []byte(`
		#include <setjmp.h>
		#include <stdio.h>
		jmp_buf back;
		int f(int n, ...) { if (n) n = 2; return n; } int g(int n, ...) { while (n) n--; return n; }
		int (*table[])(int, ...) = {f, g};
		int main(int argc, char **argv) { if (!setjmp(back)) printf("%d", table[argc](argc, 1)); }`)}}})
	if err != nil {
		t.Fatal(err)
	}
	size := len(p.Nodes)
	m := NewMap(p, func(string) bool { return true })
	for _, program := range []*icfg.Program{p, m.Program} {
		if err := icfg.Verify(program); err != nil {
			t.Error(err)
		}
	}
	if len(p.Nodes) != size || len(m.Program.Nodes) <= size {
		t.Errorf("%d nodes became %d, and %d in the copy", size, len(p.Nodes), len(m.Program.Nodes))
	}
	var decisions []int
	for _, g := range m.Goals {
		if g.Kind == Branch && g.Line == 5 {
			decisions = append(decisions, g.Decision)
		}
	}
	if !slices.Equal(decisions, []int{0, 0, 1, 1}) {
		t.Errorf("the branches of two functions on a line belong to the decisions %v", decisions)
	}
}
