// Package crosstest runs Debian's cross compilers, for the tests that record their facts.
// Those tests need the compilers only when they are run with -update.
package crosstest

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Compile runs gcc 12 for a machine on C text, and returns its standard output.
func Compile(t *testing.T, triple, text string, flags ...string) string {
	t.Helper()
	command := []string{triple + "-gcc-12"}
	switch triple {
	case "i686-linux-gnu":
		command = []string{"gcc-12", "-m32"}
	case "riscv32-unknown-elf":
		command = []string{"riscv64-unknown-elf-gcc", "-march=rv32imac", "-mabi=ilp32"}
	case "arm-none-eabi", "riscv64-unknown-elf":
		command = []string{triple + "-gcc"}
	}
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), command[0], slices.Concat(command[1:], flags, []string{"-w", "-x", "c", "-", "-o", "-"})...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(text), &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &complaints)
	}
	return string(output)
}
