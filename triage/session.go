package triage

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/setup"
)

// Session is one process's part in judging a report whose rounds are planned elsewhere, as when
// several machines share the work. It keeps from round to round what [JudgeBuild] does: the
// analyses of the program, the attempts that are finished, and the fuzzer's corpus.
// It is not safe for concurrent use.
type Session struct {
	roots  *roots
	cancel context.CancelFunc
}

// Round is a share of time for each of some warnings.
type Round struct {
	// Number counts from 0 the rounds that these warnings have had, in any session.
	Number int
	Share  time.Duration
	// Warnings are indexes into the report. So are Decided, which other sessions have
	// confirmed or refuted, and on which this one is to spend no more.
	Warnings, Decided []int
}

// NewSession prepares the work on a report. The session lasts until it is closed, or ctx ends.
// The options' shard, cache and time limit are not used.
//
// The warnings may come from another machine, so their paths are never looked up outside the
// working directory.
func NewSession(ctx context.Context, build *lutra.Build, warnings []Warning, options Options) (*Session, error) {
	options.Shard, options.Shards = 0, 0
	if err := options.check(build); err != nil {
		return nil, err
	}
	newSolver, err := setup.Solver(options.Search.Solver)
	if err != nil {
		return nil, err
	}
	if options.within, err = os.OpenRoot("."); err != nil {
		return nil, err
	}
	s := &Session{roots: newRoots(build, warnings, options, newSolver())}
	s.roots.record.session, s.cancel = context.WithCancel(ctx)
	if err = s.roots.addCases(ctx); err == nil {
		err = context.Cause(ctx) // since some cases may then have no tasks
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Judge takes a round, or as much of it as it can until ctx ends. It returns those of the round's
// warnings that more time may decide.
func (s *Session) Judge(ctx context.Context, round Round) (open []int, err error) {
	r, runs := s.roots.record, s.roots.started()
	for _, i := range slices.Concat(round.Warnings, round.Decided) {
		if i < 0 || i >= len(r.entries) {
			return nil, fmt.Errorf("there is no warning %d among %d; they count from 0", i, len(r.entries))
		}
	}
	for _, e := range r.entries {
		e.sitsOut = true
	}
	for _, i := range round.Warnings {
		r.entries[i].sitsOut = false
	}
	for _, i := range round.Decided {
		r.entries[i].isSettled = true
	}
	// This context has no deadline, to which the shares would be stretched.
	during, cancel := context.WithCancel(r.session)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	for _, c := range runs {
		if k := c.sampling; k != nil && k.hasEnded() {
			c.stopSampling() // it begins again for the warnings that were not in its rounds
		} else if k != nil {
			k.takeUpPostponed()
		}
		if round.Number == 0 {
			c.proveTogether(during)
		}
	}
	if err := takeRound(during, runs, round.Number, round.Share, len(r.openCases())); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(round.Warnings), func(i int) bool { return r.entries[i].pending() == 0 }), nil
}

// Findings returns the session's verdicts on the whole report, as if its time had now run out.
func (s *Session) Findings() *Findings {
	f := s.roots.record.snapshot(context.DeadlineExceeded)
	for _, c := range s.roots.started() {
		// A search adds its counts to the record when it ends.
		if k := c.sampling; k != nil && !k.hasEnded() && len(k.searches) > 0 {
			f.Stats.Add(k.searches[0].Stats())
		}
	}
	return f
}

// Close ends the searches, and frees the solver.
func (s *Session) Close() {
	s.cancel()
	for _, c := range s.roots.started() {
		c.stopSampling()
	}
	s.roots.solver.Close()
	_ = s.roots.options.within.Close() // nothing was written
}
