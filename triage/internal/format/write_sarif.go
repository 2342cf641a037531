package format

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/internal/sarif"
)

// Original holds the runs of the SARIF logs that were read, as they were written.
type Original struct {
	runs []object
	// results says where in them a diagnostic stands, by its index.
	results map[int]resultPlace
}

type resultPlace struct{ run, result int }

func (o *Original) place(index int, at resultPlace) {
	if o.results == nil {
		o.results = map[int]resultPlace{}
	}
	o.results[index] = at
}

// Append adds the runs of another report, whose first diagnostic gets the index first.
func (o *Original) Append(other Original, first int) {
	for i, at := range other.results {
		o.place(first+i, resultPlace{len(o.runs) + at.run, at.result})
	}
	o.runs = append(o.runs, other.runs...)
}

// Status is the kind and the level of a SARIF result. Only one that fails may have a level.
type Status struct{ kind, level string }

// The statuses.
var (
	Fails         = Status{"fail", "error"}
	Noted         = Status{"fail", "note"}
	Passes        = Status{"pass", "none"}
	Open          = Status{"open", "none"}
	NeedsReview   = Status{"review", "none"}
	Informational = Status{"informational", "none"}
)

// Result is a diagnostic with a verdict.
type Result struct {
	Diagnostic
	// Index is the diagnostic's among those that were read, or NoIndex.
	Index  int
	Status Status
	// Refutation, if Status is Passes, justifies the suppression.
	Refutation string
	// Property becomes the property "lutra".
	Property json.RawMessage
}

// NoIndex is the Index of a result that was not read from the report.
const NoIndex = -1

// WriteJudged writes the original runs with a verdict on each of their results. The other
// results become one run for each tool.
func WriteJudged(to io.Writer, original Original, judged []Result) error {
	runs := slices.Clone(original.runs)
	results := make([][]json.RawMessage, len(runs))
	for i, run := range runs {
		runs[i] = maps.Clone(run)
		_ = json.Unmarshal(run["results"], &results[i]) // if that fails, no warning came from there
	}
	byTool := map[string]int{}
	for _, r := range judged {
		if at, ok := original.results[r.Index]; ok {
			results[at.run][at.result] = annotate(results[at.run][at.result], r)
			continue
		}
		tool := cmp.Or(r.Tool, "analyser")
		if _, known := byTool[tool]; !known {
			byTool[tool] = len(runs)
			runs, results = append(runs, newSARIFRun(tool)), append(results, nil)
		}
		results[byTool[tool]] = append(results[byTool[tool]], annotate(encode(newResult(r.Diagnostic)), r))
	}
	for i, run := range runs {
		if results[i] != nil {
			run["results"] = encode(results[i])
		}
	}
	return writeLog(to, runs)
}

// WriteFound writes the results of a search as one run of Lutra's.
func WriteFound(to io.Writer, found []Result, complete bool) error {
	results := []object{}
	for _, r := range found {
		result := newResult(r.Diagnostic)
		setVerdict(result, r)
		results = append(results, result)
	}
	run := newSARIFRun("Lutra")
	run["results"] = encode(results)
	run["properties"] = encode(object{"complete": encode(complete)})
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

func newMessage(text string) json.RawMessage {
	return encode(object{"text": encode(sarif.Escape(text))})
}

func newResult(w Diagnostic) object {
	result := object{"message": newMessage(w.Message)}
	if w.Rule != "" {
		result["ruleId"] = encode(w.Rule)
	}
	if w.File != "" {
		result["locations"] = encode([]object{newLocation(Place{File: w.File, Line: w.Line, Column: w.Column})})
	}
	var taxa []object
	for _, number := range slices.Compact(slices.Sorted(slices.Values(w.Weaknesses))) {
		taxa = append(taxa, object{"id": encode(strconv.Itoa(number)), "toolComponent": encode(object{"name": encode("CWE")})})
	}
	if len(taxa) > 0 {
		result["taxa"] = encode(taxa)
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

func newLocation(at Place) object {
	physical := object{"artifactLocation": encode(object{"uri": encode(sarif.URI(at.File))})}
	if at.Line > 0 {
		region := object{"startLine": encode(at.Line)}
		if at.Column > 0 {
			region["startColumn"] = encode(at.Column)
		}
		physical["region"] = encode(region)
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
func annotate(raw json.RawMessage, r Result) json.RawMessage {
	var result object
	var suppressions []object
	_ = json.Unmarshal(raw, &result) // it was read or written as an object
	_ = json.Unmarshal(result["suppressions"], &suppressions)
	setVerdict(result, r)
	suppressions = slices.DeleteFunc(suppressions, func(s object) bool { return strings.HasPrefix(string(s["justification"]), `"`+refutedBy) })
	if r.Status == Passes {
		suppressions = append(suppressions, object{"kind": encode("external"), "status": encode("accepted"), "justification": encode(refutedBy + r.Refutation)})
	}
	// SARIF wants the list in every result of a run, or in none.
	result["suppressions"] = encode(append([]object{}, suppressions...))
	return dropEmptyRegions(encode(result))
}

func setVerdict(result object, r Result) {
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
	properties["lutra"] = r.Property
	result["kind"], result["level"], result["properties"] = encode(r.Status.kind), encode(r.Status.level), encode(properties)
}

// dropEmptyRegions mends what clang writes and the schema forbids. raw is compact, and
// a quote within a string is escaped, so these patterns match members alone.
func dropEmptyRegions(raw json.RawMessage) json.RawMessage {
	return json.RawMessage(emptyRegions.Replace(string(raw)))
}

var emptyRegions = strings.NewReplacer(`,"region":{}`, "", `{"region":{},`, "{")
