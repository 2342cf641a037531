package triage

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/triage/internal/format"
)

// ParseFindings reads the JSON form of findings. A result that has no outcome gets that
// of its verdict.
func ParseFindings(data []byte) (*Findings, error) {
	text, err := source.Decode(data)
	if err != nil {
		return nil, err
	}
	var f Findings
	if err := json.Unmarshal(text, &f); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("line %d: %w", source.LineAt(text, int(syntax.Offset)), err)
		}
		return nil, format.Misshapen("the file of verdicts", err)
	}
	if f.Version != findingsVersion || f.Program == "" {
		return nil, fmt.Errorf("these are not triage's verdicts, version %d, as Document.WriteJSON writes them", findingsVersion)
	}
	for i := range f.Results {
		r := &f.Results[i]
		r.Outcome = r.outcome()
		switch {
		case r.Index < 0 || r.Index >= f.Total:
			return nil, fmt.Errorf("result %d is for warning %d of %d", i+1, r.Index+1, f.Total)
		case r.Verdict != lutra.Reachable && r.Verdict != lutra.Unreachable && r.Verdict != lutra.Unknown:
			return nil, fmt.Errorf("result %d has the verdict %q", i+1, r.Verdict)
		case r.Outcome.Verdict() != r.Verdict:
			return nil, fmt.Errorf("result %d has the verdict %q, but the outcome %q", i+1, r.Verdict, r.Outcome)
		case (r.Outcome == Confirmed || r.Outcome == Conditional) && (r.Witness == nil || r.Fault == nil):
			return nil, fmt.Errorf("result %d is %s, but lacks its fault or its witness", i+1, r.Outcome)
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
	merged := &Findings{Version: findingsVersion, Total: parts[0].Total, Program: parts[0].Program, Revision: parts[0].Revision}
	byIndex := map[int]Finding{}
	for i, part := range parts {
		if part.Revision != merged.Revision {
			return nil, fmt.Errorf("parts 1 and %d were judged by different releases of Lutra; judge the older one again", i+1)
		}
		if part.Program != merged.Program || part.Total != merged.Total {
			return nil, fmt.Errorf("parts 1 and %d differ in their program, their settings or their report", i+1)
		}
		merged.Stats.Add(part.Stats)
		merged.Warnings = append(merged.Warnings, part.Warnings...)
		for _, r := range part.Results {
			r.Outcome = r.outcome()
			switch old, known := byIndex[r.Index]; {
			case known && old.Warning.label() != r.Warning.label():
				return nil, fmt.Errorf("part %d is about another report: its warning %d is at %s, not %s", i+1, r.Index+1, r.Target, old.Target)
			case !known || old.Outcome == Undecided || !old.Outcome.isFinal() && r.Outcome.isFinal():
				byIndex[r.Index] = r
			case r.Outcome.isFinal() && r.Outcome != old.Outcome:
				return nil, fmt.Errorf("%s is %s in part %d, but %s in an earlier one", r.Target, r.Outcome, i+1, old.Outcome)
			}
		}
	}
	if merged.Revision < revision {
		merged.Warnings = append(merged.Warnings, olderRelease+"; judge the report again to be sure of them")
	}
	merged.Results = slices.AppendSeq([]Finding{}, maps.Values(byIndex))
	slices.SortFunc(merged.Results, func(a, b Finding) int { return cmp.Compare(a.Index, b.Index) })
	slices.Sort(merged.Warnings)
	merged.Warnings = slices.Compact(merged.Warnings)
	missing := merged.Total - len(merged.Results)
	if missing > 0 {
		merged.Warnings = append(merged.Warnings, fmt.Sprintf("%d of %d warnings are in no part; a shard is missing", missing, merged.Total))
	}
	merged.Complete = missing == 0 && merged.allFinal()
	return merged, nil
}

const olderRelease = "the stored verdicts are from an older release of Lutra, which gave some wrong ones"
