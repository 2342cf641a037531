package source

import (
	"strings"
	"sync"

	"github.com/lutra/lutra/icfg"
)

// Texts gives the lines of a program's files. It splits each file once, on first use, and
// is safe for concurrent use.
type Texts struct {
	lines map[string]func() []string
}

// NewTexts returns the texts of files.
func NewTexts(files []icfg.File) *Texts {
	t := &Texts{lines: make(map[string]func() []string, len(files))}
	for _, f := range files {
		if f.Text != "" {
			t.lines[f.Name] = sync.OnceValue(func() []string { return strings.Split(f.Text, "\n") })
		}
	}
	return t
}

// Lines returns those of the lines from first to last that a file has. The caller must
// not change them.
func (t *Texts) Lines(file string, first, last int) []string {
	split := t.lines[file]
	if split == nil {
		return nil
	}
	all := split()
	last = max(0, min(last, len(all)))
	return all[max(0, min(first-1, last)):last]
}

// Line returns one line of a file, if it has that line.
func (t *Texts) Line(file string, line int) (string, bool) {
	if lines := t.Lines(file, line, line); len(lines) == 1 {
		return lines[0], true
	}
	return "", false
}
