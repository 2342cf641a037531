package triage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// WriteSARIF writes the verdicts as a SARIF 2.1.0 log. report is what was judged, or
// nil. If that was SARIF, its runs and results are kept.
//
// A confirmed result has the kind "fail", a refuted one "pass" and a suppression, and
// an undecided one "open". Its property "lutra" holds the [lutra.Result].
func (f *Findings) WriteSARIF(to io.Writer, report *Report) error {
	if report == nil {
		report = &Report{}
	}
	runs := slices.Clone(report.runs)
	results := make([][]json.RawMessage, len(runs))
	for i, run := range runs {
		runs[i] = maps.Clone(run)
		_ = json.Unmarshal(run["results"], &results[i]) // if that fails, no warning came from there
	}
	byTool := map[string]int{}
	for _, finding := range f.Results {
		w := finding.Warning
		if at, ok := report.origins[finding.Index]; ok && report.Warnings[finding.Index].key() == w.key() {
			results[at.run][at.result] = annotate(results[at.run][at.result], finding)
			continue
		}
		tool := cmp.Or(w.Tool, "analyser")
		if _, known := byTool[tool]; !known {
			byTool[tool] = len(runs)
			runs, results = append(runs, newSARIFRun(tool)), append(results, nil)
		}
		if finding.Index < len(report.Warnings) && report.Warnings[finding.Index].key() == w.key() {
			w = report.Warnings[finding.Index] // stored verdicts have no trace
		}
		results[byTool[tool]] = append(results[byTool[tool]], annotate(encode(newResult(w)), finding))
	}
	for i, run := range runs {
		if results[i] != nil {
			run["results"] = encode(results[i])
		}
	}
	return writeLog(to, runs)
}

// WriteSARIF writes what [lutra.Reach] or [lutra.Check] found as a SARIF 2.1.0 log,
// with the kinds and the property of [Findings.WriteSARIF].
func WriteSARIF(to io.Writer, report *lutra.Report) error {
	results := []object{}
	for _, r := range report.Results {
		w := Warning{Rule: "target", Message: strings.TrimSuffix(fmt.Sprintf("%s is %s: %s", r.Target, r.Verdict, r.Detail), ": ")}
		for _, place := range slices.Backward(r.Stack) {
			w.File, w.Line = place.File, place.Line
			w.Trace = append(w.Trace, Step{place.File, place.Line, "in " + place.Function})
		}
		if colon := strings.LastIndexByte(r.Target, ':'); r.Fault != nil {
			w.Rule, w.Message, w.File, w.Line = string(r.Fault.Kind), cmp.Or(r.Fault.Detail, string(r.Fault.Kind)), r.Fault.File, r.Fault.Line
		} else if line, err := strconv.Atoi(r.Target[colon+1:]); err == nil && colon > 0 && w.File == "" {
			w.File, w.Line = r.Target[:colon], line
		}
		result := newResult(w)
		if setVerdict(result, r); r.Verdict == lutra.Reachable && r.Fault == nil {
			result["level"] = encode("note")
		}
		results = append(results, result)
	}
	run := newSARIFRun("Lutra")
	run["results"] = encode(results)
	run["properties"] = encode(object{"complete": encode(report.Complete)})
	return writeLog(to, []object{run})
}

func writeLog(to io.Writer, runs []object) error {
	if len(runs) == 0 {
		runs = []object{newSARIFRun("Lutra")}
	}
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object{
		"$schema": encode("https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"),
		"version": encode("2.1.0"),
		"runs":    encode(runs),
	})
}

// encode is for values that always have a JSON form.
func encode[T any](value T) json.RawMessage {
	raw, _ := json.Marshal(value)
	return raw
}

func newSARIFRun(tool string) object {
	return object{"tool": encode(object{"driver": encode(object{"name": encode(tool)})}), "results": encode([]object{})}
}

func newMessage(text string) json.RawMessage { return encode(object{"text": encode(text)}) }

func newResult(w Warning) object {
	result := object{"message": newMessage(w.Message)}
	if w.Rule != "" {
		result["ruleId"] = encode(w.Rule)
	}
	if w.File != "" {
		result["locations"] = encode([]object{newLocation(Step{File: w.File, Line: w.Line})})
	}
	var steps []object
	for _, step := range w.Trace {
		if step.File != "" {
			steps = append(steps, object{"location": encode(newLocation(step))})
		}
	}
	if len(steps) > 0 {
		result["codeFlows"] = encode([]object{{"threadFlows": encode([]object{{"locations": encode(steps)}})}})
	}
	return result
}

func newLocation(at Step) object {
	uri := url.URL{Path: strings.ReplaceAll(at.File, `\`, "/")}
	if len(uri.Path) > 2 && uri.Path[1:3] == ":/" {
		uri.Path = "/" + uri.Path
	}
	if strings.HasPrefix(uri.Path, "/") {
		uri.Scheme = "file"
	}
	physical := object{"artifactLocation": encode(object{"uri": encode(uri.String())})}
	if at.Line > 0 {
		physical["region"] = encode(object{"startLine": encode(at.Line)})
	}
	location := object{"physicalLocation": encode(physical)}
	if at.Message != "" {
		location["message"] = newMessage(at.Message)
	}
	return location
}

// refutedBy starts the justification of a suppression that is Lutra's.
const refutedBy = "Refuted by Lutra: "

// annotate adds a verdict to a result, in place of any earlier one.
func annotate(raw json.RawMessage, f Finding) json.RawMessage {
	var result object
	var suppressions []object
	_ = json.Unmarshal(raw, &result) // it was read or written as an object
	_ = json.Unmarshal(result["suppressions"], &suppressions)
	setVerdict(result, f.Result)
	suppressions = slices.DeleteFunc(suppressions, func(s object) bool { return strings.HasPrefix(string(s["justification"]), `"`+refutedBy) })
	if f.Verdict == lutra.Unreachable {
		suppressions = append(suppressions, object{"kind": encode("external"), "status": encode("accepted"), "justification": encode(refutedBy + f.Detail)})
	}
	// SARIF wants the list in every result of a run, or in none.
	result["suppressions"] = encode(append([]object{}, suppressions...))
	return dropEmptyRegions(encode(result))
}

func setVerdict(result object, r lutra.Result) {
	var properties object
	if json.Unmarshal(result["properties"], &properties) != nil || properties == nil {
		properties = object{}
	}
	if properties["lutra"] == nil {
		for from, to := range map[string]string{"kind": "originalKind", "level": "originalLevel"} {
			if result[from] != nil {
				properties[to] = result[from]
			}
		}
	}
	properties["lutra"] = encode(r)
	// Only a result that fails may have a level.
	kind, level := "open", "none"
	switch r.Verdict {
	case symbolic.Reachable:
		kind, level = "fail", "error"
	case symbolic.Unreachable:
		kind = "pass"
	}
	result["kind"], result["level"], result["properties"] = encode(kind), encode(level), encode(properties)
}

// dropEmptyRegions mends what clang writes and the schema forbids. raw is compact, and
// a quote within a string is escaped, so these patterns match members alone.
func dropEmptyRegions(raw json.RawMessage) json.RawMessage {
	return json.RawMessage(strings.NewReplacer(`,"region":{}`, "", `{"region":{},`, "{").Replace(string(raw)))
}
