package replay

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/google/shlex"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// Unit is a source file and the preprocessor's flags for it.
type Unit struct {
	File  string
	Dir   string // what File and the paths in Flags are relative to; empty for the working directory
	Flags []string
	// Source, unless it is nil, is compiled as if it were the text of File.
	Source []byte
	// Replaced are its definitions that another unit's take the place of.
	Replaced []icfg.Replacement
}

// Config says what to build, and how.
type Config struct {
	Units []Unit
	// Compiler is a command line such as "gcc -O1". If it is empty, $CC is used,
	// or else the first of cc, gcc and clang that is installed.
	Compiler string
	ILP32    bool
	// Models names the functions that have a model in the engine.
	Models []string
	// Playback, unless it is empty, is C that stands in for the Go functions.
	Playback string
	// Entry is a function without parameters to call in place of main.
	Entry string
	// The faults to look for beyond the usual ones.
	Detect []semantics.Kind
	// Uninitialised builds with MemorySanitizer in place of the others, if the compiler has that.
	Uninitialised bool
	// HarmlessFaults lets memcmp stop at the first difference, and looks for a null pointer that a
	// library function is given and does not use.
	HarmlessFaults        bool
	Deadlocks, LockMisuse bool
	// Races builds with ThreadSanitizer, in place of the others.
	Races bool
	// Coverage builds for gcov, and without sanitizers.
	Coverage bool
}

const playbackName = "lutra-playback.c"

// ErrNoCompiler is returned by Build on a host that has no C compiler.
var ErrNoCompiler = errors.New("no C compiler found; install gcc or clang, or set CC")

// Program is a compiled program in a scratch folder. It is safe for concurrent
// use until it is closed.
type Program struct {
	config   Config
	compiler []string
	isClang  bool
	dir      string
	objects  []string
}

// Build compiles the units, once for any number of runs. The caller must close
// the result.
func Build(ctx context.Context, config Config) (*Program, error) {
	compiler, err := findCompiler(config.Compiler)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "lutra-replay-")
	if err != nil {
		return nil, err
	}
	p := &Program{config: config, compiler: compiler, dir: dir}
	if err := p.build(ctx); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Close removes the scratch folder.
func (p *Program) Close() error { return os.RemoveAll(p.dir) }

func findCompiler(command string) ([]string, error) {
	if command = cmp.Or(command, os.Getenv("CC")); command != "" {
		words, err := shlex.Split(command)
		if err != nil || len(words) == 0 {
			return nil, fmt.Errorf("cannot read the compiler's command %q", command)
		}
		if words[0], err = exec.LookPath(words[0]); err != nil {
			return nil, fmt.Errorf("cannot run the C compiler: %w", err)
		}
		// It will run in other folders.
		words[0], err = filepath.Abs(words[0])
		return words, err
	}
	for _, name := range []string{"cc", "gcc", "clang"} {
		if path, err := exec.LookPath(name); err == nil {
			return []string{path}, nil
		}
	}
	return nil, ErrNoCompiler
}

func (p *Program) build(ctx context.Context) error {
	version, err := p.cc(ctx, p.dir, "--version")
	if err != nil {
		return err
	}
	p.isClang = strings.Contains(version, "clang")
	if err := WriteHeaders(filepath.Join(p.dir, "include")); err != nil {
		return err
	}
	for i := range p.config.Units {
		p.objects = append(p.objects, filepath.Join(p.dir, fmt.Sprintf("unit%d.o", i)))
	}
	err = p.compile(ctx, "-fno-common")
	if err != nil || len(p.objects) == 1 {
		return err
	}
	// The sanitizer does not guard common symbols, so they are only for the
	// programs that repeat a tentative definition.
	trial := append([]string{"-r", "-nostdlib", "-o", "all.o"}, p.objects...)
	if p.config.ILP32 {
		trial = append(trial, "-m32")
	}
	if _, err := p.cc(ctx, p.dir, trial...); err != nil {
		return p.compile(ctx, "-fcommon")
	}
	return nil
}

func (p *Program) compile(ctx context.Context, extra ...string) error {
	errs := make([]error, len(p.objects))
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for i, unit := range p.config.Units {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			errs[i] = p.compileUnit(ctx, unit, p.objects[i], extra)
		})
	}
	running.Wait()
	return cmp.Or(errs...)
}

func (p *Program) compileUnit(ctx context.Context, unit Unit, object string, extra []string) error {
	file := unit.File
	if !filepath.IsAbs(file) {
		file = filepath.Join(unit.Dir, file)
	}
	// An absolute name cannot be taken for a flag, and marks the user's frames.
	file, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	language := "c"
	if filepath.Ext(file) == ".i" {
		language = "cpp-output"
	}
	if len(unit.Replaced) > 0 {
		if err := writeWeakening(object+".h", unit.Replaced); err != nil {
			return err
		}
		language, extra = "c", append(slices.Clip(extra), "-include", object+".h")
	}
	if unit.Source != nil {
		extra = append(slices.Clip(extra), "-iquote", filepath.Dir(file))
		text := fmt.Appendf(nil, "#line 1 %s\n%s", strings.ReplaceAll(Literal([]byte(file)), "\"\n    \"", ""), unit.Source)
		if file = object + ".c"; os.WriteFile(file, text, 0o644) != nil {
			return fmt.Errorf("cannot write %s", file)
		}
	}
	// Newer compilers refuse old C unless they are told not to. Each passes over a -Wno-
	// that it does not know, though not a -Wno-error=.
	lenient := []string{
		"-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion", "-Wno-incompatible-pointer-types",
		"-Wno-incompatible-function-pointer-types", "-Wno-return-mismatch", "-Wno-return-type", "-Wno-declaration-missing-parameter-type",
	}
	_, err = p.cc(ctx, unit.Dir, slices.Concat(
		[]string{"-std=gnu11"}, unit.Flags, p.codeFlags(), lenient, extra,
		[]string{"-I", filepath.Join(p.dir, "include"), "-c", "-x", language, file, "-o", object})...)
	return err
}

// codeFlags are the flags that compiling and linking share.
func (p *Program) codeFlags() []string {
	flags := []string{"-g", "-w", "-fno-builtin", "-fno-omit-frame-pointer", "-fno-pie", "-U_FORTIFY_SOURCE"}
	if p.config.ILP32 {
		flags = append(flags, "-m32", "-msse2", "-mfpmath=sse")
	}
	if p.config.Coverage {
		return append(flags, "--coverage", "-fwrapv")
	}
	if p.config.HarmlessFaults {
		flags = append(flags, "-fsanitize=nonnull-attribute")
	}
	if p.config.Races {
		return append(flags, "-fsanitize=thread", "-fwrapv")
	}
	return append(flags, p.sanitizerFlags()...)
}

// link joins the objects with the harness in dir, and returns the executable.
func (p *Program) link(ctx context.Context, dir string, extra []string) (string, error) {
	// A function that is defined nowhere matters only to a run that calls it.
	args := append(p.codeFlags(), "-no-pie", wrapFlag, "-Wl,--unresolved-symbols=ignore-in-object-files")
	if p.config.Coverage {
		args = append(args, "-DLUTRA_COVERAGE", "-u", "__gcov_dump")
	} else if !p.usesMemorySanitizer() && !p.config.Races {
		args = append(args, "-DLUTRA_SANITIZED", "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc")
		if !p.isClang {
			// As shared libraries, gcc's two run times do not share a log.
			args = append(args, "-static-libasan", "-static-libubsan")
		}
	}
	executable := filepath.Join(dir, "program")
	system, err := p.writeSystem(dir)
	if err != nil {
		return "", err
	}
	if p.config.Playback != "" {
		if err := os.WriteFile(filepath.Join(dir, playbackName), []byte(p.config.Playback), 0o644); err != nil {
			return "", err
		}
		system = append(system, playbackName)
	}
	_, err = p.cc(ctx, dir, slices.Concat(args, p.objects, extra, system, []string{harnessName, "-lm", "-o", executable})...)
	return executable, err
}

// cc runs the compiler in dir, and returns what it printed.
func (p *Program) cc(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, p.compiler[0], slices.Concat(p.compiler[1:], args)...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		return "", fmt.Errorf("building the program: %w", context.Cause(ctx))
	}
	if err != nil {
		return "", fmt.Errorf("%s failed: %w\n%s", filepath.Base(p.compiler[0]), err, bytes.TrimSpace(output))
	}
	return string(output), nil
}
