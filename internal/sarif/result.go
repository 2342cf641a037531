package sarif

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// GitHub refuses a log that passes one of these limits.
const (
	mostRuns      = 20
	mostResults   = 25_000 // in a run
	mostLocations = 1_000  // of a result
	mostSteps     = 10_000 // in the flows of a result
	mostTags      = 20     // of a rule
)

// witnessProperty marks a code flow that is a witness's, and not the analyser's.
const witnessProperty = "lutraWitness"

type rewriter struct {
	Options
	*repository
	// verdicts counts the results that have had one, and fingerprints the uses of each.
	verdicts     int
	fingerprints map[string]int
}

func (r *rewriter) rewriteRun(run object) {
	tool := run.member("tool", "driver").text("name")
	results := []object{}
	for _, result := range run.list("results") {
		if verdict := result.member("properties", "lutra"); verdict != nil {
			index, isIndexed := verdict.number("index")
			if !isIndexed {
				index = r.verdicts
			}
			r.verdicts++
			if details, known := r.Details[index]; known {
				r.complete(result, details, tool)
			}
			if r.DropRefuted && result.text("kind") == "pass" {
				continue
			}
		}
		limit(result)
		results = append(results, result)
	}
	run.setList("results", results)
	r.relocate(run)
	for _, result := range results {
		if locations := result.list("locations"); len(locations) > 0 {
			r.addLineHash(result, locations[0].member("physicalLocation"))
		}
	}
	describeRules(run)
}

// complete adds to a result what it lacks.
func (r *rewriter) complete(result object, d Details, tool string) {
	if result.text("ruleId") == "" {
		result["ruleId"] = d.Rule
		if result["ruleIndex"] == nil && result["rule"] == nil {
			result.made("properties")["originalRuleId"] = ""
		}
	}
	if result.member("message").text("text") == "" {
		result["message"] = message(d.Message)
	}
	locations, flows := result.list("locations"), result.list("codeFlows")
	flows = slices.DeleteFunc(flows, func(flow object) bool { return flow.member("properties")[witnessProperty] != nil })
	switch last := len(locations) - 1; {
	case last < 0 && d.Place.File != "":
		result.setList("locations", []object{location(d.Place)})
	case last > 0 && ListsPath(tool): // code scanning shows the first alone
		if result.setList("locations", locations[last:]); len(flows) == 0 {
			flows = append(flows, flowOf(locations))
		}
	}
	if len(d.Flow) > 0 {
		witness := witnessFlow(d)
		if tool == "Lutra" {
			flows = nil // that has only the stack
		} else {
			witness["properties"] = object{witnessProperty: true}
		}
		flows = append(flows, witness)
	}
	if result.setList("codeFlows", flows); len(flows) == 0 {
		delete(result, "codeFlows")
	}
	if d.BaselineState != "" {
		result["baselineState"] = d.BaselineState
	}
	hash := fmt.Sprintf("%.8x", sha256.Sum256([]byte(d.Fingerprint)))
	r.fingerprints[hash]++
	result.made("partialFingerprints")["lutra/v1"] = fmt.Sprintf("%s:%d", hash, r.fingerprints[hash])
}

// ListsPath reports whether the locations of a tool's result are its whole path, with the fault last.
func ListsPath(tool string) bool { return strings.Contains(strings.ToLower(tool), "cppcheck") }

func message(text string) object { return object{"text": Escape(text)} }

func location(at Step) object {
	l := object{"physicalLocation": object{"artifactLocation": object{"uri": URI(at.File)}, "region": object{"startLine": max(at.Line, 1)}}}
	if at.Message != "" {
		l["message"] = message(at.Message)
	}
	return l
}

func flowOf(locations []object) object {
	steps := make([]object, len(locations))
	for i, l := range locations {
		steps[i] = object{"location": l}
	}
	thread, flow := object{}, object{}
	thread.setList("locations", steps)
	flow.setList("threadFlows", []object{thread})
	return flow
}

func witnessFlow(d Details) object {
	locations := make([]object, len(d.Flow))
	for i, step := range d.Flow {
		locations[i] = location(step)
	}
	flow := flowOf(locations)
	flow["message"] = message(d.Witness)
	for i, step := range flow.list("threadFlows")[0].list("locations") {
		step["nestingLevel"] = d.Flow[i].Depth
	}
	return flow
}

// limit cuts a result down to what is accepted. A flow keeps its end, where the fault is.
func limit(result object) {
	if locations := result.list("locations"); len(locations) > mostLocations {
		result.setList("locations", locations[:mostLocations])
	}
	var threads []object
	count := 0
	for _, flow := range result.list("codeFlows") {
		threads = append(threads, flow.list("threadFlows")...)
	}
	for _, thread := range threads {
		count += len(thread.list("locations"))
	}
	for _, thread := range threads {
		if steps, share := thread.list("locations"), max(1, mostSteps/len(threads)); count > mostSteps && len(steps) > share {
			thread.setList("locations", steps[len(steps)-share:])
		}
	}
}

// relocate gives each file of a run a URI that stands alone: from the root, if it is in the repository.
func (r *rewriter) relocate(run object) {
	reference := func(o object) Reference { return Reference{o.text("uri"), o.text("uriBaseId")} }
	bases := map[string]Reference{}
	for id := range run.member("originalUriBaseIds") {
		bases[id] = reference(run.member("originalUriBaseIds", id))
	}
	var listed []Reference
	var places []object
	for _, artifact := range run.list("artifacts") {
		listed, places = append(listed, reference(artifact.member("location"))), append(places, artifact.member("location"))
	}
	run.walk(func(name string, o object) {
		if name == "artifactLocation" || name == "analysisTarget" {
			places = append(places, o)
		}
	})
	uris := map[Reference]string{}
	for _, place := range places {
		given := reference(place)
		if i, ok := place.number("index"); ok && given.URI == "" && i >= 0 && i < len(listed) {
			given = listed[i]
		}
		if given.URI == "" {
			continue
		}
		if _, known := uris[given]; !known {
			uris[given] = given.URI
			if file := given.File(bases); r.path(file) != "" {
				uris[given] = URI(r.path(file))
			} else if _, isBased := bases[given.URIBaseID]; isBased {
				uris[given] = URI(file)
			}
		}
		place["uri"] = uris[given]
		delete(place, "uriBaseId")
	}
}

// addLineHash leaves alone a fingerprint that the analyser has made.
func (r *rewriter) addLineHash(result, physical object) {
	const name = "primaryLocationLineHash"
	line, _ := physical.member("region").number("startLine")
	file := Reference{URI: physical.member("artifactLocation").text("uri")}.File(nil)
	if result.member("partialFingerprints")[name] != nil || !filepath.IsLocal(file) {
		return
	}
	if hash := r.lineHash(file, max(line, 1)); hash != "" {
		result.made("partialFingerprints")[name] = hash
	}
}
