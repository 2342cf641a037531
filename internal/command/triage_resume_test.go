package command

import (
	"io"
	"os"
	"strings"
	"testing"
)

func TestResumeFileIsLocked(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{"a.c": "int f(int n) { return 1 / (n | 1); }", "r.txt": "a.c:1: warning: Division by zero", "kept.json": ""}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("kept.json", "link.json"); err != nil {
		t.Fatal(err)
	}
	triage := func(resume string) (status int, stderr string, kept []byte) {
		var errs strings.Builder
		status = Lutra.Execute(t.Context(), []string{"triage", "-r", "r.txt", "a.c", "--resume", resume}, nil, io.Discard, &errs)
		kept, err := os.ReadFile("kept.json")
		if err != nil {
			t.Fatal(err)
		}
		return status, errs.String(), kept
	}
	release, err := resumeFile("kept.json").lock()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"kept.json", "link.json"} {
		status, stderr, kept := triage(name)
		if status != 2 || !strings.Contains(stderr, name+" is in use") || len(kept) > 0 {
			t.Errorf("%s: got status %d and %q", name, status, stderr)
		}
	}
	release()
	if status, stderr, kept := triage("link.json"); status != 0 || len(kept) == 0 {
		t.Errorf("once it is free: got status %d and %q", status, stderr)
	}
	if left, _ := os.ReadDir("."); len(left) != len(files)+1 {
		t.Errorf("the folder has %v", left)
	}
}
