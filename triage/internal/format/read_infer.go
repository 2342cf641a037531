package format

import (
	"encoding/json"
	"strings"

	"github.com/lutra/lutra/triage/internal/pattern"
)

// inferIssue is an item of Infer's report.json. A column that is not known is -1.
type inferIssue struct {
	BugType      string `json:"bug_type"`
	Qualifier    string
	File         string
	Line, Column whole
	Trace        []struct {
		Filename, Description string
		Line                  whole `json:"line_number"`
	} `json:"bug_trace"`
}

func (r *reader) readInfer(raw json.RawMessage) error {
	var issue inferIssue
	if err := json.Unmarshal(raw, &issue); err != nil {
		return Misshapen("an issue of Infer's", err)
	}
	r.recognised = true
	d := Diagnostic{Tool: "Infer", Rule: issue.BugType, Place: Place{issue.File, int(issue.Line), max(0, int(issue.Column)), issue.Qualifier}}
	for _, step := range issue.Trace {
		d.Trace = append(d.Trace, Place{File: step.Filename, Line: int(step.Line), Message: step.Description})
	}
	r.Diagnostics = append(r.Diagnostics, d)
	return nil
}

// In Infer's report.txt, a warning's line has only the type of the issue: its ID, its title, or
// both. The message is on the next line, which is indented.
var inferHeading = pattern.New(`^(?:([A-Z][A-Z0-9_]+)|([A-Z][a-z]+(?: [A-Z]\w*)+)(?:\(([A-Z0-9_]+)\))?)$`)

// withInferMessage completes d by the line after it, if they have that form.
func (d Diagnostic) withInferMessage(next string) Diagnostic {
	m := inferHeading().FindStringSubmatch(d.Message)
	if m == nil || d.Rule != "" || !strings.HasPrefix(next, "  ") || quotedLine.Matches(next) {
		return d
	}
	if d.Rule = m[1] + m[3]; d.Rule == "" {
		d.Rule = strings.ToUpper(strings.ReplaceAll(m[2], " ", "_"))
	}
	d.Tool, d.Message = "Infer", strings.TrimSpace(next)
	return d
}
