package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/shlex"
	"golang.org/x/tools/txtar"
)

// asCommand, in the environment, makes the test binary the command.
const asCommand = "LUTRA_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

func subprocess(t *testing.T, dir string, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), asCommand+"=1")
	return cmd
}

func requireTool(t *testing.T, name string) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs " + name)
	}
	if _, err := exec.LookPath(name); err != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

func writeFiles(t *testing.T, files ...txtar.File) (dir string) {
	t.Helper()
	dir = t.TempDir()
	fsys, err := txtar.FS(&txtar.Archive{Files: files})
	if err == nil {
		err = os.CopyFS(dir, fsys)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// TestTranscripts runs each archive of testdata among its files. Its comment has commands
// after "$ ", each with its output, then its errors after "! ", then its exit status in
// brackets unless that is 0. "..." stands for any text, and alone on a line for any lines
// of output; "! ..." for any of errors.
// Lines that start with "# " are comments, but "# needs TOOL" skips.
func TestTranscripts(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txt")
	if len(names) == 0 {
		t.Fatal("no transcripts")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range regexp.MustCompile(`(?m)^# needs (\S+)$`).FindAllSubmatch(archive.Comment, -1) {
				requireTool(t, string(m[1]))
			}
			dir := writeFiles(t, archive.Files...)
			text := regexp.MustCompile(`(?m)^# .*\n`).ReplaceAllString(string(archive.Comment), "")
			for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
				line, want, _ := strings.Cut(step, "\n")
				if got := perform(t, dir, line); !matches(want, got) {
					t.Errorf("$ %s\n--- got:\n%s--- want:\n%s", line, got, want)
				}
			}
		})
	}
}

func matches(want, got string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(strings.TrimRight(want, "\n") + "\n") {
		switch line {
		case "...\n":
			// Errors and the status must be asked for.
			pattern.WriteString(`(?:(?:[^!\[\n].*|\[\D.*|\[)?\n)*`)
		case "! ...\n":
			pattern.WriteString(`(?:! .*\n)*`)
		default:
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, `.*`))
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(strings.TrimRight(got, "\n") + "\n")
}

// perform runs "lutra ARG... [< FILE]", "cat FILE", "ls FOLDER" or another program.
func perform(t *testing.T, dir, line string) string {
	t.Helper()
	words, err := shlex.Split(line)
	if err != nil {
		t.Fatal(err)
	}
	var stdin []byte
	if last := len(words) - 1; last > 1 && words[last-1] == "<" {
		stdin, words = readFile(t, dir, words[last]), words[:last-1]
	}
	cmd := subprocess(t, dir, words[1:]...)
	switch words[0] {
	case "lutra":
	case "cat":
		return string(readFile(t, dir, words[1]))
	case "ls":
		return list(t, filepath.Join(dir, words[1]))
	default:
		cmd = exec.CommandContext(t.Context(), words[0], words[1:]...)
		cmd.Dir = dir
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(stderr.String()) {
		stdout.WriteString("! " + line)
	}
	if status := cmd.ProcessState.ExitCode(); status != 0 {
		fmt.Fprintf(&stdout, "[%d]\n", status)
	}
	return stdout.String()
}

func readFile(t *testing.T, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func list(t *testing.T, dir string) (names string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names += path + "\n"
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestWildcardsHideNeitherErrorsNorTheStatus(t *testing.T) {
	for got, want := range map[string]bool{"a b\n": true, "a b\nc\n\nd\n": true, "a b\n! c\n": false, "a b\n[1]\n": false, "b\n": false} {
		if matches("a...\n...\n", got) != want {
			t.Errorf("%q: want %t", got, want)
		}
	}
}
