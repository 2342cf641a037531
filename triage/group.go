package triage

import (
	"github.com/lutra/lutra/symbolic"
)

// Groups returns the indexes in Results of the findings that are about one defect, in the order
// of their first. Each finding is in one group.
//
// Findings that have witnesses are about one defect if those have the same fault, or rest on the
// same failed call or the same uninitialised object. Others are if they say the same of one line.
func (f *Findings) Groups() (groups [][]int) {
	byDefect := map[defect]int{}
	for i, r := range f.Results {
		d := r.defect()
		at, known := byDefect[d]
		if !known {
			at, byDefect[d], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], i)
	}
	return groups
}

// defect is what the findings of a group have in common.
type defect struct {
	outcome       Outcome
	kind          symbolic.FaultKind
	file          string
	line, column  int
	cause, detail string
}

func (f Finding) defect() defect {
	d := defect{outcome: f.outcome(), kind: f.Warning.Kind, file: f.Source, line: f.Warning.Line, detail: f.Detail}
	switch {
	case f.Fault != nil && f.Witness != nil:
		d = defect{outcome: d.outcome, kind: f.Fault.Kind, cause: f.rootCause()}
		if d.cause == "" {
			d.file, d.line, d.detail = f.Fault.File, f.Fault.Line, f.Fault.Detail
			if n := f.Fault.Node; n != nil {
				d.column = int(n.Pos.Col)
			}
		}
	case d.kind == "" || d.file == "":
		d.file, d.cause = f.Warning.File, f.Warning.Message
	}
	return d
}

// rootCause returns the site of the one failure that gives a null pointer, or of the one
// uninitialised object, if the witness has such.
func (f Finding) rootCause() (site string) {
	for _, a := range f.Witness.Assumes {
		isFailure := a.Kind == symbolic.AssumesFailedAllocation || a.Kind == symbolic.AssumesFailedCall
		switch {
		case f.Fault.Kind == symbolic.NullDereference && isFailure, f.Fault.Kind == symbolic.Uninitialised && a.Kind == symbolic.AssumesUninitialised:
			if site != "" && site != a.Site {
				return ""
			}
			site = a.Site
		}
	}
	return site
}
