package threads_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/symbolic"
)

var (
	programs  = flag.Uint64("programs", 80, "how many programs to generate")
	firstSeed = flag.Uint64("first-seed", 1, "the seed of the first")
	every     = flag.Bool("every-technique", false, "run each technique on each program, and not the default and two others")
	limit     = flag.Duration("search-limit", time.Minute, "the time after which a search counts as one that never ends")
)

// techniques are flags of the command. Each must decide everything.
var techniques = []string{
	"--strategy dfs", "--strategy bfs", "--strategy random-state", "--strategy random-path", "--strategy klee", "--strategy sage",
	"--strategy sdse", "--strategy mix(klee,random-path)", "--strategy dfs --prune", "--strategy bfs --slice", "--strategy dfs --jobs 2",
	"--strategy dfs --preemptions 1000", "--strategy dfs --merge-paths", "--strategy covnew",
}

// partialTechniques may leave a question open, but must not get one wrong.
var partialTechniques = []string{"--strategy dfs --preemptions 0", "--strategy bfs --preemptions 1", "--strategy ccbse(dfs)"}

var threadKinds = []symbolic.FaultKind{symbolic.DataRace, symbolic.Deadlock, symbolic.LockMisuse}

const file = "threads.c"

func TestVerdictsAreThoseOfAllInterleavings(t *testing.T) {
	all := slices.Concat(techniques, partialTechniques)
	counts := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		c := comparison{T: t, program: generate(seed), seed: seed}
		c.truth = enumerate(c.program)
		var err error
		if c.loaded, err = lutra.Load(t.Context(), lutra.Source(file, c.source)); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, c.listing())
		}
		chosen := all
		if !*every {
			chosen = []string{all[2*seed%uint64(len(all))], all[(2*seed+1)%uint64(len(all))]}
		}
		for _, c.technique = range append([]string{"--strategy auto"}, chosen...) {
			c.isPartial = slices.Contains(partialTechniques, c.technique)
			c.reach()
			c.check()
		}
		for _, line := range c.marks {
			counts[fmt.Sprint("reachable ", c.lines[line])]++
		}
		for f := range c.faults {
			counts[string(f.kind)]++
		}
	}
	t.Log(counts)
}

type comparison struct {
	*testing.T
	*program
	truth
	loaded    *lutra.Program
	seed      uint64
	technique string
	isPartial bool
}

func (c *comparison) fail(format string, args ...any) {
	c.Helper()
	c.Fatalf("seed %d, %s: %s\n%s", c.seed, c.technique, fmt.Sprintf(format, args...), c.listing())
}

func (c *comparison) options() lutra.Options {
	var search cmdline.Search
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	search.Register(flags)
	if err := flags.Parse(strings.Fields(c.technique + " --solver builtin")); err != nil {
		c.Fatal(err)
	}
	options, err := search.Options()
	if err != nil {
		c.Fatal(err)
	}
	options.Seed, options.Timeout, options.KeepWitnesses = c.seed, *limit, c.seed%4 != 0
	return options
}

// reach asks of all the marks, or of one, since the search then drops more.
func (c *comparison) reach() {
	options, lines := c.options(), c.marks
	if c.seed%3 == 0 {
		lines = lines[c.seed%uint64(len(lines)):][:1]
	}
	for _, line := range lines {
		options.Targets = append(options.Targets, lutra.Line(file, line))
	}
	report, err := lutra.Reach(c.Context(), c.loaded, options)
	if err != nil {
		c.fail("%v", err)
	}
	for i, r := range report.Results {
		if r.Verdict == lutra.Unknown && !c.isPartial || r.Verdict != lutra.Unknown && c.lines[lines[i]] != (r.Verdict == lutra.Reachable) {
			c.fail("line %d is %s %s, but reachable is %v", lines[i], r.Verdict, r.Detail, c.lines[lines[i]])
		}
	}
}

func (c *comparison) check() {
	options := c.options()
	if strings.Contains(c.technique, "ccbse") || strings.Contains(c.technique, "sdse") || strings.Contains(c.technique, "mix") {
		return // these need targets
	}
	if c.seed%2 == 0 {
		options.Detect = threadKinds
	}
	report, err := lutra.Check(c.Context(), c.loaded, options)
	if err != nil {
		c.fail("%v", err)
	}
	found := map[fault]bool{}
	for _, r := range report.Results {
		f := fault{r.Fault.Kind, r.Fault.Line}
		if f.kind == symbolic.Deadlock {
			f.line = 0
		}
		if found[f] = true; !c.faults[f] && (f.kind != symbolic.DataRace || !c.mayFollowRace()) {
			c.fail("no interleaving has the %v: %s", r.Fault, r.Fault.Detail)
		}
		c.repeat(r)
	}
	if !report.Complete && !c.isPartial {
		c.fail("the search is incomplete: %s", report.Detail)
	}
	for f := range c.faults {
		if report.Complete && !found[f] && (options.Detect != nil || !f.kind.IsOptional()) {
			c.fail("the %s at line %d is not found", f.kind, f.line)
		}
	}
}

// mayFollowRace reports whether two accesses may be a data race though they never run one right after the
// other. That needs them to be kept apart by what orders nothing: another race, or a try that fails.
func (c *comparison) mayFollowRace() bool {
	for f := range c.faults {
		if f.kind == symbolic.DataRace {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(c.threads...), func(op operation) bool { return op.code == tryLock || op.code == tryTake })
}

// repeat requires that the stored form of a witness has its fault again.
func (c *comparison) repeat(r lutra.Result) {
	stored, err := json.Marshal(r.Witness)
	if err != nil {
		c.Fatal(err)
	}
	var options lutra.RunOptions
	if options.Witness, err = symbolic.ParseWitness(stored); err != nil {
		c.Fatal(err)
	}
	// The run may go on to spin for ever.
	ctx, stop := context.WithTimeout(c.Context(), time.Minute)
	defer stop()
	options.Detect, options.OnFault = threadKinds, func(f lutra.Fault) {
		if f.String() == r.Fault.String() {
			stop()
		}
	}
	outcome, err := lutra.Run(ctx, c.loaded, options)
	if outcome == nil || !slices.ContainsFunc(outcome.Faults, func(again lutra.Result) bool { return again.Fault.String() == r.Fault.String() }) {
		c.fail("a run of %s does not have the %v (%v)", stored, r.Fault, err)
	}
}
