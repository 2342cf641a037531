// Package sarif makes a SARIF 2.1.0 log of verdicts fit for code scanning, as GitHub's page
// "SARIF support for code scanning" describes that.
//
// A log may hold an analyser's own runs, whose every member must survive. So it is edited as
// plain JSON, and not through types that would lose what they do not know.
package sarif

import (
	"bytes"
	"encoding/json"
	"io"
)

// Options say how to write a log.
type Options struct {
	// Root is the folder of the repository. If it is empty, it is the nearest that has .git, from the
	// working directory up, or else the working directory.
	Root string
	// Command and Category start the id of each run.
	Command, Category string
	DropRefuted       bool
	// Sources gives the files here for the names that a report has for them.
	Sources map[string]string
	// Details has those of the results that carry a verdict: by the index in that, or else in order.
	Details map[int]Details
}

// Details are what a log of verdicts may lack of one result.
type Details struct {
	// Rule is used if the result names none, Message if it has no text, and Place if it has no location.
	Rule, Message string
	Place         Step
	// Fingerprint is the same for as long as the result's line is.
	Fingerprint string
	// BaselineState is empty if there is no baseline.
	BaselineState string
	// Witness describes the run of which Flow has the steps.
	Witness string
	Flow    []Step
}

// Step is a place that a run passes, so many calls deep.
type Step struct {
	File        string
	Line, Depth int
	Message     string
}

// Rewrite writes a log again, with all that code scanning asks for.
func Rewrite(to io.Writer, log []byte, o Options) error {
	decoder := json.NewDecoder(bytes.NewReader(log))
	decoder.UseNumber()
	var top object
	if err := decoder.Decode(&top); err != nil {
		return err
	}
	r := &rewriter{Options: o, repository: newRepository(o.Root, o.Sources), fingerprints: map[string]int{}}
	runs := top.list("runs")
	for _, run := range runs {
		r.rewriteRun(run)
	}
	if o.Category != "" || len(runs) > mostRuns {
		runs = join(runs)
	}
	runs = split(runs)
	name(runs, o.Command, o.Category)
	top.setList("runs", runs)
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	return encoder.Encode(top)
}

// object is a JSON object. A nil one has no members, so lookups chain.
type object map[string]any

func asObject(value any) object {
	if o, ok := value.(object); ok {
		return o
	}
	o, _ := value.(map[string]any)
	return o
}

func (o object) member(path ...string) object {
	for _, name := range path {
		o = asObject(o[name])
	}
	return o
}

// made returns a member, and adds an empty one if there is none.
func (o object) made(name string) object {
	if o.member(name) == nil {
		o[name] = object{}
	}
	return o.member(name)
}

// list returns the elements of an array. One that is no object becomes an empty one.
func (o object) list(name string) []object {
	values, _ := o[name].([]any)
	all := make([]object, len(values))
	for i, value := range values {
		if all[i] = asObject(value); all[i] == nil {
			all[i] = object{}
		}
	}
	return all
}

func (o object) setList(name string, all []object) {
	values := make([]any, len(all))
	for i, element := range all {
		values[i] = element
	}
	o[name] = values
}

func (o object) text(name string) string {
	text, _ := o[name].(string)
	return text
}

func (o object) number(name string) (n int, ok bool) {
	if n, ok := o[name].(int); ok {
		return n, true
	}
	number, _ := o[name].(json.Number)
	whole, err := number.Int64()
	return int(whole), err == nil
}

// walk visits each object below o, with the name of the member that holds it. Property bags are
// not SARIF's own, and are left out.
func (o object) walk(visit func(name string, o object)) {
	var descend func(name string, value any)
	descend = func(name string, value any) {
		if elements, ok := value.([]any); ok {
			for _, element := range elements {
				descend(name, element)
			}
		} else if child := asObject(value); child != nil && name != "properties" {
			visit(name, child)
			child.walk(visit)
		}
	}
	for name, value := range o {
		descend(name, value)
	}
}
