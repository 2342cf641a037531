package prove

// This file finds why a proof holds. Each use of a fact about the whole program has a sentence. The
// proof is repeated without one such fact at a time, and those that it cannot do without are its reasons.

import (
	"errors"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// mostRepeats bounds what it costs to explain a proof.
const mostRepeats = 6

// reason is a use of a fact.
type reason struct {
	text  string
	about *term.Term // nil if it is about control
}

// relyOn applies a fact, unless this run of the analysis is to do without it.
func (a *analysis) relyOn(text string, about *term.Term, apply func()) {
	if text != a.withheld {
		a.reasons = append(a.reasons, reason{text, about})
		apply()
	}
}

// likelyReasons returns those that may bear on the obligations, the nearest to the claim first.
func (a *analysis) likelyReasons() []string {
	var direct, others []string
	behind := dependencesOf(a.obligations)
	for _, r := range slices.Backward(a.reasons) {
		switch {
		case slices.Contains(direct, r.text):
		case r.about == nil || r.about.IsConst() || behind.direct.occurIn(r.about):
			direct = append(direct, r.text)
		case !slices.Contains(others, r.text):
			others = append(others, r.text)
		}
	}
	return append(direct, slices.DeleteFunc(others, func(text string) bool { return slices.Contains(direct, text) })...)
}

// explain returns reasons of some analyses that have succeeded.
func explain(analyses []*analysis) []string {
	var needed []string
	repeats := 0
	for _, a := range analyses {
		for _, text := range a.likelyReasons() {
			if repeats == mostRepeats || slices.Contains(needed, text) {
				continue
			}
			repeats++
			without := newAnalysis(a.ctx, a.Prover, a.claim, a.root.function, a.root.chain, a.effort)
			without.withheld = text
			if err := without.solve(); errors.Is(err, ErrNotShown) && a.ctx.Err() == nil {
				needed = append(needed, text)
			}
		}
	}
	return needed
}
