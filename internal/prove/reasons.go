package prove

// This file finds why a proof holds. Each use of a fact about the whole program has a sentence. The
// proof is repeated without one such fact at a time, and those that it cannot do without are its reasons.

import (
	"errors"
	"slices"
)

// mostRepeats bounds what it costs to explain a proof.
const mostRepeats = 6

// relyOn applies a fact, unless this run of the analysis is to do without it.
func (a *analysis) relyOn(reason string, apply func()) {
	if reason == a.withheld {
		return
	}
	if !slices.Contains(a.reasons, reason) {
		a.reasons = append(a.reasons, reason)
	}
	apply()
}

// explain returns reasons of some analyses that have succeeded. It tries the facts nearest the claim first.
func explain(analyses []*analysis) []string {
	var needed []string
	repeats := 0
	for _, a := range analyses {
		for _, reason := range slices.Backward(a.reasons) {
			if repeats == mostRepeats || slices.Contains(needed, reason) {
				continue
			}
			repeats++
			without := newAnalysis(a.ctx, a.Prover, a.claim, a.root.function, a.root.chain, a.effort)
			without.withheld = reason
			if err := without.solveOnDemand(); errors.Is(err, ErrNotShown) && a.ctx.Err() == nil {
				needed = append(needed, reason)
			}
		}
	}
	return needed
}
