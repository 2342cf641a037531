package triage

// This file says why a warning is undecided.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lutra/lutra/symbolic"
)

// obstacle says what kept the searches from deciding, and then where the local proof failed.
func (q *task) obstacle() (symbolic.Reason, string) {
	reason, detail, isOwn := q.obstacleToSearch()
	switch unproved := q.describeUnshown(); {
	case isOwn || unproved == "":
		return reason, detail
	case reason == "":
		return symbolic.Approximation, unproved
	default:
		return reason, unproved + "; " + detail
	}
}

// obstacleToSearch prefers what more time would not lift. isOwn says that it is about the statement.
func (q *task) obstacleToSearch() (reason symbolic.Reason, detail string, isOwn bool) {
	for _, matters := range []func(*attempt) bool{
		func(a *attempt) bool { return !a.isRemote && a.done && a.proves },
		func(a *attempt) bool { return a.done && a.proves },
		func(a *attempt) bool { return !a.isRemote && a.done },
		func(a *attempt) bool { return a.done },
		// A search that goes on has paths left that no approximation has touched.
		func(a *attempt) bool { return !a.isRemote || a.reason != symbolic.Approximation },
	} {
		i := slices.IndexFunc(q.attempts, func(a *attempt) bool { return a.reason != "" && matters(a) })
		if i < 0 {
			continue
		}
		a := q.attempts[i]
		// Any use of a pointer that was made up is an approximation, wherever the first one is.
		if a.isRemote && a.reason == symbolic.Approximation && (a.entry != nil || !q.run.startsAtMain()) {
			return a.reason, fmt.Sprintf("no call of %s with arguments that Lutra makes up has the fault, but those are not all calls; start from main, or write a harness", q.run.entryName(a.entry)), false
		}
		return a.reason, a.detail, !a.isRemote
	}
	return "", "", false
}

func (q *task) describeUnshown() string {
	o := q.unshown
	if o == nil {
		return ""
	}
	subject := "the value"
	if texts := q.subject.expressions(); len(texts) == 1 && texts[0][0] != '#' {
		subject = texts[0]
	}
	subject = cmp.Or(q.reading.Subject.Text, subject)
	var fact string
	switch {
	case q.leak != nil:
		fact = "the object is never lost"
	case o.Node != nil && !slices.Contains(q.nodes, o.Node):
		fact = "there is no such fault at " + o.Node.Pos.String()
	case factsToShow[q.kind] == "":
		fact = "there is no such fault"
	default:
		fact = fmt.Sprintf(factsToShow[q.kind], subject)
	}
	return fmt.Sprintf("it is not proved that, in every call of %s, %s", o.Entry.Name, fact)
}

var factsToShow = map[symbolic.FaultKind]string{
	symbolic.NullDereference: "%s is not null",
	symbolic.OutOfBounds:     "the access through %s is within bounds",
	symbolic.UseAfterFree:    "what %s points to is live",
	symbolic.InvalidFree:     "%s may be freed",
	symbolic.Uninitialised:   "%s is initialised",
	symbolic.Division:        "dividing by %s is safe",
	symbolic.Shift:           "shifting by %s is safe",
}
