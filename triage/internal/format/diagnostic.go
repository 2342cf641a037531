// Package format reads the reports of static analysers, and writes SARIF. It knows where
// each format keeps the parts of a warning, and nothing of what a warning means.
package format

import (
	"maps"
	"slices"
	"strconv"

	"github.com/lutra/lutra/triage/internal/pattern"
)

// Place is a position that a report names, with what it says there. Lines and columns
// count from 1, and are 0 if the report gives none.
type Place struct {
	File         string
	Line, Column int
	Message      string
}

// Diagnostic is one warning.
type Diagnostic struct {
	Place
	Tool, Rule string
	// Severity is the report's own word, such as "style".
	Severity string
	// Weaknesses are numbers in the Common Weakness Enumeration.
	Weaknesses []int
	// Others are further places of the defect itself, and Trace is the way to it.
	Others, Trace []Place
}

// Report is what a text holds.
type Report struct {
	Diagnostics []Diagnostic
	// Problems are the parts that could not be read, each with its line and cause.
	Problems []string
	Original Original
}

var weakness = pattern.New(`(?i)\bcwe[-/ :]?(\d{1,5})\b`)

// weaknessesIn returns the numbers that texts name as in "CWE-476".
func weaknessesIn(texts ...string) (numbers []int) {
	for _, text := range texts {
		for _, match := range weakness().FindAllStringSubmatch(text, -1) {
			if number, _ := strconv.Atoi(match[1]); number > 0 {
				numbers = append(numbers, number)
			}
		}
	}
	return numbers
}

// numberedSteps is a trace that is drawn on the source, and so comes in the order of the lines.
type numberedSteps map[int]Place

func (s *numberedSteps) add(number string, step Place) {
	if *s == nil {
		*s = numberedSteps{}
	}
	n, _ := strconv.Atoi(number) // the patterns match only digits
	(*s)[n] = step
}

func (s numberedSteps) inOrder() (steps []Place) {
	for _, n := range slices.Sorted(maps.Keys(s)) {
		steps = append(steps, s[n])
	}
	return steps
}
