package coverage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lutra/lutra/symbolic"
)

// Measure is the coverage of one goal.
type Measure struct {
	Goal
	Tests int  // how many meet it
	Dead  bool // proved never to be met
}

// Result is a finished suite. Each list of measures is in the order of [Map.Goals].
type Result struct {
	Tests []Test
	// All measures every test, Portable those that gcov can be compared on, and Given
	// the user's own. Given is nil if there are none.
	All, Portable, Given []Measure

	// Reason and Detail say why some goal is neither met nor dead, if one is.
	Reason   symbolic.Reason
	Detail   string
	Premises []symbolic.Premise
	Warnings []string
}

// Finish chooses the tests to keep, and adds what the search proved.
func (s *Suite) Finish(report *symbolic.Report) *Result {
	r := &Result{Tests: s.choose(), Warnings: report.Warnings}
	for i := range r.Tests {
		t := &r.Tests[i]
		t.Name = fmt.Sprintf("%s%d", testPrefix, i+1)
		if t.Given && t.Ending == Unfinished {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s did not finish: %s", cmp.Or(t.Source, t.Name), t.Detail))
		}
	}
	r.All = s.measures(r.Tests, func(*Test) bool { return true })
	r.Portable = s.measures(r.Tests, (*Test).isPortable)
	if len(r.Tests) > 0 && r.Tests[0].Given {
		r.Given = s.measures(r.Tests, func(t *Test) bool { return t.Given })
	}
	for target, goal := range s.sought {
		if m := &r.All[goal]; m.Tests == 0 {
			r.explain(m, report.Results[target])
		}
	}
	slices.Sort(r.Premises)
	r.Premises = slices.Compact(r.Premises)
	return r
}

func (s *Suite) measures(tests []Test, counts func(*Test) bool) []Measure {
	all := make([]Measure, len(s.goals.Goals))
	for i, g := range s.goals.Goals {
		all[i].Goal = g
		all[i].Nodes = nil // a result should not keep the copy of the program alive
	}
	for _, t := range tests {
		if counts(&t) {
			for _, goal := range t.goals.AppendTo(nil) {
				all[goal].Tests++
			}
		}
	}
	return all
}

// explain records the verdict on a goal that no test meets.
func (r *Result) explain(m *Measure, verdict symbolic.Result) {
	switch {
	case verdict.Verdict == symbolic.Unreachable:
		m.Dead = true
		r.Premises = append(r.Premises, verdict.Premises...)
	case r.Reason != "":
	case verdict.Verdict == symbolic.Unknown:
		r.Reason, r.Detail = verdict.Reason, verdict.Detail
	default:
		r.Reason, r.Detail = symbolic.Bound, fmt.Sprintf("%s:%d: a run gets here, but was cut off first when it was repeated", m.File, m.Line)
	}
}

// runs splits measures into the longest runs in which same holds of neighbours.
func runs(measures []Measure, same func(a, b Measure) bool) [][]Measure {
	var all [][]Measure
	start := 0
	for i := range measures {
		if i+1 == len(measures) || !same(measures[i], measures[i+1]) {
			all, start = append(all, measures[start:i+1]), i+1
		}
	}
	return all
}

func ofKind(measures []Measure, kind Kind) []Measure {
	return slices.DeleteFunc(slices.Clone(measures), func(m Measure) bool { return m.Kind != kind })
}

func countMet(measures []Measure) (n int) {
	for _, m := range measures {
		n += min(m.Tests, 1)
	}
	return n
}
