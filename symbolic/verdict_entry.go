package symbolic

import (
	"fmt"

	"github.com/lutra/lutra/internal/semantics"
)

// firstState returns the state at the entry of the plan's search, and whether a run gets there.
//
// What runs before a start in the middle is run concretely, once. If that could have gone
// another way, nothing that it or the entry leads to is proved.
func (v *verdicts) firstState() (s *State, arrives bool) {
	run, o := v.run, newReplayDriver(&v.run.options)
	heap, arrives := v.runner.runPrologue(o, &run.options.Inputs)
	o.publish(run)
	var starts []*State
	for _, f := range append(run.options.prologue(run.engine.program), run.entry()) {
		s = v.machine.stateAt(f, heap)
		starts = append(starts, s)
	}
	for _, start := range starts {
		for _, p := range o.premises {
			v.rely(start, p)
		}
		switch {
		case run.ctx.Err() != nil && o.stuck != nil:
			v.record(start, run.whyStopped())
		case o.stuck != nil:
			v.record(start, obstacle{reason: o.stuckBy, detail: o.stuck.Error()})
		case o.chose:
			v.record(start, obstacle{reason: Approximation, detail: "a constructor depends on the input, and ran on one input only; start from main"})
		}
	}
	if run.options.Entry != nil && !run.options.InitialGlobals && run.engine.mayStartThread && run.engine.sharesMemory(run.options.Entry) {
		v.rely(s, semantics.OnLoneEntry)
	}
	if run.options.Entry != nil && (run.options.AllFaults || len(run.options.Targets) > 0) {
		for _, f := range run.engine.program.Destructors {
			detail := fmt.Sprintf("%s: the destructor %s may also run after the entry has returned; start from main", f.Pos, f.Name)
			v.record(v.machine.stateAt(f, heap), obstacle{reason: Approximation, detail: detail})
		}
	}
	return s, arrives
}
