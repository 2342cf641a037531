package source_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/source"
)

func TestDecode(t *testing.T) {
	for raw, want := range map[string]string{
		"":                                 "",
		"a\nb":                             "a\nb",
		"\xef\xbb\xbfa\r\nb\r\r\nc\rd":     "a\nb\nc\nd",
		"caf\xe9\n":                        "caf\xe9\n",
		"a\r\n\x1a":                        "a\n",
		"a\x00\x00":                        "a\n",
		"\xff\xfe\xe9\x00\r\x00\n\x00":     "é\n",
		"\xfe\xff\x00\xe9\xd8\x3d\xde\x00": "é😀",
	} {
		if got, err := source.Decode([]byte(raw)); string(got) != want || err != nil {
			t.Errorf("%q: got %q and %v, want %q", raw, got, err, want)
		}
	}
	for raw, line := range map[string]int{"i\x00n\x00t\x00": 1, "\x00i\x00n": 1, "a\nb\x00c": 2} {
		if got, err := source.Decode([]byte(raw)); !errors.Is(err, source.ErrNUL) || source.LineAt(got, len(got)) != line {
			t.Errorf("%q: got %q and %v, want a NUL on line %d", raw, got, err, line)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00"))
	f.Add([]byte("a\r\n\x1a"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		before := bytes.Clone(raw)
		if text, _ := source.Decode(raw); bytes.ContainsAny(text, "\r\x00") || !bytes.Equal(raw, before) {
			t.Errorf("%q gave %q, and became %q", before, text, raw)
		}
	})
}

func TestParentOfASymbolicLink(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	if err := errors.Join(os.MkdirAll("real/build", 0o777), os.Symlink("real/build", "link")); err != nil {
		t.Skip(err)
	}
	for path, want := range map[string]string{
		"link/../a.c": "real/a.c", "link/a.c": "link/a.c", "real/build/../a.c": "real/a.c", "./absent/../../a.c": "../a.c",
		dir + "/link/../a.c": dir + "/real/a.c", "/../a.c": "/a.c",
	} {
		if got := source.Clean(path); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
	t.Chdir(filepath.Join(dir, "link"))
	if got, want := source.Abs("../a.c"), dir+"/real/a.c"; got != want {
		t.Errorf("from inside the link: got %s, want %s", got, want)
	}
}

func TestStatementsAndLines(t *testing.T) {
	f := &icfg.Function{Nodes: []*icfg.Node{{}}}
	p := &icfg.Program{Files: []icfg.File{{Name: "src/a.c", Text: "one\ntwo\n"}}}
	for i, lines := range [][3]int32{{2, 2, 4}, {4, 2, 4}, {4, 4, 4}, {10, 10, 1 << 30}} {
		p.Nodes = append(p.Nodes, &icfg.Node{ID: int32(i), Func: f, Pos: icfg.Pos{File: "src/a.c", Line: lines[0]}, FirstLine: lines[1], LastLine: lines[2]})
	}
	file, err := source.NewIndex(p).Find("a.c")
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[int][2]int{1: {0, 0}, 2: {2, 1}, 3: {2, 0}, 4: {3, 2}, 5: {0, 0}, 1 << 20: {1, 0}} {
		if got := [2]int{len(file.StatementAt(line)), len(file.CodeAt(line))}; got != want {
			t.Errorf("line %d has %d nodes of its statements and of its own, want %d", line, got, want)
		}
	}
	texts := source.NewTexts(p.Files)
	for line, want := range map[int]string{-1: "", 0: "", 1: "one", 2: "two", 4: ""} {
		if got, ok := texts.Line("src/a.c", line); got != want || ok != (want != "") {
			t.Errorf("line %d is %q, want %q", line, got, want)
		}
	}
}
