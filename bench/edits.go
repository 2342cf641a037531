package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// mostAtOnePlace keeps one fragile line from filling the sample.
const mostAtOnePlace = 2

// edits is an oracle for triage. It edits one fault at a time into a library, keeps the
// edits that a sanitizer shows under the library's tests, and fails if triage refutes a
// warning at that place or at a call above it, with the tests' main or without.
func edits(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	dir := flags.String("dir", "../examples/table", "the library's `folder`, in which its tests run")
	sources := flags.String("sources", "table.c", "the `patterns` of the files to edit, apart by spaces")
	tests := flags.String("tests", "table_test.c", "the `patterns` of the files that use the library, and have a main")
	cflags := flags.String("cflags", "", "-D `flags`, and -I with absolute names")
	args := flags.String("args", "", "the `arguments` of the tests")
	count := flags.Int("count", 60, "stop after this `many` faults")
	seed := flags.Uint64("seed", 1, "the `seed` that orders the edits")
	limit := flags.Duration("limit", time.Second, "CPU time for each triage")
	cache := flags.Bool("cache", false, "first fill triage's cache from the library with no edit, and count the refutations that must not outlive the edit")
	keep := flags.String("keep", "", "a `folder` for the edited file and the warnings of each refuted fault")
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		l, err := readLibrary(*dir, *sources, *tests)
		if err != nil {
			return err
		}
		l.cflags, l.args = strings.Fields(*cflags), strings.Fields(*args)
		var candidates []edit
		for _, source := range l.sources {
			candidates = append(candidates, findEdits(source, l.text[source])...)
		}
		s, err := buildSchema(ctx, w, l, interleave(candidates, *seed))
		if err != nil {
			return err
		}
		if s.testsLeak {
			fmt.Fprint(out, "The tests leak with no edit, so leaks are left out.\n\n")
		}
		o := &editOracle{workbench: w, schema: s, limit: *limit, keep: *keep, cache: *cache, out: out, tallies: map[string]*tally{}}
		return errors.Join(o.sample(ctx, *count), o.print())
	}
}

func readLibrary(dir, sources, tests string) (l *library, err error) {
	l = &library{text: map[string]string{}}
	if l.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	for patterns, files := range map[*string]*[]string{&sources: &l.sources, &tests: &l.tests} {
		for _, pattern := range strings.Fields(*patterns) {
			found, _ := filepath.Glob(filepath.Join(l.dir, pattern))
			if found == nil {
				return nil, fmt.Errorf("no file of %s matches %s", dir, pattern)
			}
			*files = append(*files, found...)
		}
	}
	for _, source := range l.sources {
		text, err := os.ReadFile(source)
		if err != nil {
			return nil, err
		}
		l.text[source] = string(text)
	}
	return l, nil
}

// interleave shuffles the edits, and lets the operators take turns.
func interleave(all []edit, seed uint64) []edit {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	rank, seen := map[edit]int{}, map[string]int{}
	for _, e := range all {
		rank[e] = seen[e.operator]
		seen[e.operator]++
	}
	slices.SortStableFunc(all, func(a, b edit) int { return rank[a] - rank[b] })
	return all
}

// tally counts the faults of one kind. The arrays are indexed by whether there is a main.
type tally struct {
	faults             int
	confirmed, refuted [2]int
}

type editOracle struct {
	*workbench
	schema *schema
	limit  time.Duration
	keep   string
	cache  bool
	// outdated counts the refutations that the cache had before an edit.
	outdated int
	out      io.Writer
	tallies  map[string]*tally
}

func (o *editOracle) sample(ctx context.Context, count int) error {
	atPlace := map[string]int{}
	for i := 0; i < len(o.schema.edits) && count > 0; i++ {
		fault, err := o.schema.show(ctx, i)
		if err != nil {
			return err
		}
		if fault == nil || atPlace[fault.kind+fault.places[0]] == mostAtOnePlace {
			continue
		}
		atPlace[fault.kind+fault.places[0]]++
		count--
		if err := o.judge(ctx, i, fault); err != nil {
			return err
		}
	}
	return nil
}

// judge has lutra triage the warnings of one fault, in the library with that edit alone.
func (o *editOracle) judge(ctx context.Context, index int, fault *shownFault) error {
	l, e := o.schema.library, o.schema.edits[index]
	folder := filepath.Join(o.scratch, "edited")
	edited, report := filepath.Join(folder, filepath.Base(e.file)), filepath.Join(folder, "warnings.txt")
	var warnings string
	for _, place := range fault.places {
		warnings += fmt.Sprintf("%s: warning: %s\n", strings.Replace(place, e.file, edited, 1), fault.warning)
	}
	text := l.text[e.file]
	if err := errors.Join(os.RemoveAll(folder), writeFile(report, []byte(warnings))); err != nil {
		return err
	}
	sources := slices.Clone(l.sources)
	sources[slices.Index(sources, e.file)] = edited
	if o.tallies[fault.kind] == nil {
		o.tallies[fault.kind] = &tally{}
	}
	t := o.tallies[fault.kind]
	t.faults++
	for withMain, tests := range [][]string{nil, l.tests} {
		args := slices.Concat([]string{"triage", "--report", report, "-I" + filepath.Dir(e.file)}, l.cflags, sources, tests)
		if o.cache {
			args = append(args, "--cache", filepath.Join(folder, "cache", strconv.Itoa(withMain)))
			if err := o.fillCache(ctx, edited, text, args); err != nil {
				return err
			}
		}
		if err := writeFile(edited, []byte(text[:e.start]+e.plain+text[e.end:])); err != nil {
			return err
		}
		r, err := o.runLutra(ctx, o.limit, args...)
		if err != nil {
			return err
		}
		if len(r.Results) != len(fault.places) {
			return fmt.Errorf("%s:%d (%s): lutra judged no warning: %s", e.file, e.line, e.operator, r.whyUnknown())
		}
		if r.Results[0].Verdict == "reachable" {
			t.confirmed[withMain]++
		}
		if r.has("unreachable") {
			t.refuted[withMain]++
			if err := o.list(index, fault, r, len(tests) > 0, folder); err != nil {
				return err
			}
		}
	}
	return nil
}

// fillCache has the warnings judged while their file still has its original text.
func (o *editOracle) fillCache(ctx context.Context, file, original string, args []string) error {
	if err := writeFile(file, []byte(original)); err != nil {
		return err
	}
	r, err := o.runLutra(ctx, o.limit, args...)
	if err != nil {
		return err
	}
	for _, result := range r.Results {
		if result.Verdict == "unreachable" {
			o.outdated++
		}
	}
	return nil
}

// list describes a wrong refutation.
func (o *editOracle) list(index int, fault *shownFault, r *report, hasMain bool, folder string) error {
	e := o.schema.edits[index]
	for i, result := range r.Results {
		if result.Verdict == "unreachable" {
			fmt.Fprintf(o.out, "edit %d, %s at %s:%d, main %t: %s at %s (frame %d) is refuted: %s\n",
				index, e.operator, e.file, e.line, hasMain, fault.kind, fault.places[i], i, result.Detail)
		}
	}
	if o.keep == "" {
		return nil
	}
	kept := filepath.Join(o.keep, strconv.Itoa(index))
	return errors.Join(os.RemoveAll(kept), os.CopyFS(kept, os.DirFS(folder)))
}

// print returns an error if a fault was refuted, or none was tried.
func (o *editOracle) print() error {
	header(o.out, "Fault", "Edits", "Refuted, no main", "Refuted, with main", "Confirmed, no main", "Confirmed, with main")
	var total tally
	line := func(name string, t *tally) {
		row(o.out, name, strconv.Itoa(t.faults), strconv.Itoa(t.refuted[0]), strconv.Itoa(t.refuted[1]), strconv.Itoa(t.confirmed[0]), strconv.Itoa(t.confirmed[1]))
	}
	for _, kind := range slices.Sorted(maps.Keys(o.tallies)) {
		t := o.tallies[kind]
		line(kind, t)
		total.faults += t.faults
		for i := range t.refuted {
			total.refuted[i] += t.refuted[i]
			total.confirmed[i] += t.confirmed[i]
		}
	}
	line("all", &total)
	if o.cache {
		fmt.Fprintf(o.out, "\nBefore the edits, the cache had %d refutations of these warnings.\n", o.outdated)
	}
	switch refuted := total.refuted[0] + total.refuted[1]; {
	case refuted > 0:
		return fmt.Errorf("%d runs of triage refuted a real fault", refuted)
	case total.faults == 0:
		return errors.New("no sanitizer showed an edit")
	}
	return nil
}
