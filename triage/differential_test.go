package triage_test

import (
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// Every kind of fault is foretold on each line that may have one. Some warning on the line
// must be confirmed exactly if a native run faults there.
func TestAgainstNativeRuns(t *testing.T) {
	kinds := []lutra.FaultKind{
		symbolic.NullDereference, symbolic.OutOfBounds, symbolic.UseAfterFree, symbolic.InvalidFree,
		symbolic.Division, symbolic.Shift, symbolic.Assertion, symbolic.ReadOnlyWrite,
	}
	for c := range difftest.Cases(t, difftest.Shape{}, 8) {
		program, err := c.Load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		var warnings []triage.Warning
		for _, target := range c.Targets {
			for _, kind := range kinds {
				if target.Fault {
					warnings = append(warnings, triage.Warning{File: difftest.File, Line: target.Line, Kind: kind})
				}
			}
		}
		confirmed := map[int]bool{}
		for _, f := range judge(t, program, warnings, triage.Options{Search: lutra.Options{Timeout: -1}}).Results {
			// The native runs' allocations do not fail.
			confirmed[f.Warning.Line] = confirmed[f.Warning.Line] || f.Witness != nil && len(f.Witness.Assumes) == 0
		}
		for _, target := range c.Targets {
			if target.Fault && confirmed[target.Line] != target.Reachable() {
				t.Fatalf("seed %d: line %d is confirmed: %t\n%s", c.Seed, target.Line, confirmed[target.Line], c.Listing())
			}
		}
	}
}
