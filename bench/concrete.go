package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// concrete times one program under "lutra run", under another release of it, and natively.
func concrete(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	runs := flags.Int("runs", 5, "runs of each; the median counts")
	baseline := flags.String("baseline", "", "another lutra `binary` to run beside it")
	compiler := flags.String("cc", "gcc", "the `compiler` for the native run, at -O0")
	sources := flags.String("program", "", "the program's C files and its -I and -D flags, as one `list` with spaces")
	stdin := flags.String("stdin", os.DevNull, "the `file` that the program reads")
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		program := strings.Fields(*sources)
		if len(program) == 0 {
			return errors.New("-program names no file")
		}
		native := filepath.Join(w.scratch, "native")
		if err := tool(ctx, *compiler, slices.Concat([]string{"-O0", "-w", "-o", native}, program, []string{"-lm"})...); err != nil {
			return err
		}
		arguments := slices.Concat([]string{"run", "--timeout", "0"}, w.extra, program)
		names, commands := []string{"native `-O0`", "Lutra"}, [][]string{{native}, append([]string{w.lutra}, arguments...)}
		if *baseline != "" {
			names, commands = append(names, "baseline"), append(commands, append([]string{*baseline}, arguments...))
		}
		times := make([]sample, len(commands))
		for range max(*runs, 1) {
			var want string
			for i, command := range commands { // in turn, so that a change in the machine's load falls on all
				got, u, err := runOn(ctx, command, *stdin)
				if err != nil {
					return fmt.Errorf("%s: %w", names[i], err)
				}
				if i == 0 {
					want = got
				} else if got != want {
					return fmt.Errorf("%s does not print and exit as the native run does", names[i])
				}
				times[i] = append(times[i], u.cpu.Seconds())
			}
		}
		header(out, "Run", "CPU s", "Times native")
		for i, name := range names {
			row(out, name, fmt.Sprintf("%.3f", times[i].median()), fmt.Sprintf("%.1f", times[i].median()/times[0].median()))
		}
		return nil
	}
}

// runOn returns what a command prints on an input, followed by its exit status.
func runOn(ctx context.Context, command []string, stdin string) (string, usage, error) {
	input, err := os.ReadFile(stdin)
	if err != nil {
		return "", usage{}, err
	}
	var printed strings.Builder
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout = bytes.NewReader(input), &printed
	u, err := measure(ctx, cmd, speedLimit, nil)
	return fmt.Sprint(printed.String(), cmd.ProcessState.ExitCode()), u, err
}
