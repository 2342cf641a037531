package format

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/internal/sarif"
	"github.com/lutra/lutra/triage/internal/pattern"
)

// These types have the parts of SARIF that make a warning. An index is a pointer,
// since an absent one does not mean zero.
type (
	sarifRun struct {
		Tool struct {
			Driver     sarifComponent
			Extensions []sarifComponent
		}
		OriginalURIBaseIDs map[string]sarif.Reference
		Artifacts          []struct{ Location sarifArtifact }
		Results            []json.RawMessage

		rules map[string]sarifRule // of every component, by ID
	}
	sarifComponent struct {
		Name                 string
		Rules                []sarifRule
		GlobalMessageStrings map[string]sarifMessage
	}
	sarifRule struct {
		ID             string
		MessageStrings map[string]sarifMessage
		Relationships  []struct{ Target sarifReference }
		Properties     struct{ Tags []string }
	}
	// sarifReference names a rule, or an entry of a taxonomy such as the CWE.
	sarifReference struct {
		ID            string
		Index         *whole
		ToolComponent struct {
			Name  string
			Index *whole
		}
	}
	sarifArtifact struct {
		sarif.Reference
		Index *whole
	}
	sarifMessage struct {
		Text, ID  string
		Arguments []string
	}
	sarifLocation struct {
		PhysicalLocation struct {
			ArtifactLocation sarifArtifact
			Region           struct{ StartLine, StartColumn whole }
		}
		Message sarifMessage
	}
	sarifResult struct {
		RuleID, Kind, Level, BaselineState string
		RuleIndex                          *whole
		Rule                               sarifReference
		Taxa                               []sarifReference
		Message                            sarifMessage
		Locations                          []sarifLocation
		CodeFlows                          []struct {
			ThreadFlows []struct {
				Locations []struct{ Location sarifLocation }
			}
			Properties struct{ LutraWitness bool }
		}
		Properties struct {
			Lutra json.RawMessage
			// OriginalRuleID is set if it was Lutra that gave the result a rule.
			OriginalRuleID *string
		}
	}
)

func (r *reader) readSARIF(raw json.RawMessage, start int) error {
	var log struct {
		Version string
		Runs    []json.RawMessage
	}
	if err := json.Unmarshal(raw, &log); err != nil {
		return Misshapen("the SARIF log", err)
	}
	if log.Version != "" && !strings.HasPrefix(log.Version, "2.1") {
		return fmt.Errorf("SARIF %s cannot be read; write version 2.1.0", log.Version)
	}
	r.recognised = true
	for i, raw := range log.Runs {
		var run sarifRun
		var kept object
		if err := cmp.Or(json.Unmarshal(raw, &run), json.Unmarshal(raw, &kept)); err != nil {
			r.problem(start, Misshapen(fmt.Sprintf("run %d of the SARIF log", i+1), err))
		}
		run.indexRules()
		for j, result := range run.Results {
			if added, err := r.readResult(&run, result); err != nil {
				r.problem(start, fmt.Errorf("run %d, result %d: %w", i+1, j+1, err))
			} else if added {
				r.Original.place(len(r.Diagnostics)-1, resultPlace{len(r.Original.runs), j})
			}
		}
		if kept != nil {
			r.Original.runs = append(r.Original.runs, kept)
		}
	}
	return nil
}

func (r *reader) readResult(run *sarifRun, raw json.RawMessage) (added bool, err error) {
	var result *sarifResult
	if err := json.Unmarshal(raw, &result); err != nil {
		return false, Misshapen("a SARIF result", err)
	}
	if result == nil || !result.isWarning() {
		return false, nil
	}
	if original := result.Properties.OriginalRuleID; original != nil {
		result.RuleID = *original
	}
	component, rule := run.ruleOf(result)
	w := Diagnostic{Tool: run.Tool.Driver.Name, Rule: cmp.Or(result.RuleID, result.Rule.ID, rule.ID), Weaknesses: result.weaknesses(rule)}
	if rule.isAboutStyle() {
		w.Severity = "style"
	}
	if flows := result.CodeFlows; len(flows) > 0 && !flows[0].Properties.LutraWitness && len(flows[0].ThreadFlows) > 0 {
		for _, step := range flows[0].ThreadFlows[0].Locations {
			w.Trace = append(w.Trace, run.place(step.Location))
		}
	}
	var places []Place
	for _, l := range result.Locations {
		places = append(places, run.place(l))
	}
	switch {
	case len(places) == 0:
	case sarif.ListsPath(w.Tool):
		w.Place = places[len(places)-1]
		if w.Trace == nil {
			w.Trace = places
		}
	default:
		w.Place, w.Others = places[0], places[1:]
	}
	w.Message = result.Message.render(rule, component)
	// clang leaves the region empty for some macros, and the trace ends at the fault.
	if n := len(w.Trace); w.Line == 0 && n > 0 && w.Trace[n-1].Message == w.Message {
		w.Place = w.Trace[n-1]
	}
	w.Weaknesses = append(w.Weaknesses, weaknessesIn(w.Rule, w.Message)...)
	r.Diagnostics = append(r.Diagnostics, w)
	return true, nil
}

// isWarning is false for a result that is gone since the baseline, or that passed, unless
// it was Lutra that passed it. gcc makes a result of a note that belongs to no warning's group.
func (result *sarifResult) isWarning() bool {
	passed := result.Kind == "pass" || result.Kind == "notApplicable"
	return result.BaselineState != "absent" && (result.RuleID != "note" || result.Level != "note") && (!passed || result.Properties.Lutra != nil)
}

func (result *sarifResult) weaknesses(rule sarifRule) []int {
	names := slices.Clone(rule.Properties.Tags)
	for _, related := range rule.Relationships {
		names = append(names, related.Target.ToolComponent.Name+"-"+related.Target.ID)
	}
	for _, taxon := range result.Taxa {
		names = append(names, taxon.ToolComponent.Name+"-"+taxon.ID)
	}
	return weaknessesIn(names...)
}

// isAboutStyle goes by CodeQL's tags.
func (rule sarifRule) isAboutStyle() bool {
	has := func(tags ...string) bool {
		return slices.ContainsFunc(rule.Properties.Tags, func(tag string) bool { return slices.Contains(tags, tag) })
	}
	return has("maintainability", "readability", "documentation", "useless-code") && !has("security", "correctness", "reliability")
}

func (run *sarifRun) indexRules() {
	run.rules = map[string]sarifRule{}
	for _, component := range append(slices.Clone(run.Tool.Extensions), run.Tool.Driver) {
		for _, rule := range component.Rules {
			run.rules[rule.ID] = rule
		}
	}
}

// ruleOf looks a result's rule up by its ID, then by its index, and then by the start of
// a hierarchical ID such as "rule/variant".
func (run *sarifRun) ruleOf(result *sarifResult) (sarifComponent, sarifRule) {
	component, isExtension := element(run.Tool.Extensions, result.Rule.ToolComponent.Index)
	if !isExtension {
		component = run.Tool.Driver
	}
	id := cmp.Or(result.RuleID, result.Rule.ID)
	if rule, known := run.rules[id]; known && id != "" {
		return component, rule
	}
	if rule, known := element(component.Rules, cmp.Or(result.RuleIndex, result.Rule.Index)); known {
		return component, rule
	}
	return component, run.rules[path.Dir(id)]
}

func element[T any](list []T, index *whole) (item T, ok bool) {
	if index == nil || *index < 0 || int(*index) >= len(list) {
		return item, false
	}
	return list[*index], true
}

var placeholder = pattern.New(`\{\{|\}\}|\{\d{1,3}\}`)

// render fills in the arguments of a message. A doubled brace stands for one.
func (m sarifMessage) render(rule sarifRule, component sarifComponent) string {
	text := cmp.Or(m.Text, rule.MessageStrings[m.ID].Text, component.GlobalMessageStrings[m.ID].Text)
	text = placeholder().ReplaceAllStringFunc(text, func(match string) string {
		index, err := strconv.Atoi(match[1 : len(match)-1])
		if err != nil {
			return match[:1]
		}
		if argument, ok := element(m.Arguments, new(whole(index))); ok {
			return argument
		}
		return match
	})
	return withoutLinks(text)
}

// link matches one to another location of the log.
var link = pattern.New(`\[((?:\\.|[^\[\]\\])*)\]\((?:\d+|sarif:[^)]*)\)`)

var linkEscapes = strings.NewReplacer(`\[`, "[", `\]`, "]", `\\`, `\`)

func withoutLinks(text string) string {
	return link().ReplaceAllStringFunc(text, func(match string) string {
		return linkEscapes.Replace(link().FindStringSubmatch(match)[1])
	})
}

func (run *sarifRun) place(l sarifLocation) Place {
	at := l.PhysicalLocation
	return Place{run.path(at.ArtifactLocation), int(at.Region.StartLine), int(at.Region.StartColumn), withoutLinks(l.Message.Text)}
}

func (run *sarifRun) path(a sarifArtifact) string {
	if listed, ok := element(run.Artifacts, a.Index); ok && a.URI == "" {
		a = listed.Location
	}
	return a.File(run.OriginalURIBaseIDs)
}
