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

// lead is how much more the first plan gets than all others, before it has forked.
const lead = 4

func (b *account) charge(work int64) {
	c := b.search
	if progress := int64(c.machine.covered) + c.advances; progress > b.progress {
		b.progress, b.progressAt = progress, c.work()
	}
	share := b.share
	switch {
	case c.planRun.isConcrete():
		share *= boostForSamples(b.progressAt, c.work())
	case b.progressAt > c.work()/4*3:
		share *= boost
	}
	// Until they first fork, all plans run one and the same path.
	if c.forks == 0 && c.planRun == c.run.plans[0] {
		share *= lead * float64(len(c.run.plans))
	}
	b.clock, c.delay = b.clock+float64(work)/share+c.delay, 0
}
