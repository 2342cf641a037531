package chop

import (
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/symbolic"
)

// guessing is the use of estimated mod sets. A path that skips a call on one may
// read a stale value, and so miss real paths: it can find a witness, but no proof.
type guessing struct {
	estimate *pointsto.Result
	// reserve waits at the root, to explore everything again without estimates.
	reserve *symbolic.State
	guessed bool // reserve has been resumed
}

// findEffects falls back on an estimate if the sound mod set is so coarse that the
// call would always be recovered.
func (c *chopper) findEffects(at *site) {
	at.effects, at.source = c.analysis.At(at.call), c.analysis
	c.x.Charge(analysisCost * int64(at.size()))
	if !at.effects.Coarse {
		return
	}
	if !c.estimated {
		c.estimated, c.estimate = true, c.solve(c.analysis.Estimate)
	}
	if c.estimate == nil {
		return
	}
	if guess := c.estimate.At(at.call); !guess.Coarse && !guess.Unknown {
		at.effects, at.source = guess, c.estimate
	}
}

// guess accounts for the paths that s may miss if it skips a call on an estimate,
// and reports whether it may.
func (c *chopper) guess(s *symbolic.State, at *site) bool {
	switch {
	case c.guessed:
		return false
	case c.Optional || !c.isAlone():
		c.x.CutShort(s, symbolic.Approximation, "what the skipped call of "+at.callee.Name+" modifies could only be estimated; take it out of chop.Skip")
	case c.reserve == nil:
		c.reserve = c.x.Restore(c.root)
	}
	return s.IsLive()
}

// stopGuessing is called when no other state is left.
func (c *chopper) stopGuessing() {
	if c.reserve != nil {
		c.x.Resume(c.reserve, nil)
		c.reserve, c.guessed = nil, true
	}
}
