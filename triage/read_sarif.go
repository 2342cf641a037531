package triage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// These types have the parts of SARIF that make a warning. An index is a pointer,
// since an absent one does not mean zero.
type (
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string
				Rules []sarifRule
			}
		}
		OriginalURIBaseIDs map[string]sarifArtifact
		Artifacts          []struct{ Location sarifArtifact }
		Results            []json.RawMessage
	}
	sarifRule struct {
		ID             string
		MessageStrings map[string]sarifMessage
		Properties     struct{ Tags []string }
	}
	sarifArtifact struct {
		URI, URIBaseID string
		Index          *whole
	}
	sarifMessage struct {
		Text, ID  string
		Arguments []string
	}
	sarifLocation struct {
		PhysicalLocation struct {
			ArtifactLocation sarifArtifact
			Region           struct{ StartLine whole }
		}
		Message sarifMessage
	}
	sarifResult struct {
		RuleID, Kind string
		RuleIndex    *whole
		Rule         struct{ ID string }
		Message      sarifMessage
		Locations    []sarifLocation
		CodeFlows    []struct {
			ThreadFlows []struct {
				Locations []struct{ Location sarifLocation }
			}
		}
		Properties struct{ Lutra json.RawMessage }
	}
)

func (r *reader) readSARIF(raw json.RawMessage, start int) error {
	var log struct {
		Version string
		Runs    []json.RawMessage
	}
	if err := json.Unmarshal(raw, &log); err != nil {
		return misshapen("the SARIF log", err)
	}
	if log.Version != "" && !strings.HasPrefix(log.Version, "2.1") {
		return fmt.Errorf("SARIF %s cannot be read; write version 2.1.0", log.Version)
	}
	r.recognised = true
	for i, raw := range log.Runs {
		var run sarifRun
		var kept object
		if err := cmp.Or(json.Unmarshal(raw, &run), json.Unmarshal(raw, &kept)); err != nil {
			r.problem(start, misshapen(fmt.Sprintf("run %d of the SARIF log", i+1), err))
		}
		for j, result := range run.Results {
			if added, err := r.readResult(&run, result); err != nil {
				r.problem(start, fmt.Errorf("run %d, result %d: %w", i+1, j+1, err))
			} else if added {
				r.origins[len(r.Warnings)-1] = origin{len(r.runs), j}
			}
		}
		if kept != nil {
			r.runs = append(r.runs, kept)
		}
	}
	return nil
}

func (r *reader) readResult(run *sarifRun, raw json.RawMessage) (added bool, err error) {
	var result *sarifResult
	if err := json.Unmarshal(raw, &result); err != nil {
		return false, misshapen("a SARIF result", err)
	}
	// A result that passed is no warning, unless it was Lutra that passed it.
	if result == nil || (result.Kind == "pass" || result.Kind == "notApplicable") && result.Properties.Lutra == nil {
		return false, nil
	}
	id, rules := cmp.Or(result.RuleID, result.Rule.ID), run.Tool.Driver.Rules
	rule, _ := element(rules, result.RuleIndex)
	if i := slices.IndexFunc(rules, func(rule sarifRule) bool { return rule.ID == id }); i >= 0 {
		rule = rules[i]
	}
	w := Warning{Tool: run.Tool.Driver.Name, Rule: cmp.Or(id, rule.ID), Message: result.Message.render(rule)}
	if len(result.Locations) > 0 {
		at := run.step(result.Locations[0])
		w.File, w.Line = at.File, at.Line
	}
	if flows := result.CodeFlows; len(flows) > 0 && len(flows[0].ThreadFlows) > 0 {
		for _, step := range flows[0].ThreadFlows[0].Locations {
			w.Trace = append(w.Trace, run.step(step.Location))
		}
	}
	// clang leaves the region empty for some macros, and the trace ends at the fault.
	if n := len(w.Trace); w.Line == 0 && n > 0 && w.Trace[n-1].Message == w.Message {
		w.File, w.Line = w.Trace[n-1].File, w.Trace[n-1].Line
	}
	w.classify(rule.Properties.Tags...)
	r.Warnings = append(r.Warnings, w)
	return true, nil
}

func element[T any](list []T, index *whole) (item T, ok bool) {
	if index == nil || *index < 0 || int(*index) >= len(list) {
		return item, false
	}
	return list[*index], true
}

var placeholder = lazily(`\{\d{1,3}\}`)

func (m sarifMessage) render(rule sarifRule) string {
	return placeholder().ReplaceAllStringFunc(cmp.Or(m.Text, rule.MessageStrings[m.ID].Text), func(text string) string {
		index, _ := strconv.Atoi(text[1 : len(text)-1])
		if argument, ok := element(m.Arguments, new(whole(index))); ok {
			return argument
		}
		return text
	})
}

func (run *sarifRun) step(l sarifLocation) Step {
	return Step{run.path(l.PhysicalLocation.ArtifactLocation), int(l.PhysicalLocation.Region.StartLine), l.Message.Text}
}

var (
	absoluteURI = lazily(`^(/|[A-Za-z][\w+.-]*:)`)
	fileScheme  = lazily(`^(?i:file):(?://(?:localhost)?)?(?:/([A-Za-z]:))?`)
)

func (run *sarifRun) path(a sarifArtifact) string {
	if listed, ok := element(run.Artifacts, a.Index); ok && a.URI == "" {
		a = listed.Location
	}
	uri := a.URI
	for range len(run.OriginalURIBaseIDs) { // bases may chain, and a bad report's may cycle
		base, known := run.OriginalURIBaseIDs[a.URIBaseID]
		if !known || absoluteURI().MatchString(uri) {
			break
		}
		if a = base; base.URI != "" {
			uri = strings.TrimSuffix(base.URI, "/") + "/" + uri
		}
	}
	if plain, err := url.PathUnescape(uri); err == nil {
		uri = strings.ToValidUTF8(plain, "?")
	}
	return fileScheme().ReplaceAllString(uri, "$1")
}
