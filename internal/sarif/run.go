package sarif

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// describeRules gives a run a rule for each result, and each rule the texts that are required.
func describeRules(run object) {
	tool := run.made("tool")
	driver := tool.made("driver")
	known := map[string]bool{"": true}
	for _, component := range append(tool.list("extensions"), driver) {
		for _, rule := range component.list("rules") {
			known[rule.text("id")] = true
			describeRule(rule, driver.text("name"))
		}
	}
	rules := driver.list("rules")
	for _, result := range run.list("results") {
		if id := result.text("ruleId"); !known[id] && result["ruleIndex"] == nil && result["rule"] == nil {
			known[id], rules = true, append(rules, object{"id": id})
			describeRule(rules[len(rules)-1], driver.text("name"))
		}
	}
	driver.setList("rules", rules)
}

func describeRule(rule object, tool string) {
	id := rule.text("id")
	full := fmt.Sprintf("A warning of %s under its rule %s.", tool, id)
	help := "Lutra has judged each warning. One of the level error is confirmed: the last of its paths is a run that has the fault."
	switch {
	case tool == "Lutra" && id == "target":
		full, help = "Whether a line or a call can be reached.", "The path of a reachable target is a run that gets there."
	case tool == "Lutra":
		full, help = "A run of the program has a fault of the kind "+id+".", "The path is such a run, and its first step gives the input."
	}
	texts := map[string]string{"shortDescription": cmp.Or(rule.text("name"), id), "fullDescription": full, "help": help}
	for name, text := range texts {
		if rule.member(name).text("text") == "" {
			rule.made(name)["text"] = Escape(text)
		}
	}
	if tags, _ := rule.member("properties")["tags"].([]any); len(tags) > mostTags {
		rule.member("properties")["tags"] = tags[:mostTags]
	}
}

// join makes one run of those that a tool has written, as clang does for each file. A run stays
// apart if its results may refer to tables that the others lack.
func join(runs []object) (joined []object) {
	firsts := map[string]object{}
	for _, run := range runs {
		tool := run.member("tool")
		// An encoding of what was decoded cannot fail.
		key, _ := json.Marshal([]any{
			tool.member("driver")["name"], tool["extensions"], run["automationDetails"], run["columnKind"],
			run["threadFlowLocations"], run["addresses"], run["graphs"], run["webRequests"], run["webResponses"],
		})
		if first := firsts[string(key)]; first != nil {
			absorb(first, run)
		} else {
			firsts[string(key)], joined = run, append(joined, run)
		}
	}
	return joined
}

// absorb moves the results and the rules of a run to another. The results lose their indexes into the
// tables of their own run, and keep the names beside those.
func absorb(into, run object) {
	driver := into.member("tool", "driver")
	rules := driver.list("rules")
	for _, rule := range run.member("tool", "driver").list("rules") {
		if !slices.ContainsFunc(rules, func(known object) bool { return known["id"] == rule.text("id") }) {
			rules = append(rules, rule)
		}
	}
	driver.setList("rules", rules)
	results, _ := into["results"].([]any)
	for _, result := range run.list("results") {
		if result.member("rule", "toolComponent") == nil {
			delete(result, "ruleIndex")
			delete(result, "rule")
		}
		delete(result.member("provenance"), "invocationIndex")
		result.walk(func(name string, o object) {
			if name == "artifactLocation" || name == "analysisTarget" || name == "logicalLocations" || name == "taxa" && o["id"] != nil {
				delete(o, "index")
				delete(o, "parentIndex")
			}
		})
		results = append(results, result)
	}
	into["results"] = results
}

// split divides each run that has too many results.
func split(runs []object) (parts []object) {
	for _, run := range runs {
		results := run.list("results")
		if len(results) <= mostResults {
			parts = append(parts, run)
			continue
		}
		for some := range slices.Chunk(results, mostResults) {
			part := maps.Clone(run)
			part.setList("results", some)
			parts = append(parts, part)
		}
	}
	return parts
}

// name gives each run a category of its own, which is its id up to the last slash. An analyser's
// own is kept, below the given one.
func name(runs []object, command, category string) {
	taken := map[string]bool{}
	for _, run := range runs {
		details := object{}
		maps.Copy(details, run.member("automationDetails"))
		own, instance := path.Split(details.text("id"))
		if own == "" {
			own = "lutra-" + command
			if tool := run.member("tool", "driver").text("name"); tool != "Lutra" {
				own += "/" + tool
			}
		}
		own = strings.TrimSuffix(own, "/")
		if prefix := strings.TrimSuffix(category, "/") + "/"; category != "" && !strings.HasPrefix(own, prefix) {
			own = prefix + own
		}
		id := own
		for n := 2; taken[id]; n++ {
			id = fmt.Sprintf("%s/%d", own, n)
		}
		taken[id], details["id"], run["automationDetails"] = true, id+"/"+instance, details
	}
}
