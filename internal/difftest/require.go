package difftest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// File is the name under which Lutra sees a generated program.
const File = "generated.c"

// Require fails the test unless Reach, with options and the targets of p, gives
// every verdict that the native runs gave, and each witness hits its target after
// a trip through JSON. Options.Seed defaults to that of p. It returns the report,
// for tests that count work.
func Require(t testing.TB, p *Program, options lutra.Options) *lutra.Report {
	t.Helper()
	report, err := Compare(t.Context(), p, options)
	if err != nil {
		t.Fatalf("%v\nrepeat with -first-seed %d -programs 1\n%s", err, p.Seed, p.Listing())
	}
	return report
}

// RequireWitnesses is Require for a search that may leave any target unknown. It returns how
// many the search reached.
func RequireWitnesses(t testing.TB, p *Program, options lutra.Options) (reached int) {
	t.Helper()
	for _, r := range RequireSound(t, p, options).Results {
		if r.Verdict == lutra.Reachable {
			reached++
		}
	}
	return reached
}

// RequireSound is Require for a search that may leave any target unknown, and may prove some.
func RequireSound(t testing.TB, p *Program, options lutra.Options) *lutra.Report {
	t.Helper()
	report, err := compare(t.Context(), p, options, true)
	if err != nil {
		t.Fatalf("%v\nrepeat with -first-seed %d -programs 1\n%s", err, p.Seed, p.Listing())
	}
	return report
}

// Compare is Require for a caller that deals with the first difference itself.
func Compare(ctx context.Context, p *Program, options lutra.Options) (*lutra.Report, error) {
	return compare(ctx, p, options, false)
}

func compare(ctx context.Context, p *Program, options lutra.Options, mayBeUnknown bool) (*lutra.Report, error) {
	if len(p.Targets) == 0 {
		return &lutra.Report{Complete: true}, nil
	}
	program, err := p.Load(ctx)
	if err != nil {
		return nil, err
	}
	options.Targets = nil
	for _, target := range p.Targets {
		options.Targets = append(options.Targets, target.forLutra())
	}
	if options.Seed == 0 {
		options.Seed = p.Seed
	}
	report, err := lutra.Reach(ctx, program, options)
	if err != nil {
		return nil, err
	}
	for i, target := range p.Targets {
		if mayBeUnknown && report.Results[i].Verdict == lutra.Unknown {
			continue
		}
		if err := target.judge(ctx, program, report.Results[i]); err != nil {
			return report, fmt.Errorf("line %d: %w", target.Line, err)
		}
	}
	return report, nil
}

// RequireFaults fails the test unless Check, with options, explores everything and
// finds faults on exactly the lines of p on which the native runs did. p must have
// all of its targets.
func RequireFaults(t testing.TB, p *Program, options lutra.Options) {
	t.Helper()
	if err := compareFaults(t.Context(), p, options); err != nil {
		t.Fatalf("%v\nrepeat with -first-seed %d -programs 1\n%s", err, p.Seed, p.Listing())
	}
}

func compareFaults(ctx context.Context, p *Program, options lutra.Options) error {
	program, err := p.Load(ctx)
	if err != nil {
		return err
	}
	report, err := lutra.Check(ctx, program, options)
	if err != nil {
		return err
	}
	if !report.Complete {
		return fmt.Errorf("the search for faults is incomplete: %s", report.Detail)
	}
	var got, want []int
	for _, r := range report.Results {
		if err := (Target{Line: r.Fault.Line, Fault: true}).repeat(ctx, program, r.Witness); err != nil {
			return fmt.Errorf("line %d: %w", r.Fault.Line, err)
		}
		got = append(got, r.Fault.Line)
	}
	for _, target := range p.Targets {
		if target.Fault && target.Reachable() {
			want = append(want, target.Line)
		}
	}
	if got = slices.Compact(got); !slices.Equal(got, want) {
		return fmt.Errorf("faults were found on the lines %v, and natively on %v", got, want)
	}
	return nil
}

// Load returns p as Lutra has compiled it. p and the samples taken from it later
// compile only once.
func (p *Program) Load(ctx context.Context) (program *lutra.Program, err error) {
	if p.loaded == nil {
		text := p.Source
		if p.support.Engine != "" {
			text = p.support.Engine + "#line 1\n" + text
		}
		p.loaded, err = lutra.Load(ctx, append([]lutra.LoadOption{lutra.Source(File, text)}, p.support.Load...)...)
	}
	return p.loaded, err
}

func (t Target) forLutra() lutra.Target {
	if t.Fault {
		return lutra.FaultAt(File, t.Line)
	}
	return lutra.Line(File, t.Line)
}

func (t Target) judge(ctx context.Context, program *lutra.Program, r lutra.Result) error {
	want := lutra.Unreachable
	if t.Reachable() {
		want = lutra.Reachable
	}
	switch {
	case r.Verdict != want:
		return fmt.Errorf("the verdict is %s, but %d inputs hit the target natively. %s", r.Verdict, t.Inputs, r.Detail)
	case want == lutra.Reachable:
		return t.repeat(ctx, program, r.Witness)
	}
	return nil
}

// repeat runs a witness as a user would: from its stored form.
func (t Target) repeat(ctx context.Context, program *lutra.Program, w *lutra.Witness) error {
	stored, err := json.Marshal(w)
	if err != nil {
		return err
	}
	if w, err = symbolic.ParseWitness(stored); err != nil {
		return fmt.Errorf("the witness %s: %w", stored, err)
	}
	if slices.ContainsFunc(w.Assumes, func(a symbolic.Assumption) bool { return a.Kind != symbolic.AssumesLayout }) {
		return fmt.Errorf("the witness %s assumes something, though the program depends on its input alone", stored)
	}
	hit, options := false, lutra.RunOptions{Witness: w}
	// A run may never end, so it is stopped at its target, or far beyond where that should be.
	const mostNodes = 50_000_000
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if nodes := 0; !t.Fault {
		options.Visit = func(s *symbolic.State) {
			n := s.Node()
			hit = hit || !n.Implicit && n.Pos.File == File && int(n.Pos.Line) == t.Line
			if nodes++; hit || nodes > mostNodes {
				stop()
			}
		}
	}
	outcome, err := lutra.Run(ctx, program, options)
	if err != nil && !hit {
		return fmt.Errorf("running the witness %s: %w", stored, err)
	}
	if t.Fault {
		hit = len(outcome.Faults) == 1 && outcome.Faults[0].Fault.Line == t.Line
	}
	if !hit {
		return fmt.Errorf("a run of the witness %s misses the target", stored)
	}
	return nil
}
