package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// task is a row of tasks.tsv, whose first line names the columns: file, property, expected ("true"
// for safe), and optionally data_model and group.
type task struct {
	file, property, dataModel string
	group                     string // by default the folder
	safe                      bool
}

type outcome int

const (
	right outcome = iota
	wrong
	unknown
	failed // no report: the program was refused, or lutra crashed
	outcomes
)

func (o outcome) String() string { return [...]string{"right", "WRONG", "unknown", "FAILED"}[o] }

type score struct {
	counts [outcomes]int
	cpu    time.Duration // spent on the right answers
}

func svcomp(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	dir := flags.String("corpus", "../../shared/corpus/svcomp", "the `folder` that holds tasks.tsv")
	limit := flags.Duration("limit", 5*time.Second, "CPU time for each task")
	only := flags.String("only", "", "a regular `expression` that a task's \"family/file property group\" must match")
	list := flags.String("tasks", "", "take only the tasks that this `file` names, as an earlier run's -v does")
	every := flags.Int("every", 1, "take every `n`th task only")
	verbose := flags.Bool("v", false, "list right and unknown answers too")
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		tasks, err := readTasks(filepath.Join(*dir, "tasks.tsv"), *only, *list)
		if err != nil {
			return err
		}
		scores := map[string]*score{}
		for i := 0; i < len(tasks) && err == nil; i += max(*every, 1) {
			t := tasks[i]
			var r *report
			if r, err = w.runLutra(ctx, *limit, t.arguments(*dir)...); err != nil {
				break // and print the score so far
			}
			if t.property != "unreach-call" && r.has("reachable") && !r.hasMemoryFault() {
				if r, err = w.runLutra(ctx, *limit-r.cpu, append(t.arguments(*dir), "--first=false")...); err != nil {
					break
				}
			}
			o := t.judge(r)
			if *verbose || o == wrong || o == failed {
				t.list(out, o, r)
			}
			family := t.group
			if scores[family] == nil {
				scores[family] = &score{}
			}
			scores[family].add(o, r.cpu)
		}
		if total := printScores(out, scores); err == nil && total.counts[wrong] > 0 {
			err = fmt.Errorf("%d wrong verdicts", total.counts[wrong])
		}
		return err
	}
}

// readTasks returns the rows that match only and, unless list is empty, that a word of that file names.
func readTasks(file, only, list string) ([]task, error) {
	filter, err := regexp.Compile(only)
	if err != nil {
		return nil, fmt.Errorf("-only: %w", err)
	}
	var listed []byte
	text, err := os.ReadFile(file)
	if err == nil && list != "" {
		listed, err = os.ReadFile(list)
	}
	if err != nil {
		return nil, err
	}
	var tasks []task
	lines, names := strings.Split(strings.TrimSpace(string(text)), "\n"), strings.Fields(string(listed))
	for i, line := range lines[1:] {
		cells := strings.Fields(line)
		cell := func(column string) string {
			if at := slices.Index(strings.Fields(lines[0]), column); at >= 0 && at < len(cells) {
				return cells[at]
			}
			return ""
		}
		t := task{file: cell("file"), property: cell("property"), dataModel: cmp.Or(cell("data_model"), "ILP32"), safe: cell("expected") == "true"}
		t.group = cmp.Or(cell("group"), path.Dir(t.file))
		if t.file == "" || t.property != "unreach-call" && t.property != "valid-memsafety" || !t.safe && cell("expected") != "false" {
			return nil, fmt.Errorf("%s:%d: want a file, a property that is unreach-call or valid-memsafety, and true or false as expected", file, i+2)
		}
		if filter.MatchString(t.file+" "+t.property+" "+t.group) && (list == "" || slices.Contains(names, t.file)) {
			tasks = append(tasks, t)
		}
	}
	if len(tasks) == 0 {
		return nil, fmt.Errorf("%s: no task matches %q", file, only)
	}
	return tasks, nil
}

func (t task) arguments(dir string) []string {
	common := []string{filepath.Join(dir, t.file), "--data-model", t.dataModel}
	if t.property == "unreach-call" {
		return append([]string{"reach", "--call", "reach_error"}, common...)
	}
	return append([]string{"check", "--detect", "leak", "--first"}, common...)
}

func (t task) judge(r *report) outcome {
	var safe bool
	switch {
	case r.failure != "":
		return failed
	case t.property == "unreach-call" && r.has("reachable"), t.property != "unreach-call" && r.hasMemoryFault():
	case t.property == "unreach-call" && r.has("unreachable"), t.property != "unreach-call" && r.Complete:
		safe = true
	default:
		return unknown
	}
	if safe == t.safe {
		return right
	}
	return wrong
}

// hasMemoryFault leaves out the faults of which valid-memsafety does not speak.
func (r *report) hasMemoryFault() bool {
	for _, result := range r.Results {
		if !slices.Contains([]string{"", "assertion", "division", "shift"}, result.Fault.Kind) {
			return true
		}
	}
	return false
}

func (t task) list(out io.Writer, o outcome, r *report) {
	why := ""
	if o == unknown || o == failed {
		why = r.whyUnknown()
	}
	fmt.Fprintf(out, "%-7s %5.2fs %s %s=%t %s\n", o, r.cpu.Seconds(), t.file, t.property, t.safe, why)
}

func (s *score) add(o outcome, cpu time.Duration) {
	s.counts[o]++
	if o == right {
		s.cpu += cpu
	}
}

func printScores(out io.Writer, scores map[string]*score) (total score) {
	line := func(name string, s *score) {
		cells := []string{name}
		for _, n := range s.counts {
			cells = append(cells, strconv.Itoa(n))
		}
		row(out, append(cells, fmt.Sprintf("%.1f", s.cpu.Seconds()))...)
	}
	header(out, "Family", "Right", "Wrong", "Unknown", "Failed", "CPU s, right answers")
	for _, family := range slices.Sorted(maps.Keys(scores)) {
		s := scores[family]
		line(family, s)
		for o, n := range s.counts {
			total.counts[o] += n
		}
		total.cpu += s.cpu
	}
	line("all", &total)
	return total
}
