package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A labelled corpus has a folder for each project. It holds project.json, with the "files" and
// the "flags" of the build; the analysers' reports; labels.tsv; and perhaps a folder of seeds.
const (
	projectFile = "project.json"
	labelsFile  = "labels.tsv"
	seedsFolder = "seeds"
)

// triageBench is the settings of the benchmark.
type triageBench struct {
	*workbench
	corpus, sources, keep string
	limit                 time.Duration
	seeds                 bool
}

// judgedWarning is the part of a result of triage that is scored.
type judgedWarning struct {
	Outcome, Detail string
	Warning         struct {
		File, Rule, Kind string
		Line             int
	}
}

// labelKey is what labels.tsv knows a warning by.
type labelKey struct{ place, rule string }

func (j judgedWarning) key() labelKey {
	return labelKey{fmt.Sprintf("%s:%d", path.Base(j.Warning.File), j.Warning.Line), j.Warning.Rule}
}

// triageScore counts the warnings of a project, or of all.
type triageScore struct {
	warnings, claims, confirmed, refuted, wrong int
	cpu                                         time.Duration
}

// add scores a warning, and reports whether its outcome is against its label.
func (s *triageScore) add(label, outcome string) (isWrong bool) {
	s.warnings++
	if label == "real" || label == "false" {
		s.claims++
	}
	switch {
	case label == "real" && outcome == "confirmed":
		s.confirmed++
	case label == "false" && outcome == "refuted":
		s.refuted++
	case label == "unsure", label == "none" && outcome == "refuted":
	case outcome == "confirmed", outcome == "refuted", label == "real" && outcome == "no-claim":
		s.wrong++
		return true
	}
	return false
}

func (s *triageScore) print(out io.Writer, name string) {
	share := fmt.Sprintf("%.0f%%", 100*float64(s.confirmed+s.refuted)/float64(max(1, s.claims)))
	row(out, name, fmt.Sprint(s.warnings), fmt.Sprint(s.claims), fmt.Sprint(s.confirmed), fmt.Sprint(s.refuted), share, fmt.Sprint(s.wrong), figure(s.cpu.Seconds()))
}

func triaging(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	var b triageBench
	flags.StringVar(&b.corpus, "corpus", "", "the `folder` of labelled projects")
	flags.StringVar(&b.sources, "sources", "", "the `folder` that has each project's checkout, under its name")
	flags.StringVar(&b.keep, "keep", "", "a `folder` in which to keep each project's --json")
	flags.DurationVar(&b.limit, "limit", time.Minute, "the --timeout of each project, which is wall time")
	flags.BoolVar(&b.seeds, "seeds", true, "pass a project's seeds")
	only := flags.String("only", "", "the `names` of the projects to run, with commas between")
	each := flags.Bool("each", false, "list every warning, and not only those against their label")
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		b.workbench = w
		names, err := b.projects(*only)
		if err != nil {
			return err
		}
		var total triageScore
		var listed []string
		header(out, "Project", "Warnings", "Fault claims", "Confirmed", "Refuted", "Decided", "Against the label", "CPU s")
		for _, name := range names {
			labels, err := readLabels(filepath.Join(b.corpus, name, labelsFile))
			if err != nil {
				return err
			}
			results, used, err := b.judge(ctx, name)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			score := triageScore{cpu: used.cpu}
			total.cpu += used.cpu
			for _, r := range results {
				key := r.key()
				if len(labels[key]) == 0 {
					return fmt.Errorf("%s: %s [%s] has no label", name, key.place, key.rule)
				}
				label := labels[key][0] // those of one key are in the order of the report
				labels[key] = labels[key][1:]
				total.add(label, r.Outcome)
				line := strings.Join([]string{name, key.place, key.rule, r.Warning.Kind, label, r.Outcome, r.Detail}, "\t")
				if isWrong := score.add(label, r.Outcome); isWrong {
					listed = append(listed, "WRONG\t"+line)
				} else if *each {
					listed = append(listed, line)
				}
			}
			for key := range labels {
				if len(labels[key]) > 0 {
					return fmt.Errorf("%s: %s [%s] has no result", name, key.place, key.rule)
				}
			}
			score.print(out, name)
		}
		total.print(out, "all")
		_, err = fmt.Fprintf(out, "\n%s\n", strings.Join(listed, "\n"))
		return err
	}
}

func (b *triageBench) projects(only string) (names []string, err error) {
	if b.corpus == "" || b.sources == "" {
		return nil, errors.New("-corpus and -sources are needed")
	}
	// Lutra runs in each checkout.
	if b.corpus, err = filepath.Abs(b.corpus); err != nil {
		return nil, err
	}
	if b.lutra, err = exec.LookPath(b.lutra); err != nil {
		return nil, err
	}
	if b.lutra, err = filepath.Abs(b.lutra); err != nil {
		return nil, err
	}
	if only != "" {
		return strings.Split(only, ","), nil
	}
	found, err := filepath.Glob(filepath.Join(b.corpus, "*", projectFile))
	for _, file := range found {
		names = append(names, filepath.Base(filepath.Dir(file)))
	}
	return names, err
}

// judge runs one command on a whole project.
func (b *triageBench) judge(ctx context.Context, name string) ([]judgedWarning, usage, error) {
	folder := filepath.Join(b.corpus, name)
	var project struct{ Files, Flags []string }
	if err := readJSON(filepath.Join(folder, projectFile), &project); err != nil {
		return nil, usage{}, err
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, usage{}, err
	}
	args := []string{"triage", "--json", "--quiet", "--jobs", "1", "--timeout", b.limit.String()}
	for _, e := range entries {
		switch file := filepath.Join(folder, e.Name()); {
		case e.Name() == seedsFolder && b.seeds:
			args = append(args, "--seeds", file)
		case !e.IsDir() && e.Name() != projectFile && e.Name() != labelsFile:
			args = append(args, "--report", file)
		}
	}
	saved := filepath.Join(cmp.Or(b.keep, b.scratch), name+".json")
	cmd := exec.Command(b.lutra, slices.Concat(args, b.extra, project.Flags, project.Files)...)
	var stdout, stderr strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = filepath.Join(b.sources, name), &stdout, &stderr
	used, err := measure(ctx, cmd, 4*b.limit+time.Minute, nil)
	if err != nil {
		return nil, used, err
	}
	if stdout.Len() == 0 {
		return nil, used, fmt.Errorf("%s: %s", cmd.ProcessState, stderr.String())
	}
	if err := writeFile(saved, []byte(stdout.String())); err != nil {
		return nil, used, err
	}
	var findings struct{ Results []judgedWarning }
	err = readJSON(saved, &findings)
	return findings.Results, used, err
}

func readJSON[T any](file string, into *T) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// readLabels reads a table whose first row names its columns.
func readLabels(file string) (map[labelKey][]string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(string(data)))
	reader.Comma, reader.LazyQuotes = '\t', true
	rows, err := reader.ReadAll()
	if err != nil || len(rows) == 0 {
		return nil, fmt.Errorf("%s: %w", file, cmp.Or(err, io.ErrUnexpectedEOF))
	}
	place, rule, label := slices.Index(rows[0], "place"), slices.Index(rows[0], "rule"), slices.Index(rows[0], "label")
	if min(place, rule, label) < 0 {
		return nil, fmt.Errorf("%s lacks one of the columns place, rule and label", file)
	}
	labels := map[labelKey][]string{}
	for _, r := range rows[1:] {
		key := labelKey{r[place], r[rule]}
		labels[key] = append(labels[key], r[label])
	}
	return labels, nil
}
