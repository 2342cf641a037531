package symbolic

import "fmt"

// attachment is an extension within one search.
type attachment struct {
	extension Extension
	// traits are those that it declares or, if it declares none, has shown so far.
	traits   Traits
	declared bool
}

// composition holds the extensions of one search, and keeps apart those that do not
// suit each other.
type composition struct {
	run     *exploration
	planRun *planRun
	all     []*attachment
	// acting is the extension whose code is running, if it declares no traits.
	acting *attachment
}

// attach attaches the extensions of the plan to x.
func (c *composition) attach(x *Search) error {
	for _, e := range c.planRun.plan.Extensions {
		a := &attachment{extension: e}
		a.traits, a.declared = TraitsOf(e)
		c.all = append(c.all, a)
	}
	c.checkConflicts()
	defer func() { c.acting = nil }()
	for _, a := range c.all {
		if c.planRun.withdrawn.Load() {
			break
		}
		c.acting = nil
		if !a.declared {
			c.acting = a
		}
		if err := a.extension.Attach(x); err != nil {
			return err
		}
	}
	return nil
}

// inferNeedsEveryPath notes that the running code depends on the history of a path.
func (c *composition) inferNeedsEveryPath() {
	if a := c.acting; a != nil && !a.traits.NeedsEveryPath {
		a.traits.NeedsEveryPath = true
		c.checkConflicts()
	}
}

// inferPrunes notes that the running code takes a state out of the search.
func (c *composition) inferPrunes() {
	if a := c.acting; a != nil && !a.traits.Prunes {
		a.traits.Prunes = true
		c.checkConflicts()
	}
}

// checkConflicts withdraws an optional plan in which one extension defeats another.
// Any other plan is its author's choice: a guess at a conflict is only a warning.
func (c *composition) checkConflicts() {
	for _, a := range c.all {
		for _, other := range c.all {
			defeats := a.traits.NeedsEveryPath && other.traits.reduces() || a.traits.Prunes && other.traits.Widens
			switch {
			case a == other || !other.declared || !defeats:
			case c.planRun.plan.Optional:
				c.planRun.withdrawn.Store(true)
			case !a.declared:
				c.run.warn(fmt.Sprintf("the extension %T declares no traits and may need every path, but shares a plan with %T, which leaves some out", a.extension, other.extension))
			case a.traits.NeedsEveryPath:
				c.run.fail(fmt.Errorf("the extension %T needs every path, and cannot share a plan with %T, which leaves some out", a.extension, other.extension))
			}
		}
	}
}

// areMovable reports whether every extension lets states go to another worker.
func (c *composition) areMovable() bool {
	for _, a := range c.all {
		if !a.traits.Movable {
			return false
		}
	}
	return true
}

// attributed returns hooks that run as the acting extension, so that what they do
// counts towards its traits.
func (c *composition) attributed(h Hooks) Hooks {
	a := c.acting
	if a == nil {
		return h
	}
	if h.Stepped != nil || h.Accessing != nil || h.Accessed != nil {
		c.inferNeedsEveryPath()
	}
	a.traits.Movable = a.traits.Movable || h.CanMove != nil
	if started := h.Started; started != nil {
		h.Started = func(s *State) { c.runAs(a, func() { started(s) }) }
	}
	h.Forked, h.Ended, h.CutShort = runningAs(c, a, h.Forked), runningAs(c, a, h.Ended), runningAs(c, a, h.CutShort)
	h.Covered, h.Arrived, h.Missed = runningAs(c, a, h.Covered), runningAs(c, a, h.Arrived), runningAs(c, a, h.Missed)
	return h
}

func runningAs[T any](c *composition, a *attachment, hook func(*State, T)) func(*State, T) {
	if hook == nil {
		return nil
	}
	return func(s *State, detail T) { c.runAs(a, func() { hook(s, detail) }) }
}

func (c *composition) runAs(a *attachment, f func()) {
	before := c.acting
	c.acting = a
	f()
	c.acting = before
}
