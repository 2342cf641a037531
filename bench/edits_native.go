// This file finds which edits a sanitizer shows. All of them are compiled into one
// program, in which an environment variable switches one on: mutant schemata (Untch,
// Offutt and Harrold, ISSTA 1993). Trying an edit then costs a run, and no build.

package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

//go:embed native/edits.c
var editsRuntime []byte

// The sanitizers of each build. MemorySanitizer cannot share one with AddressSanitizer.
const (
	addressBuild = "address,shift-exponent,integer-divide-by-zero,signed-integer-overflow,array-bounds"
	memoryBuild  = "memory"
)

// testLimit ends a run of the tests that an edit has made endless.
const testLimit = 2 * time.Second

// library is a project that has tests. Its files have absolute names.
type library struct {
	sources, tests []string
	cflags         []string
	dir            string   // where the tests run
	args           []string // theirs
	text           map[string]string
}

// schema is a library with all its edits compiled in.
type schema struct {
	library *library
	folder  string
	edits   []edit // no two overlap
	// allocations has, for each edit that the tests run, the number of allocations that
	// they have made by the first time.
	allocations map[int]int
	// testsLeak says that the tests leak with no edit, so that leaks are not looked for.
	testsLeak bool
}

// buildSchema leaves out the edits that overlap an earlier one, or do not compile.
func buildSchema(ctx context.Context, w *workbench, l *library, candidates []edit) (*schema, error) {
	s := &schema{library: l, folder: filepath.Join(w.scratch, "schema")}
	for _, e := range candidates {
		if !slices.ContainsFunc(s.edits, func(d edit) bool { return d.file == e.file && d.start < e.end && e.start < d.end }) {
			s.edits = append(s.edits, e)
		}
	}
	for {
		count := len(s.edits)
		printed, err := s.compile(ctx, w, "-fsyntax-only", "-ferror-limit=0")
		if err == nil {
			break
		}
		s.edits = slices.DeleteFunc(s.edits, func(e edit) bool {
			return bytes.Contains(printed, fmt.Appendf(nil, "%s:%d:", e.file, e.line))
		})
		if len(s.edits) == count {
			return nil, fmt.Errorf("%w\n%s", err, printed)
		}
	}
	for _, sanitizers := range []string{addressBuild, memoryBuild} {
		printed, err := s.compile(ctx, w, "-fsanitize="+sanitizers, "-fno-sanitize-recover=all", "-gdwarf-4", "-fno-builtin",
			"-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc", "-lm", "-o", s.binary(sanitizers))
		if err != nil {
			return nil, fmt.Errorf("%w\n%s", err, printed)
		}
	}
	return s, s.runUnedited(ctx)
}

func (s *schema) binary(sanitizers string) string {
	first, _, _ := strings.Cut(sanitizers, ",")
	return filepath.Join(s.folder, first)
}

func (s *schema) compile(ctx context.Context, w *workbench, flags ...string) ([]byte, error) {
	files := map[string][]byte{"edits-runtime.c": editsRuntime}
	args := slices.Concat([]string{"-w", filepath.Join(s.folder, "edits-runtime.c")}, s.library.cflags, s.library.tests)
	for i, source := range s.library.sources {
		name := fmt.Sprintf("%d.c", i)
		files[name], args = s.switchedText(source), append(args, filepath.Join(s.folder, name), "-iquote", filepath.Dir(source))
	}
	for name, text := range files {
		if err := writeFile(filepath.Join(s.folder, name), text); err != nil {
			return nil, err
		}
	}
	cmd := exec.CommandContext(ctx, w.clang, append(args, flags...)...)
	cmd.Dir = s.library.dir
	return cmd.CombinedOutput()
}

// switchedText returns a source with all its edits, under its own name and line numbers.
func (s *schema) switchedText(source string) []byte {
	var order []int
	for i, e := range s.edits {
		if e.file == source {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return s.edits[a].start - s.edits[b].start })
	out := fmt.Appendf(nil, "int bench_is_edited(int);\n#line 1 %q\n", source)
	text, done := s.library.text[source], 0
	for _, i := range order {
		e := s.edits[i]
		out = append(out, text[done:e.start]+strings.ReplaceAll(e.switched, switchMark, fmt.Sprintf("bench_is_edited(%d)", i))...)
		done = e.end
	}
	return append(out, text[done:]...)
}

var firstRun = regexp.MustCompile(`bench: edit (\d+) after (\d+) allocations`)

func (s *schema) runUnedited(ctx context.Context) error {
	s.allocations = map[int]int{}
	for _, sanitizers := range []string{memoryBuild, addressBuild} {
		log, err := s.run(ctx, sanitizers, -1, 0)
		if err != nil {
			return err
		}
		s.testsLeak = strings.Contains(log, "LeakSanitizer: detected")
		if !s.testsLeak && sanitizerReport.MatchString(log) {
			return fmt.Errorf("the tests fail under -fsanitize=%s with no edit:\n%s", sanitizers, firstRun.ReplaceAllString(log, ""))
		}
		for _, match := range firstRun.FindAllStringSubmatch(log, -1) {
			index, _ := strconv.Atoi(match[1])
			s.allocations[index], _ = strconv.Atoi(match[2])
		}
	}
	return nil
}

// run returns the standard error of the tests with one edit on, or none if that is -1.
// failing, unless it is 0, counts the allocation that fails.
func (s *schema) run(ctx context.Context, sanitizers string, index, failing int) (string, error) {
	const options = `allow_addr2line=1:hard_rss_limit_mb=1024:allocator_may_return_null=1:print_stacktrace=1:stack_trace_format="#%n %s:%l"`
	cmd := exec.Command(s.binary(sanitizers), s.library.args...)
	cmd.Env = append(os.Environ(), "MSAN_OPTIONS="+options, "UBSAN_OPTIONS="+options,
		fmt.Sprintf("ASAN_OPTIONS=%s:detect_leaks=%t", options, !s.testsLeak), fmt.Sprint("BENCH_EDIT=", index), fmt.Sprint("BENCH_FAILING=", failing))
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = s.library.dir, &stderr
	_, err := measure(ctx, cmd, testLimit, nil)
	return stderr.String(), err
}

// show returns the fault that a sanitizer sees in the library with one edit on, or nil.
func (s *schema) show(ctx context.Context, index int) (*shownFault, error) {
	allocations, runs := s.allocations[index]
	if !runs {
		return nil, nil
	}
	type attempt struct {
		sanitizers string
		failing    int
	}
	attempts := []attempt{{addressBuild, 0}}
	switch operator := s.edits[index].operator; {
	case operator == dropInitialisation:
		attempts = append(attempts, attempt{memoryBuild, 0})
	case operator == dropNullTest && allocations > 0:
		attempts = append(attempts, attempt{addressBuild, allocations})
	}
	for _, a := range attempts {
		log, err := s.run(ctx, a.sanitizers, index, a.failing)
		if err != nil {
			return nil, err
		}
		switch fault := readFault(log, s.library.sources); {
		case fault == nil:
		case a.sanitizers == memoryBuild && fault.kind != "uninitialised":
			// MemorySanitizer runs on past other faults, so this one need not be the first.
		case a.failing > 0 && fault.kind == "leak":
			// A test that sees an allocation fail may itself give up without freeing.
		default:
			return fault, nil
		}
	}
	return nil, nil
}
