package symbolic

// sliceWork is how long a plan runs before the next may.
const sliceWork = 50_000

// account is the time that one worker has given a plan. The plan whose clock is furthest
// behind runs next, and a clock runs slower while its plan makes progress.
type account struct {
	search *Search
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

// lead is how much more the first plan gets than all others, before it has forked.
const lead = 4

func (b *account) charge(work int64) {
	x := b.search
	if progress := int64(x.covered) + x.advances; progress > b.progress {
		b.progress, b.progressAt = progress, x.Work()
	}
	share := b.share
	if b.progressAt > x.Work()/4*3 {
		share *= boost
	}
	// Until they first fork, all plans run one and the same path.
	if x.stats.Forks == 0 && x.planRun == x.run.plans[0] {
		share *= lead * float64(len(x.run.plans))
	}
	b.clock += float64(work) / share
}

// Advanced says that the search has made progress that coverage does not show,
// such as a subtree that was proved. Its plan then gets more of the time.
func (x *Search) Advanced() { x.advances++ }
