package symbolic

import (
	"reflect"
	"slices"
)

// All the shrinking of a search may take shrinkWork, in plain instructions, and one part in
// shrinkShare of the work of the plan that has a witness. One witness gets half of what is left.
const (
	shrinkWork  = 10_000_000
	shrinkShare = 8
	// replayCost is that of starting a run that writes a witness.
	replayCost = 2000
)

// publish gives the verdicts that a concrete run has earned, with the witnesses that the
// options ask for.
func (v *verdicts) publish(o *replayDriver) {
	options := &v.run.options
	if options.Unassuming {
		o.hits = slices.DeleteFunc(o.hits, func(h hit) bool { return h.result.Witness.AssumesLuck() })
	}
	if options.Shrink && !options.WholeRuns {
		for i := range o.hits {
			v.shrink(&o.hits[i], o.steps)
		}
	}
	o.publish(v.run)
}

// shrink gives a hit, which a run has had within some steps, a smaller witness.
func (v *verdicts) shrink(h *hit, steps int64) {
	run := v.run
	allowed := (shrinkWork + v.machine.work()/shrinkShare - run.shrinking.Load()) / 2
	var spent int64
	k := shrinker{best: h.result.Witness, declared: &run.options.Inputs}
	k.isSpent = func() bool { return spent+replayCost >= allowed || run.stopped.Load() }
	shrunk := map[*Witness]Result{k.best: h.result}
	k.run = func(w *Witness) *Witness {
		before := v.runner.work()
		r, ok := v.repeat(h, w, min(2*steps, allowed-spent))
		spent += replayCost + int64(sizeOf(w).bytes) + v.runner.work() - before
		if !ok {
			return nil
		}
		shrunk[r.Witness] = r
		return r.Witness
	}
	k.shrink()
	h.result = shrunk[k.best]
	run.shrinking.Add(spent)
}

// repeat runs a witness for about limit steps, and returns its result if it has the same hit as h.
func (v *verdicts) repeat(h *hit, w *Witness, limit int64) (Result, bool) {
	settings := Options{Semantics: v.run.options.Semantics, Inputs: w.worldWithin(&v.run.options.Inputs)}
	o := newReplayDriver(&settings)
	o.given = w
	o.assumeGiven(w.Assumes)
	s := v.runner.begin(o, &settings.Inputs)
	defer v.runner.end(s, Retired)
	for seen := 0; s.status == queued && s.steps < limit && !v.run.stopped.Load(); {
		v.runner.advance(s, replayStride)
		for ; seen < len(o.hits); seen++ {
			if o.hits[seen].repeats(h) {
				return o.hits[seen].result, true
			}
		}
	}
	return Result{}, false
}

// repeats reports whether h has the targets of another hit, and the same fault.
func (h *hit) repeats(other *hit) bool {
	if slices.ContainsFunc(other.targets, func(target int) bool { return !slices.Contains(h.targets, target) }) {
		return false
	}
	f, g := h.result.Fault, other.result.Fault
	if f == nil || g == nil {
		return f == g
	}
	return f.Node == g.Node && f.Kind == g.Kind && f.Cause == g.Cause && reflect.DeepEqual(f.Subject, g.Subject)
}

// worldWithin is world, with the fixed parts of the declared inputs that the run of w did not get to.
func (w *Witness) worldWithin(declared *Inputs) Inputs {
	in := w.world()
	if len(in.Stdin) < len(declared.Stdin) {
		in.Stdin = slices.Clip(declared.Stdin)
	}
	for _, f := range declared.Files[len(in.Files):] {
		in.Files = append(in.Files, InputFile{Name: f.Name, Data: slices.Concat(f.Data, make([]byte, f.Symbolic))})
	}
	return in
}

// world returns inputs that are just those of w.
func (w *Witness) world() Inputs {
	in := Inputs{Stdin: slices.Clip(w.Stdin)}
	for _, arg := range w.Args {
		in.Args = append(in.Args, string(arg))
	}
	for _, f := range w.Files {
		in.Files = append(in.Files, InputFile{Name: f.Name, Data: f.Bytes})
	}
	return in
}
