// Package page writes a run's results as one HTML page that needs no other
// file.
//
// The page is a fixed shell, and the results are a JSON value inside it. The
// script makes text nodes of that value and never parses it as markup, so text
// from sources and reports stays text.
package page

import (
	_ "embed"
	"html/template"
	"io"
	"time"

	"github.com/lutra/lutra/icfg"
)

var (
	//go:embed page.html
	shell string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// MostTime is the most that a page may take for its paths and its colours.
const MostTime = 10 * time.Second

// Page is all that a page shows.
type Page struct {
	Title    string    `json:"title"`
	Summary  []string  `json:"summary"` // sentences on the run as a whole
	Hotspots []Hotspot `json:"-"`
	Rows     []Row     `json:"rows"`
	Progress []Sample  `json:"progress"`
	// IsSuite says that the rows are tests, and not verdicts.
	IsSuite bool `json:"-"`
	// Goal names what Sample.Found counts, such as "faults".
	Goal     string         `json:"goal"`
	Coverage []FileCoverage `json:"coverage"`
	// Files are the sources. Only those that the rest refers to are included.
	Files []icfg.File `json:"-"`
	// Deadline, unless it is zero, is when to stop colouring them. The rest is then plain.
	Deadline time.Time `json:"-"`
}

// Hotspot is a line on which the search spent much.
type Hotspot struct{ Place, Cost, Advice string }

// Tone is the colour of a verdict.
type Tone string

// The tones.
const (
	Bad     Tone = "bad"
	Good    Tone = "good"
	Neutral Tone = "neutral"
	Unsure  Tone = "unsure"
)

// Row is a verdict, or a test.
type Row struct {
	Target  string   `json:"target"`
	Verdict string   `json:"verdict"`
	Tone    Tone     `json:"tone"`
	Kind    string   `json:"kind"` // of fault, or the reason for an unknown
	Notes   []string `json:"notes"`
	File    string   `json:"file"`
	Line    int      `json:"line"`
	Inputs  []Value  `json:"inputs"`
	Path    *Path    `json:"path"` // nil without a witness
	// Group, unless it is zero, is shared by the rows that are about one defect.
	Group int `json:"group,omitempty"`
}

// Value is an input, as text.
type Value struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Sample is the state of a run at one time.
type Sample struct {
	Seconds float64 `json:"seconds"`
	Paths   int64   `json:"paths"` // negative if it is not known
	Found   int     `json:"found"`
}

// FileCoverage is the coverage of the lines of a file that hold code.
type FileCoverage struct {
	File  string         `json:"file"`
	Lines []LineCoverage `json:"lines"`
}

// LineCoverage is the coverage of a line and of the branches on it.
type LineCoverage struct {
	Line     int  `json:"line"`
	Tests    int  `json:"tests"` // how many run it
	Dead     bool `json:"dead"`  // proved never to run
	Branches int  `json:"branches"`
	Taken    int  `json:"taken"`
}

// Write writes the page.
func (p *Page) Write(w io.Writer) error {
	sources, err := p.sources()
	if err != nil {
		return err
	}
	t, err := template.New("page").Parse(shell)
	if err != nil {
		return err
	}
	return t.Execute(w, struct {
		Page    *Page
		Sources []source
		Style   template.CSS
		Script  template.JS
	}{p, sources, template.CSS(style), template.JS(script)})
}

// source is a highlighted file.
type source struct {
	Name  string   `json:"name"`
	Lines [][]span `json:"lines"`
}

func (p *Page) sources() ([]source, error) {
	wanted := map[string]bool{}
	for _, file := range p.Coverage {
		wanted[file.File] = true
	}
	for _, row := range p.Rows {
		wanted[row.File] = true
		if row.Path != nil {
			for _, frame := range row.Path.Frames {
				wanted[frame.File] = true
			}
		}
	}
	lexer, err := newLexer()
	if err != nil {
		return nil, err
	}
	sources := []source{}
	for _, file := range p.Files {
		if !wanted[file.Name] {
			continue
		}
		lines, err := highlight(lexer, file.Text, p.Deadline)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source{file.Name, lines})
	}
	return sources, nil
}
