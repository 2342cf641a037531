package libc_test

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

// require skips the test if a tool is not installed.
func require(t *testing.T, tool string) {
	t.Helper()
	_, err := exec.LookPath(tool)
	skipFor(t, err)
}

func require32Bits(t *testing.T) {
	t.Helper()
	_, err := os.Stat("/usr/lib32/libc.so")
	skipFor(t, err)
}

func skipFor(t *testing.T, missing error) {
	t.Helper()
	if missing != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") == "1" {
		t.Fatal(missing)
	}
	if missing != nil {
		t.Skip(missing)
	}
}

// output runs a tool in dir, and returns what it prints.
func output(t *testing.T, dir, tool string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), tool, args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, &stderr)
	}
	return string(out)
}
