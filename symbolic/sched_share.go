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
	// wasHurried says that the plan, which has deciders, was moved to the front.
	wasHurried bool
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

// A plan of deciders that still makes progress after longDecision has the boost twice. By then
// the plans that run paths have had seconds, and are unlikely to finish.
const longDecision = 150_000_000

// A plan that runs samples makes progress when it comes to code before any other, which it does at
// ever longer intervals. It keeps its boost until it has worked samplingHorizon times as long as its
// last find took, and then loses it gradually. But the longer a search goes on, the less likely is a
// proof, so each samplingRamp of work on samples, by any plan, adds one to the least boost, up to half of the greatest.
const samplingBoost, samplingHorizon, samplingRamp = 16, 2, 25_000_000

func boostForSamples(progressAt, work, workOfAll int64) float64 {
	least := min(1+float64(workOfAll)/samplingRamp, samplingBoost/2)
	return min(max(samplingBoost*samplingHorizon*float64(progressAt)/float64(work+1), least), samplingBoost)
}

// A plan that leads gets so many times the work of all others together.
const (
	// prefixLead is for the one that runs the prefix, and endlessLead once that seems to have no end.
	prefixLead, endlessLead = 12, 3
	// finishingLead is for one that is on course to finish. With targets it is targetLead, since
	// another plan may then answer without exploring everything.
	finishingLead, targetLead = 12, 4
	// Unless its forecast has settled, a plan's lead shrinks, to lastLead at the horizon.
	lastLead = 2
)

// charge moves the clock of b on for a slice of work.
func (w *worker) charge(b *account, work int64) {
	c := b.search
	b.rate = b.currentShare()
	c.forecast.renew(c.work(), c.paths+c.pruned)
	w.chooseFinisher(b)
	usual := float64(work) / b.rate
	leading := func(lead float64) float64 { return float64(work) / max(b.rate, lead*w.rateBeside(b)) }
	switch {
	case c.runsPrefix() && c.work() > 3*horizon:
		b.clock += leading(endlessLead)
	case c.runsPrefix():
		b.clock += leading(prefixLead)
	case c.hasForked && c.work() < c.planRun.plan.HeadStart:
	case w.finisher == b || w.rivalsFinisher(b):
		charged := leading(c.leadToFinish())
		b.clock, b.debt = b.clock+charged, b.debt+usual-charged
	case c.work() > horizon:
		// The forecast was wrong, so the others get back what they lent.
		b.clock, b.debt = b.clock+usual+b.debt, 0
	default:
		b.clock += usual
	}
	b.clock, c.delay = b.clock+c.delay, 0
	w.hurryDeciders()
}

// hurryDeciders lets each plan of deciders do some work at once when the queries turn out to be hard. A
// query cannot be paused, so it might else be seconds before all the other plans have had their head start.
func (w *worker) hurryDeciders() {
	const hardInAll, hardEach, advance = leastAllowance / 2, 200, 6_000_000
	if stats := w.solver.Stats(); stats.Work < max(hardInAll, hardEach*stats.Queries) {
		return
	}
	for _, b := range w.accounts {
		if b.wasHurried || !b.search.planRun.isDeciding() {
			continue
		}
		for _, other := range w.accounts {
			if other.busy {
				b.clock = min(b.clock, other.clock)
			}
		}
		if b.rate == 0 {
			b.clock -= decidersHeadStart // which its first turn adds
		}
		b.clock, b.wasHurried = b.clock-advance/b.share, true
	}
}

func (c *scheduler) leadToFinish() float64 {
	lead := float64(finishingLead)
	if len(c.run.options.Targets) > 0 {
		lead = targetLead
	}
	if c.forecast.hasSettled() {
		return lead
	}
	return min(lead, lastLead*horizon/float64(c.work()+1))
}

// mayFinish reports whether the plan is done once it has no state left. One that has lost a state proves
// nothing, and one that widens starts again.
func (l *planRun) mayFinish() bool {
	return !l.lostStates.Load() && !l.isConcrete() && l.plan.Count(func(t Traits) bool { return t.Widens }) == 0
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
		return b.share * boostForSamples(b.progressAt, c.work(), max(c.work(), c.samples.workSoFar()))
	case b.progressAt > c.work()/4*3 && c.planRun.isDeciding() && c.work() > longDecision:
		return b.share * boost * boost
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
	if c.advances == 0 || c.work() >= horizon || !c.planRun.mayFinish() {
		return false
	}
	const leastPatience = 5 * sliceWork
	isAdvancing := c.work()-b.advancedAt < max(c.work()/4, leastPatience)
	return w.finisher != nil && isAdvancing || c.primary == 1 && c.allowance > 0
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
	switch onCourse := c.forecast.isOnCourse(c.work()) && c.planRun.mayFinish(); {
	case !onCourse && w.finisher == b:
		w.finisher = nil
	case onCourse && (w.finisher == nil || !w.finisher.busy):
		w.finisher = b
	}
}
