package cfront_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra/cfront"
)

func TestReadCompileCommands(t *testing.T) {
	dir := writeFiles(t, "build/flags", "-DFROM_FILE", "compile_commands.json", "\uFEFF"+`[
		{"directory": "build", "file": "../a.c", "command": "ccache gcc -O2 -isystem sys -I inc -I../x -UB -DA='\"two words\"' -D B -UC -o -DNO -c ../a.c @flags"},
		{"directory": "/abs", "file": "b.c", "arguments": ["cc", "-std=c99", "-include", "config.h", "-Wp,-DD=1", "-MF", "-Ino", "-Wall"]},
		{"directory": ".", "file": "a.c", "arguments": ["cc", "-DSECOND"]},
		{"directory": ".", "file": "c.cpp", "arguments": ["c++"]},
		{"directory": ".", "file": "d.c", "arguments": ["cc", "-x", "c++"]}]`)
	got, err := cfront.ReadCompileCommands(filepath.Join(dir, "compile_commands.json"), "")
	want := []cfront.Unit{
		{Path: "../a.c", Dir: filepath.Join(dir, "build"), IncludeDirs: []string{"inc", "../x", "sys"},
			Defines: []string{`A="two words"`, "B", "FROM_FILE"}, Undefines: []string{"C"}, Compiler: "gcc", Flags: []string{"-O2", "-isystem", "sys"}},
		{Path: "b.c", Dir: "/abs", Defines: []string{"D=1"}, Includes: []string{"config.h"}, Compiler: "cc", Flags: []string{"-std=c99"}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestChooseProgram(t *testing.T) {
	files := []string{
		"src/one.c", "int shared(void); int usage(void) { return 1; } int main(void) { return shared() - 1; }",
		"src/two.c", "int shared(void); int usage(void) { return 2; } int main(void) { return shared() - 2; }",
		"lib/shared.c", "int usage(void); int shared(void) { return usage(); }\n#ifdef TEST\nint main(void) {}\n#endif",
		"lib/clash.c", "int usage(void) { return 3; }",
		"lib/broken.c", "#include <absent.h>",
	}
	var entries []string
	for i := 0; i < len(files); i += 2 {
		entries = append(entries, `{"directory": ".", "arguments": [], "file": "`+files[i]+`"}`)
	}
	path := filepath.Join(writeFiles(t, append(files, "db.json", "["+strings.Join(entries, ",")+"]")...), "db.json")
	for _, program := range []string{"one", "src/two.c"} {
		units, err := cfront.ReadCompileCommands(path, program)
		if err != nil {
			t.Fatal(err)
		}
		config := cfront.Config{Units: units}
		succeeds(t, config)
		if p := load(t, config); len(p.Files) != 2 || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "absent.h") {
			t.Errorf("%s has the files %v and the warnings %q", program, p.Files, p.Warnings)
		}
	}
	if _, err := cfront.ReadCompileCommands(path, "ne"); err == nil || !strings.Contains(err.Error(), "src/one.c, ") {
		t.Errorf("an unknown program gives %v", err)
	}
	units, _ := cfront.ReadCompileCommands(path, "")
	refused(t, cfront.Config{Units: units[:3]}, "main is defined twice")
}

func TestBadCompileCommands(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "db.json:1: not a compilation database",
		"[\n{,}]":                              "db.json:2: not a compilation database",
		`{"file": "a.c"}`:                      "it must be a list of objects",
		`[{"file": 3}]`:                        `"file" cannot hold a JSON number`,
		`[]`:                                   "it lists no C files",
		`[{"command": "cc"}]`:                  `entry 1: it has no "file"`,
		`[{"file": "a.c"}]`:                    `neither "arguments" nor "command"`,
		`[{"file": "a.c", "command": "cc '"}]`: "cannot be split",
	} {
		_, err := cfront.ReadCompileCommands(filepath.Join(writeFiles(t, "db.json", text), "db.json"), "")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func FuzzReadCompileCommands(f *testing.F) {
	f.Add([]byte(`[{"directory": "d", "file": "a.c", "command": "cc -I x -DA='1' -x c -std=c99"}, {"file": "b.i", "arguments": ["-U"]}]`))
	path := filepath.Join(f.TempDir(), "db.json")
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := os.WriteFile(path, text, 0o666); err != nil {
			t.Fatal(err)
		}
		units, err := cfront.ReadCompileCommands(path, "")
		if _, placed := errors.AsType[*cfront.Error](err); placed == (len(units) > 0) {
			t.Errorf("got %d units and the error %v", len(units), err)
		}
	})
}
