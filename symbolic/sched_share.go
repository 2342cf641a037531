package symbolic

// sliceWork is how long a plan runs before the next may.
const sliceWork = 50_000

// account is the time that one worker has given a plan. The plan whose clock is furthest
// behind runs next, and a clock runs slower while its plan makes progress.
type account struct {
	search *scheduler
	share  float64
	busy   bool // the search has states
	clock  float64
	// progress is what the search had achieved by the end of its last slice, and
	// progressAt its Work when that last grew.
	progress, progressAt int64
	// advances and advancedAt are the same for [Search.Advanced] alone.
	advances, advancedAt int64
	// rate is the share that it had in its last slice, and debt what its clock was spared while it
	// was on course to finish.
	rate, debt float64
}

// precedes reports whether b should run before other.
func (b *account) precedes(other *account) bool {
	if waits := b.search.waitsForPrefix(); waits != other.search.waitsForPrefix() {
		return !waits
	}
	return b.clock < other.clock
}

// boost is how much more a plan gets while it makes progress. Since it is
// bounded, no plan starves.
const boost = 3

// A plan that runs samples makes progress when it comes to code before any other, which it does at
// ever longer intervals. It keeps its boost until it has worked samplingHorizon times as long as its
// last find took, and then loses it gradually. But the longer a search goes on, the less likely is a
// proof, so each samplingRamp of its work adds one to its least boost, up to half of the greatest.
const samplingBoost, samplingHorizon, samplingRamp = 16, 2, 25_000_000

func boostForSamples(progressAt, work int64) float64 {
	least := min(1+float64(work)/samplingRamp, samplingBoost/2)
	return min(max(samplingBoost*samplingHorizon*float64(progressAt)/float64(work+1), least), samplingBoost)
}

// lead is how much more than all others together a plan gets while it runs the prefix, or is on
// course to finish. The lead for a prefix that seems endless is endlessPrefixPenalty times less, and that
// for a plan which has got to the horizon doubt times less.
const lead, endlessPrefixPenalty, doubt = 12, 4, 6

// charge moves the clock of b on for a slice of work.
func (w *worker) charge(b *account, work int64) {
	c := b.search
	b.rate = b.currentShare()
	c.forecast.renew(c.work(), c.paths+c.pruned)
	w.chooseFinisher(b)
	usual := float64(work) / b.rate
	leading := float64(work) / max(b.rate, lead*w.rateBeside(b))
	switch {
	case c.runsPrefix() && c.work() > 3*horizon:
		b.clock += min(usual, endlessPrefixPenalty*leading)
	case c.runsPrefix():
		b.clock += leading
	case c.hasForked && c.work() < c.planRun.plan.HeadStart:
	case w.finisher == b || w.rivalsFinisher(b):
		if !c.forecast.hasSettled() {
			// The longer it has failed to finish, the less it is believed.
			leading = min(usual, leading*max(1, doubt*float64(c.work())/horizon))
		}
		b.clock, b.debt = b.clock+leading, b.debt+usual-leading
	case c.work() > horizon:
		// The forecast was wrong, so the others get back what they lent.
		b.clock, b.debt = b.clock+usual+b.debt, 0
	default:
		b.clock += usual
	}
	b.clock, c.delay = b.clock+c.delay, 0
}

// currentShare returns the plan's share, with the boost that its progress has earned.
func (b *account) currentShare() float64 {
	c := b.search
	if progress := int64(c.machine.covered) + c.advances; progress > b.progress {
		b.progress, b.progressAt = progress, c.work()
	}
	if c.advances > b.advances {
		b.advances, b.advancedAt = c.advances, c.work()
	}
	switch {
	case c.planRun.isConcrete():
		return b.share * boostForSamples(b.progressAt, c.work())
	case b.progressAt > c.work()/4*3:
		return b.share * boost
	}
	return b.share
}

// rivalsFinisher reports whether b leads though it is not the finisher. A plan that prunes or merges away
// many of its paths may end far sooner than any forecast says. So it does not yield, and the others
// yield to it if all that it has left is one state with a hard query.
func (w *worker) rivalsFinisher(b *account) bool {
	c := b.search
	if c.advances == 0 || c.work() >= horizon || c.planRun.isConcrete() || c.planRun.plan.Count(func(t Traits) bool { return t.Widens }) > 0 {
		return false
	}
	return w.finisher != nil && 2*b.advancedAt > c.work() || c.primary == 1 && c.allowance > 0
}

// rateBeside returns the sum of the shares of the plans that compete with b.
func (w *worker) rateBeside(b *account) (rate float64) {
	for _, other := range w.accounts {
		if other != b && other.busy && !other.search.waitsForPrefix() {
			rate += max(other.rate, other.share)
		}
	}
	return rate
}

// chooseFinisher takes note of the forecast of b. Two plans that take turns do the same work twice,
// so one keeps its place for as long as it is on course.
func (w *worker) chooseFinisher(b *account) {
	c := b.search
	// A plan that has lost a state may run out of them, and still prove nothing.
	switch onCourse := c.forecast.isOnCourse(c.work()) && !c.planRun.lostStates.Load(); {
	case !onCourse && w.finisher == b:
		w.finisher = nil
	case onCourse && (w.finisher == nil || !w.finisher.busy):
		w.finisher = b
	}
}
