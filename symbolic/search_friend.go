package symbolic

import (
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/samples"
)

// friendSearch has the methods of a Search that only Lutra's own techniques may call, as
// friend.Of(x).Sampling(turn). Those for merging are in search_split.go.
type friendSearch struct{ *Search }

type friendPart = friend.Part[friendSearch]

// Sampling returns a searcher that runs none of its states. Each time that it is asked for one,
// it calls turn, which should do some ten thousand units of work, and report whether it has
// more to do. Strategies that share states with this searcher explore them as usual. A plan
// that has no such strategy proves only what the graph shows, and ends when all others have.
func (x friendSearch) Sampling(turn func(samples.Sampler) (more bool)) Searcher {
	c := &x.scheduler
	c.planRun.hasSamplers.Store(true)
	c.run.corpus.wanted.Store(true)
	t := &sampleTurns{sampler: sampler{x: x.Search, runner: c.samples, corpus: &c.run.corpus}, turn: turn}
	c.samplers = append(c.samplers, t)
	return t
}

// Witness runs the sample of e again, and returns what [Engine.Run] needs to repeat it.
func (x friendSearch) Witness(e *samples.Execution) *Witness {
	r := x.scheduler.samples
	o := newReplayDriver(x.Options())
	o.feed = &feed{sample: e.Sample.Clone(), inputs: r.feed.inputs}
	x.Charge(x.verdicts.replayUntil(o, quantum+r.spared+e.Work, func(*replayDriver) bool { return false }))
	return o.witness()
}
