package triage

import (
	"fmt"

	"github.com/lutra/lutra"
)

// Warning is what an analyser says of one place.
type Warning struct {
	Tool    string `json:"tool,omitempty"`
	Rule    string `json:"rule,omitempty"`
	Message string `json:"message"`
	// File is as the report gives it, and may lie in another checkout. Line counts
	// from 1, and is 0 if the report gives none.
	File string `json:"file"`
	Line int    `json:"line"`
	// Kind is the fault that the warning foretells. It is empty if Lutra has no check
	// for that; [Read] infers it, and a caller may know better.
	Kind lutra.FaultKind `json:"kind,omitempty"`
	// Trace is the way there, as the analyser imagines it.
	Trace []Step `json:"-"`
}

// Step is a place on a warning's trace.
type Step struct {
	File    string
	Line    int
	Message string
}

// Place returns "file:line".
func (w Warning) Place() string { return fmt.Sprintf("%s:%d", w.File, w.Line) }
