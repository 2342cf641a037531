package triage

// A sample reads uninitialised memory as zero. Once a run has branched on such a value, the later
// uses that an analyser warns of may lie behind another. This file tries others.

import (
	"bytes"
	"slices"

	"github.com/lutra/lutra/symbolic"
)

// mostGarbage is the largest value that is tried, from -1 up.
const mostGarbage = 16

// varyGarbage repeats a run that has used an uninitialised value with small numbers in its place,
// for the other such warnings of that function. Each variable or allocation is varied once.
func (k *sampling) varyGarbage(e *evidence, limit int64) {
	if e.task.kind != symbolic.Uninitialised {
		return
	}
	goals := slices.DeleteFunc(slices.Clone(k.inside[e.fault.Node.Func]), func(g *goal) bool { return g.task.kind != symbolic.Uninitialised })
	for i, assumed := range e.witness.Assumes {
		if assumed.Kind != symbolic.AssumesUninitialised || len(assumed.Bytes) == 0 || k.varied[assumed.Site] {
			continue
		}
		k.varied[assumed.Site] = true
		for value := -1; value <= mostGarbage && k.whole.Err() == nil; value++ {
			w := *e.witness
			w.Assumes = slices.Clone(w.Assumes)
			w.Assumes[i].Bytes = bytes.Repeat([]byte{byte(value >> 8)}, len(assumed.Bytes))
			w.Assumes[i].Bytes[0] = byte(value)
			k.inspectFor(&w, goals, limit)
		}
	}
}
