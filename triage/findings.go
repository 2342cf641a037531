package triage

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// Finding is the verdict on one warning. Its Target is the warning's "file:line". If
// it is refuted, Detail says how; if confirmed, what the witness assumes.
type Finding struct {
	lutra.Result
	Warning Warning `json:"warning"`
	// Index is the warning's among all that were given, from 0.
	Index int `json:"index"`
	// Source is the program's name for the warning's file, and empty if it has none.
	Source string `json:"source,omitempty"`
}

// Word returns "confirmed", "refuted" or "undecided".
func (f Finding) Word() string {
	switch f.Verdict {
	case lutra.Reachable:
		return "confirmed"
	case lutra.Unreachable:
		return "refuted"
	}
	return "undecided"
}

// Findings are the verdicts on a report, or on a shard of one. Their JSON form is a
// stored format.
type Findings struct {
	Version int `json:"version"`
	// Complete says that every warning here is decided.
	Complete bool           `json:"complete"`
	Results  []Finding      `json:"results"` // in order of Index
	Stats    symbolic.Stats `json:"stats"`
	// Total is the number of warnings in all shards together.
	Total int `json:"total"`
	// Program is a digest of the code and of the settings that verdicts depend on.
	Program string `json:"program"`
	// Warnings are about the run, such as a file that is not in the program.
	Warnings []string `json:"warnings,omitempty"`
}

const findingsVersion = 1

// Count returns the number of results that have a verdict.
func (f *Findings) Count(v lutra.Verdict) int {
	count := 0
	for _, r := range f.Results {
		if r.Verdict == v {
			count++
		}
	}
	return count
}

// ParseFindings reads the JSON form of findings.
func ParseFindings(data []byte) (*Findings, error) {
	var f Findings
	if err := json.Unmarshal([]byte(decode(data)), &f); err != nil {
		return nil, misshapen("the file of verdicts", err)
	}
	if f.Version != findingsVersion || f.Program == "" {
		return nil, fmt.Errorf("these are not triage's verdicts, version %d, as --json writes them", findingsVersion)
	}
	for i, r := range f.Results {
		switch {
		case r.Index < 0 || r.Index >= f.Total:
			return nil, fmt.Errorf("result %d is for warning %d of %d", i+1, r.Index+1, f.Total)
		case r.Verdict != lutra.Reachable && r.Verdict != lutra.Unreachable && r.Verdict != lutra.Unknown:
			return nil, fmt.Errorf("result %d has the verdict %q", i+1, r.Verdict)
		case r.Verdict == lutra.Reachable && (r.Witness == nil || r.Fault == nil):
			return nil, fmt.Errorf("result %d is confirmed, but lacks its fault or its witness", i+1)
		}
	}
	return &f, nil
}

// Merge joins the findings of shards, or of several runs, on one report and program.
// If some warning is in none of them, the result is not Complete and says so.
func Merge(parts ...*Findings) (*Findings, error) {
	if len(parts) == 0 {
		return nil, errors.New("there are no verdicts to merge")
	}
	merged := &Findings{Version: findingsVersion, Total: parts[0].Total, Program: parts[0].Program}
	byIndex := map[int]Finding{}
	for i, part := range parts {
		if part.Program != merged.Program || part.Total != merged.Total {
			return nil, fmt.Errorf("parts 1 and %d differ in their program, their settings or their report", i+1)
		}
		merged.Stats.Add(part.Stats)
		merged.Warnings = append(merged.Warnings, part.Warnings...)
		for _, r := range part.Results {
			switch old, known := byIndex[r.Index]; {
			case known && old.Warning.key() != r.Warning.key():
				return nil, fmt.Errorf("part %d is about another report: its warning %d is at %s, not %s", i+1, r.Index+1, r.Target, old.Target)
			case !known || old.Verdict == lutra.Unknown:
				byIndex[r.Index] = r
			case r.Verdict != lutra.Unknown && r.Verdict != old.Verdict:
				return nil, fmt.Errorf("%s is %s in part %d, but %s in an earlier one", r.Target, r.Word(), i+1, old.Word())
			}
		}
	}
	merged.Results = slices.AppendSeq([]Finding{}, maps.Values(byIndex))
	slices.SortFunc(merged.Results, func(a, b Finding) int { return cmp.Compare(a.Index, b.Index) })
	slices.Sort(merged.Warnings)
	merged.Warnings = slices.Compact(merged.Warnings)
	missing := merged.Total - len(merged.Results)
	if missing > 0 {
		merged.Warnings = append(merged.Warnings, fmt.Sprintf("%d of %d warnings are in no part; a shard is missing", missing, merged.Total))
	}
	merged.Complete = missing == 0 && merged.Count(lutra.Unknown) == 0
	return merged, nil
}

// warningKey is what makes two warnings the same.
type warningKey struct {
	file, rule, message string
	line                int
	kind                lutra.FaultKind
}

func (w Warning) key() warningKey { return warningKey{w.File, w.Rule, w.Message, w.Line, w.Kind} }
