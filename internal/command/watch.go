package command

import (
	"slices"
	"sync"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/report"
	"github.com/lutra/lutra/symbolic"
)

// watcher follows a search: for the progress line, for the page's plot, and to have
// the results so far if the search should not return in time.
type watcher struct {
	line  *progressLine
	start time.Time

	mu      sync.Mutex
	results []lutra.Result
	last    lutra.Progress
	plot    []report.Sample
}

// watch sets the callbacks of o. goal names what Progress.Decided counts.
func (p *Process) watch(o *lutra.Options, goal string, plots bool) *watcher {
	w := &watcher{line: p.newProgressLine(), start: time.Now()}
	o.OnResult = func(r lutra.Result) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.results = append(w.results, r); plots {
			w.plot = append(w.plot, w.sample(symbolic.Stats{Paths: -1}, len(w.results)))
		}
	}
	o.OnProgress = func(now lutra.Progress) {
		w.line.show(describeProgress(now, goal))
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.last = now; plots {
			w.plot = append(w.plot, w.sample(now.Stats, now.Decided))
		}
	}
	return w
}

func (w *watcher) sample(stats symbolic.Stats, found int) report.Sample {
	return report.Sample{Elapsed: time.Since(w.start), Paths: stats.Paths, Found: found}
}

// finish erases the progress line, and returns what has been seen.
func (w *watcher) finish() ([]lutra.Result, lutra.Progress) {
	w.line.close()
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.results), w.last
}

// samples returns the plot, thinned, with a last point.
func (w *watcher) samples(stats symbolic.Stats, found int) []report.Sample {
	w.mu.Lock()
	defer w.mu.Unlock()
	const most = 400
	samples := []report.Sample{{}}
	last := w.sample(stats, found)
	// Samples that know the paths and those that do not are thinned apart.
	due := map[bool]time.Duration{}
	for _, s := range w.plot {
		if knows := s.Paths >= 0; s.Elapsed >= due[knows] {
			samples, due[knows] = append(samples, s), s.Elapsed+last.Elapsed/most
		}
	}
	return append(samples, last)
}
