// Package directed_test runs the three programs of Ma et al., "Directed Symbolic
// Execution", each under the strategy that it was written to favour.
package directed_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/ccbse"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

func load(t *testing.T, file, macro string) *lutra.Program {
	t.Helper()
	program, err := lutra.Load(t.Context(), lutra.Files("../programs/"+file), lutra.Define(macro))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// solve returns the inputs that call reach_error, and the work of finding them.
func solve(t *testing.T, program *lutra.Program, s symbolic.Strategy, seed uint64) ([]symbolic.Input, int64) {
	t.Helper()
	report, err := lutra.Reach(t.Context(), program, lutra.Options{
		Targets: []lutra.Target{lutra.Call("reach_error")}, Strategy: s, Seed: seed,
	})
	if err != nil {
		t.Fatal(err)
	}
	result := report.Results[0]
	if result.Verdict != lutra.Reachable {
		t.Fatalf("%s: %s", result.Verdict, result.Detail)
	}
	return result.Witness.Inputs, report.Stats.Instructions + 50*report.Stats.Queries
}

func medianWork(t *testing.T, program *lutra.Program, s symbolic.Strategy) int64 {
	t.Helper()
	works := make([]int64, 3)
	for i := range works {
		_, works[i] = solve(t, program, s, uint64(i+1))
	}
	slices.Sort(works)
	return works[len(works)/2]
}

// Figure 2: one path in exponentially many overflows the slots.
func TestShortestDistanceWalksStraightThere(t *testing.T) {
	var before int64
	for _, slots := range []int{10, 20, 40, 80} {
		inputs, work := solve(t, load(t, "directed_args.c", fmt.Sprint("SLOTS=", slots)), sdse.New(), 1)
		count := 0
		for _, option := range inputs[1 : 1+2*slots] {
			if option.Bytes[0] == 'b' {
				count++
			}
		}
		if count <= slots {
			t.Errorf("%d options are 'b', which does not overflow %d slots", count, slots)
		}
		if before > 0 && work > 3*before {
			t.Errorf("twice as many slots, %d, raised the work from %d to %d", slots, before, work)
		}
		before = work
	}
}

// Figures 3 and 4: a search from main explores f again for each value of m.
func TestBackwardSearchExploresTheCalleeOnce(t *testing.T) {
	for _, c := range []struct {
		file string
		m    uint32
		with func(backward symbolic.Strategy) symbolic.Strategy
	}{
		{"directed_backward.c", 7, ccbse.New},
		{"directed_mixed.c", 37, func(backward symbolic.Strategy) symbolic.Strategy { return ccbse.Mix(forward.KLEE(), backward) }},
	} {
		t.Run(c.file, func(t *testing.T) {
			inputs, _ := solve(t, load(t, c.file, "BITS=10"), c.with(sdse.New()), 1)
			m, n := binary.LittleEndian.Uint32(inputs[0].Bytes), binary.LittleEndian.Uint32(inputs[1].Bytes)
			if m != c.m || n%1024 != 0 {
				t.Errorf("m = %d and n = %d", m, n)
			}
			if testing.Short() {
				return
			}
			small := load(t, c.file, "BITS=4")
			directed, plain := medianWork(t, small, c.with(forward.RandomPath())), medianWork(t, small, forward.RandomPath())
			if 5*directed > plain {
				t.Errorf("the work is %d, and that of random-path %d", directed, plain)
			}
		})
	}
}
