package output_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lutra/lutra/internal/output"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want || err != nil {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestWriteReplacesInOneStep(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old"), 0o600))
	reader, err := os.Open("a")
	must(t, err, output.Write("a", []byte("new")))
	seen, err := io.ReadAll(reader)
	must(t, err, reader.Close())
	info, err := os.Stat("a")
	must(t, err)
	if all, _ := filepath.Glob("*"); string(seen) != "old" || info.Mode().Perm() != 0o600 || len(all) != 1 {
		t.Errorf("an earlier reader saw %q, the mode is %v, and the folder has %v", seen, info.Mode(), all)
	}
	if output.Save("a", func(w io.Writer) error { return io.ErrShortWrite }) == nil {
		t.Error("the error was lost")
	}
	holds(t, "a", "new")
}

func TestWriteFollowsLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("d", 0o777), os.Symlink("../absent", "d/link"), os.Symlink("d/link", "first"), os.Symlink("loop", "loop"))
	must(t, output.Check([]string{"first"}, nil))
	for _, text := range []string{"one", "two"} {
		must(t, output.Write("first", []byte(text)))
		holds(t, "absent", text)
	}
	if output.Check([]string{"loop"}, nil) == nil || output.Write("loop", nil) == nil {
		t.Error("a cycle of links passed")
	}
}

func TestWriteToAPipe(t *testing.T) {
	reader, writer, err := os.Pipe()
	must(t, err)
	path := fmt.Sprint("/dev/fd/", writer.Fd())
	if _, err := os.Stat(path); err != nil {
		t.Skip(err)
	}
	must(t, output.Check([]string{path}, nil), output.Write(path, []byte("text")), writer.Close())
	if got, err := io.ReadAll(reader); string(got) != "text" || err != nil {
		t.Errorf("got %q and %v", got, err)
	}
	must(t, reader.Close())
}

func TestCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("in", []byte("mine"), 0o666), os.Symlink("in", "soft"), os.Link("in", "hard"), os.Symlink("new", "dangling"))
	for paths, want := range map[string]string{
		"soft": "an input", "hard": "an input", "./in": "an input", "new ./new": "two outputs", "new dangling": "two outputs",
		".": "is a directory", "absent/new": "no such file", "new.h": "like a C source",
	} {
		if err := output.Check(strings.Fields(paths), []string{"", "in"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", paths, err, want)
		}
	}
	must(t, output.Check([]string{os.DevNull, os.DevNull, "", ""}, []string{os.DevNull}))
	holds(t, "in", "mine")
	if _, err := os.Stat("new"); err == nil {
		t.Error("the check left a file")
	}
}
