package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
)

// Outcome is what a native run did.
type Outcome struct {
	// Status is the exit status, or 128 and the number of the signal that ended
	// the run.
	Status int
	// Faults are what the sanitizers saw, in order.
	Faults []Fault
	// Log is the sanitizers' own account of them.
	Log string
	// Diverged says how the run left the path of the witness, if it was seen to.
	Diverged string
}

// Run runs the program on a witness, in a folder of its own and with an empty
// environment but for the sanitizers' settings. The writers may be nil.
func (p *Program) Run(ctx context.Context, w *Witness, stdout, stderr io.Writer) (*Outcome, error) {
	dir, err := os.MkdirTemp(p.dir, "run-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // Close tries again, and reports

	if w.Schedule == nil && (p.config.Deadlocks || p.config.LockMisuse) {
		watched := *w
		watched.Schedule, w = []symbolic.Turn{}, &watched
	}
	var harness strings.Builder
	if err := WriteHarness(&harness, w, p.config.Entry); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, harnessName), []byte(harness.String()), 0o644); err != nil {
		return nil, err
	}
	injection, err := writeFailures(dir, w.Failures)
	if err != nil {
		return nil, err
	}
	if w.Schedule != nil {
		injection = slices.Concat(injection, scheduleFlags(), p.config.scheduleMacros())
	}
	executable, err := p.link(ctx, dir, injection)
	if err != nil {
		return nil, err
	}

	cmd := exec.CommandContext(ctx, executable)
	cmd.Dir, cmd.Env = filepath.Join(dir, "work"), p.environment(dir)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	cmd.WaitDelay = time.Second // a child of the program may hold the pipes open
	if err := os.Mkdir(cmd.Dir, 0o755); err != nil {
		return nil, err
	}
	err = cmd.Run()
	if ctx.Err() != nil {
		return nil, fmt.Errorf("the native run did not finish: %w", context.Cause(ctx))
	}
	if cmd.ProcessState == nil {
		return nil, err
	}
	outcome, err := readOutcome(dir, cmd.ProcessState)
	if _, missing := os.Stat(filepath.Join(dir, "started")); err == nil && missing != nil && len(outcome.Faults) == 0 {
		return nil, neverStarted(outcome)
	}
	return outcome, err
}

// neverStarted explains a run that ended before the harness had control. That says
// nothing about the witness.
func neverStarted(o *Outcome) error {
	text := fmt.Sprintf("the native program ended with status %d before it started", o.Status)
	if strings.Contains(o.Log, "failed to allocate") || strings.Contains(o.Log, "ulimit -v") {
		text += `: AddressSanitizer reserves terabytes of address space, so it cannot start under "ulimit -v"; run replay without that limit`
	}
	return errors.New(strings.TrimSpace(text + "\n" + o.Log))
}

func (p *Program) environment(dir string) []string {
	common := fmt.Sprintf(`log_path="%s":color=never`, filepath.Join(dir, "log"))
	if path := findSymbolizer(p.compiler[0]); path != "" && p.isClang {
		common += fmt.Sprintf(`:external_symbolizer_path="%s"`, path)
	}
	return []string{
		fmt.Sprintf("ASAN_OPTIONS=%s:detect_leaks=%t:strict_memcmp=%t:handle_abort=1:handle_sigill=1:redzone=256:"+
			"detect_stack_use_after_return=1:allocator_may_return_null=1:detect_odr_violation=0", common,
			slices.Contains(p.config.Detect, semantics.Leak), !p.config.HarmlessFaults),
		"UBSAN_OPTIONS=" + common,
		"MSAN_OPTIONS=" + common,
		"TSAN_OPTIONS=" + common + ":exitcode=0:atexit_sleep_ms=0:suppress_equal_addresses=0",
		"LUTRA_LOG=" + filepath.Join(dir, "log.threads"),
		"LUTRA_DIVERGED=" + filepath.Join(dir, "diverged"),
		"LUTRA_STARTED=" + filepath.Join(dir, "started"),
	}
}

// findSymbolizer returns the program without which clang's sanitizers name no lines: the
// compiler's own if it has one. Debian installs it with a version in its name.
func findSymbolizer(compiler string) string {
	folders := filepath.SplitList(os.Getenv("PATH"))
	if real, err := filepath.EvalSymlinks(compiler); err == nil {
		folders = append([]string{filepath.Dir(real)}, folders...)
	}
	for _, pattern := range []string{"llvm-symbolizer*", "addr2line"} {
		for _, dir := range folders {
			if found, _ := filepath.Glob(filepath.Join(dir, pattern)); len(found) > 0 {
				return found[0]
			}
		}
	}
	return ""
}

func readOutcome(dir string, state *os.ProcessState) (*Outcome, error) {
	outcome := &Outcome{Status: state.ExitCode()}
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		outcome.Status = 128 + int(status.Signal())
	}
	entries, err := os.ReadDir(dir)
	errs := []error{err}
	for _, entry := range entries {
		isLog := strings.HasPrefix(entry.Name(), "log.")
		if !isLog && entry.Name() != "diverged" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		errs = append(errs, err)
		if isLog {
			outcome.Log += string(text)
		} else {
			outcome.Diverged = strings.TrimSpace(string(text))
		}
	}
	outcome.Faults = parseLog(outcome.Log)
	return outcome, errors.Join(errs...)
}
