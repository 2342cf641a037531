package symtest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/symbolic"
)

// test is one C file under test.
type test struct {
	*settings
	path    string
	program *lutra.Program
	options lutra.Options
	wants   []want

	failures []string
	stats    symbolic.Stats
}

// prepare loads a file. With o.Cgo, it writes headers into the folder scratch.
func prepare(ctx context.Context, o Options, path, raw, scratch string) (*test, error) {
	text, _ := source.Decode([]byte(raw)) // loading reports the error
	s, err := parseSettings(o.Args, path, string(text))
	if err != nil {
		return nil, err
	}
	t := &test{settings: s, path: path}
	for _, skipped := range s.search.Inputs.Skipped {
		t.failures = append(t.failures, path+": "+skipped)
	}
	if t.options, err = s.options(o); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	parts := append([]lutra.LoadOption{lutra.Source(path, raw)}, s.search.Program.Options()...)
	parts = append(parts, lutra.Checkers(o.Checkers...))
	for name, f := range o.Functions {
		parts = append(parts, lutra.Native(name, f))
	}
	preambles := map[string]string{} // by Go file
	if o.Cgo != "" {
		p, more, err := readCgo(ctx, o.Cgo, s.flags.Lookup("triple").Value.String(), scratch, raw)
		if err != nil {
			return nil, err
		}
		for _, preamble := range p.Preambles {
			preambles[preamble.File] = preamble.Text
		}
		parts = slices.Insert(parts, 1, more...) // so that a comment's flags have the last word
	}
	if t.program, err = lutra.Load(ctx, parts...); err != nil {
		return nil, err
	}
	for _, file := range t.program.IR().Files {
		wants, err := parseWants(file.Name, cmp.Or(preambles[file.Name], file.Text), kindsOf(t.program))
		if err != nil {
			return nil, err
		}
		t.wants = append(t.wants, wants...)
	}
	for _, w := range t.wants {
		if w.kind.IsOptional() && !slices.Contains(t.options.Detect, w.kind) {
			t.options.Detect = append(t.options.Detect, w.kind)
		}
	}
	t.program, err = t.program.Instrumented(ctx, t.options.Detect...)
	return t, err
}

// run searches twice: a search for every fault is neither steered by targets nor
// stopped by them.
func (t *test) run(ctx context.Context) error {
	aimed := slices.DeleteFunc(slices.Clone(t.wants), func(w want) bool { return w.verdict == "" })
	if t.targetsOnly && len(aimed) == 0 {
		return fmt.Errorf("--targets-only leaves nothing to test without a want comment")
	}
	if err := t.decideWants(ctx, aimed); err != nil || t.targetsOnly {
		return err
	}
	return t.findFaults(ctx)
}

func (t *test) decideWants(ctx context.Context, wants []want) error {
	if len(wants) == 0 {
		return nil
	}
	options := t.options
	for _, w := range wants {
		target, err := w.target().Resolve(t.program)
		if err != nil {
			return fmt.Errorf("no code on line %s, which has a want comment", w.place())
		}
		options.Targets = append(options.Targets, lutra.AtNodes(target))
	}
	report, err := t.explore(ctx, lutra.Reach, options)
	if err != nil {
		return err
	}
	for i, w := range wants {
		if r := report.Results[i]; r.Verdict != w.verdict || r.Reason != w.reason {
			t.failures = append(t.failures, fmt.Sprintf("%s: want %s, got %s", w.place(), w.text, describe(r, w.aboutFault)))
		}
	}
	return nil
}

func (t *test) findFaults(ctx context.Context) error {
	report, err := t.explore(ctx, lutra.Check, t.options)
	if err != nil {
		return err
	}
	missed := slices.DeleteFunc(slices.Clone(t.wants), func(w want) bool { return w.kind == "" })
	for _, r := range report.Results {
		expects := func(w want) bool { return w.expects(r.Fault) }
		if !slices.ContainsFunc(t.wants, expects) {
			t.failures = append(t.failures, fmt.Sprintf("%s: unexpected %s", r.Target, describe(r, true)))
		}
		missed = slices.DeleteFunc(missed, expects)
	}
	if !report.Complete && !slices.ContainsFunc(t.wants, func(w want) bool { return w.reason == report.Reason }) {
		t.failures = append(t.failures, fmt.Sprintf("%s: the search for faults was cut short (%s); if that is expected, write \"// want incomplete %s\"",
			t.path, cmdline.Reword(report.Detail), report.Reason))
	}
	if !report.Complete {
		return nil
	}
	if len(t.failures) == 0 {
		for _, w := range missed {
			t.failures = append(t.failures, fmt.Sprintf("%s: want %s, but the search for every fault missed it", w.place(), w.text))
		}
	}
	for _, w := range t.wants {
		if w.verdict == "" {
			t.failures = append(t.failures, fmt.Sprintf("%s: want %s, but the search was complete", w.place(), w.text))
		}
	}
	return nil
}

// searchFunc is [lutra.Reach] or [lutra.Check].
type searchFunc func(context.Context, *lutra.Program, lutra.Options) (*lutra.Report, error)

func (t *test) explore(ctx context.Context, search searchFunc, options lutra.Options) (*symbolic.Report, error) {
	ctx, cancel := t.search.Timeout.Apply(ctx)
	defer cancel()
	report, err := search(ctx, t.program, options)
	if err == nil {
		t.stats.Add(report.Stats)
	}
	return report, err
}

// describe words a result as a comment would, and adds its witness.
func describe(r symbolic.Result, aboutFault bool) string {
	var b strings.Builder
	switch {
	case r.Verdict == symbolic.Unknown:
		return fmt.Sprintf("unknown %s (%s)", r.Reason, cmdline.Reword(r.Detail))
	case r.Verdict == symbolic.Unreachable && aboutFault:
		return "no such fault"
	case r.Verdict == symbolic.Unreachable:
		return "unreachable"
	case r.Fault != nil:
		fmt.Fprintf(&b, "fault %s (%s)", r.Fault.Kind, r.Fault.Detail)
	default:
		b.WriteString("reachable")
	}
	for _, p := range r.Stack {
		fmt.Fprintf(&b, "\n  in %s at %s:%d", p.Function, p.File, p.Line)
	}
	for _, in := range slices.Concat(r.Witness.Inputs, r.Witness.Files) {
		fmt.Fprintf(&b, "\n  %s = %s", in.Name, in.Value())
	}
	for i, arg := range r.Witness.Args {
		fmt.Fprintf(&b, "\n  argv[%d] = %q", i+1, []byte(arg))
	}
	if len(r.Witness.Stdin) > 0 {
		fmt.Fprintf(&b, "\n  stdin = %q", []byte(r.Witness.Stdin))
	}
	if stored, err := json.Marshal(r.Witness); err == nil {
		fmt.Fprintf(&b, "\n  witness: %s", stored)
	}
	return b.String()
}
