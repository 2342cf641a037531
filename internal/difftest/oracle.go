package difftest

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

//go:embed native/driver.c
var driver string

// Answer sets Inputs in every target of programs, by running each natively on
// all of its inputs. One call starts gcc once, with flags after its own.
func Answer(ctx context.Context, programs []*Program, flags ...string) (err error) {
	dir, err := os.MkdirTemp("", "lutra-difftest")
	if err != nil {
		return err
	}
	defer func() {
		if removal := os.RemoveAll(dir); err == nil {
			err = removal
		}
	}()
	binary := filepath.Join(dir, "batch")
	gcc := exec.CommandContext(ctx, "gcc", slices.Concat([]string{"-O0", "-fwrapv", "-w", "-pipe", "-o", binary, "-xc", "-"}, flags)...)
	gcc.Stdin = strings.NewReader(batch(programs))
	if _, err := output(gcc); err != nil {
		return err
	}
	printed, err := output(exec.CommandContext(ctx, binary))
	if err != nil {
		return err
	}
	return readCounts(programs, printed)
}

func output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%.2000s", filepath.Base(cmd.Path), err, &stderr)
	}
	return string(stdout), nil
}

// batch joins programs into one unit, renaming apart what they define.
func batch(programs []*Program) string {
	var unit, main strings.Builder
	unit.WriteString(driver + types)
	for i, p := range programs {
		names := slices.Concat(p.variables, p.Functions, []string{"main"})
		for _, name := range names {
			fmt.Fprintf(&unit, "#define %s p%d_%[1]s\n", name, i)
		}
		fmt.Fprintf(&unit, "#line %d \"seed %d\"\n%s", strings.Count(enginePrelude, "\n")+1, p.Seed, p.body)
		var fields, save, restore strings.Builder
		for _, v := range p.variables {
			fmt.Fprintf(&fields, "__typeof__(%s) %[1]s; ", v)
			fmt.Fprintf(&save, "__builtin_memcpy(&first%d.%s, &%[2]s, sizeof %[2]s); ", i, v)
			fmt.Fprintf(&restore, "__builtin_memcpy(&%[2]s, &first%[1]d.%[2]s, sizeof %[2]s); ", i, v)
		}
		fmt.Fprintf(&unit, "static struct { %s} first%d;\n", &fields, i)
		fmt.Fprintf(&unit, "static void reset%d(void) { %s}\n", i, &restore)
		fmt.Fprintf(&unit, "static void answer%d(void) { %srun_all(reset%[1]d, main, %[3]d); }\n", i, &save, p.lastID())
		for _, name := range names {
			fmt.Fprintf(&unit, "#undef %s\n", name)
		}
		fmt.Fprintf(&main, "answer%d();\n", i)
	}
	return fmt.Sprintf("%sint main(void) {\n%s}\n", &unit, &main)
}

func (p *Program) lastID() int {
	last := 0
	for _, t := range p.Targets {
		last = max(last, t.id)
	}
	return last
}

func readCounts(programs []*Program, printed string) (err error) {
	lines := slices.Collect(strings.Lines(printed))
	if len(lines) != len(programs) {
		return fmt.Errorf("the native run answered %d programs of %d", len(lines), len(programs))
	}
	for i, p := range programs {
		counts := strings.Fields(lines[i])
		for j := range p.Targets {
			t := &p.Targets[j]
			if t.Inputs, err = strconv.Atoi(counts[t.id]); err != nil {
				return err
			}
		}
	}
	return nil
}
