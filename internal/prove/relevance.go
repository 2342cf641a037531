package prove

// This file spends effort where a failed obligation calls for it: on the loops and the places whose
// variables occur in it. A wrong choice costs only precision.

import (
	"errors"
	"slices"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// scrutiny says which invariants are tried for a loop.
type scrutiny uint8

const (
	noInvariants  scrutiny = iota
	fitnessOnly            // that values are initialised, or not null
	allInvariants          // and bounds, and relations
)

// widening is the variables that a pass has made at the head of a loop, by their numbers.
type widening struct {
	loop        *loop
	first, last uint64
}

// variablesBehind returns those of some obligations, of the last few branches before them, and of
// the conditions on the way that share one with those.
func variablesBehind(obligations []obligation) map[uint64]bool {
	const lastBranches = 2
	own, all := map[uint64]bool{}, map[uint64]bool{}
	for _, o := range obligations {
		conjuncts := o.guard.Conjuncts()
		for _, t := range append(slices.Clone(conjuncts[max(0, len(conjuncts)-lastBranches):]), o.bad) {
			for _, v := range term.Vars(t) {
				own[v.Value()], all[v.Value()] = true, true
			}
		}
		for _, t := range conjuncts {
			if variables := term.Vars(t); slices.ContainsFunc(variables, func(v *term.Term) bool { return own[v.Value()] }) {
				for _, v := range variables {
					all[v.Value()] = true
				}
			}
		}
	}
	return all
}

// placesBehind returns the places, latest first, on whose values some obligations depend.
func (a *analysis) placesBehind(obligations []obligation) []place {
	variables := variablesBehind(obligations)
	var places []place
	for _, r := range slices.Backward(a.readings) {
		matters := slices.ContainsFunc(term.Vars(r.bits), func(v *term.Term) bool { return variables[v.Value()] })
		if matters && !slices.Contains(places, r.place) {
			places = append(places, r.place)
		}
	}
	return places
}

// solveOnDemand starts with no invariants of loops, and tries more for as long as that may help.
func (a *analysis) solveOnDemand() error {
	for {
		err := a.solve()
		if !errors.Is(err, ErrNotShown) || a.ctx.Err() != nil || a.failure != nil {
			return err
		}
		hasFitness, triesMore := a.claim.Kind == semantics.NullDereference || a.claim.Kind == semantics.Uninitialised, false
		for _, l := range a.loops {
			switch {
			case !l.isSuspect || l.scrutiny == allInvariants:
			case l.scrutiny == noInvariants && hasFitness:
				l.scrutiny, triesMore = fitnessOnly, true
			default:
				l.scrutiny, triesMore = allInvariants, true
			}
			clear(l.wrong) // those may hold beside the new ones
		}
		if !triesMore {
			return err
		}
	}
}

// suspect marks the loops on which some obligations that have failed depend.
func (a *analysis) suspect(failed []obligation) {
	if len(a.widenings) == 0 {
		return
	}
	variables := variablesBehind(failed)
	for _, w := range a.widenings {
		for v := w.first; v <= w.last; v++ {
			w.loop.isSuspect = w.loop.isSuspect || variables[v]
		}
	}
}
