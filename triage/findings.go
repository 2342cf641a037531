package triage

import (
	"cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// Outcome is what became of a warning. It refines the verdict.
type Outcome string

// The outcomes. All but the first two have the verdict [lutra.Unknown].
const (
	// Confirmed says that a run of the program, or a call of the library, has the fault.
	Confirmed Outcome = "confirmed"
	// Refuted says that none has.
	Refuted Outcome = "refuted"
	// Conditional says that the fault happens if a caller passes what the witness supposes.
	// No such caller was found.
	Conditional Outcome = "conditional"
	// TraceInfeasible says that no run has the fault by the analyser's own trace. Another may.
	TraceInfeasible Outcome = "trace-infeasible"
	// NoClaim says that the warning is about style, and foretells no fault.
	NoClaim Outcome = "no-claim"
	// Undecided says that none of these was shown.
	Undecided Outcome = "undecided"
)

// Verdict returns the verdict that goes with o.
func (o Outcome) Verdict() lutra.Verdict {
	switch o {
	case Confirmed:
		return lutra.Reachable
	case Refuted:
		return lutra.Unreachable
	}
	return lutra.Unknown
}

// isFinal reports whether more work could add nothing.
func (o Outcome) isFinal() bool { return o == Confirmed || o == Refuted || o == NoClaim }

func outcomeOf(v lutra.Verdict) Outcome {
	switch v {
	case lutra.Reachable:
		return Confirmed
	case lutra.Unreachable:
		return Refuted
	}
	return Undecided
}

// Finding is the verdict on one warning. Its Target is the warning's "file:line". If it is
// refuted, Detail says how. If it is confirmed or conditional, it has a Fault and a Witness,
// and Detail says what that assumes.
type Finding struct {
	lutra.Result
	Outcome Outcome `json:"outcome"`
	Warning Warning `json:"warning"`
	// Index is the warning's among all that were given, from 0.
	Index int `json:"index"`
	// Source is the program's name for the warning's file, and empty if it has none.
	Source string `json:"source,omitempty"`
	// Program names the one that has the witness, by the file of its main, in a build of
	// several products. It is empty for a library.
	Program string `json:"program,omitempty"`
	// Fingerprint identifies the warning's line wherever that moves, for a baseline. It is empty
	// if the program does not have the line.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Reused is empty unless [Options.Cache] has saved work on it.
	Reused Reuse `json:"reused,omitempty"`
}

// Word returns the verdict as "confirmed", "refuted" or "undecided". Outcome says more.
func (f Finding) Word() string { return string(outcomeOf(f.Verdict)) }

// outcome allows for a finding that was given only a verdict.
func (f Finding) outcome() Outcome { return cmp.Or(f.Outcome, outcomeOf(f.Verdict)) }

// Findings are the verdicts on a report, or on a shard of one. Their JSON form is a
// stored format.
type Findings struct {
	Version int `json:"version"`
	// Complete says that every warning here is confirmed or refuted, or makes no claim.
	Complete bool           `json:"complete"`
	Results  []Finding      `json:"results"` // in order of Index
	Stats    symbolic.Stats `json:"stats"`
	// Hotspots are those of the longest search that ran out of time or memory.
	Hotspots []symbolic.Hotspot `json:"hotspots,omitempty"`
	// Total is the number of warnings in all shards together.
	Total int `json:"total"`
	// Program is a digest of the code and of the settings that verdicts depend on.
	Program string `json:"program"`
	// Revision numbers the rules by which the warnings were judged. It rises whenever a
	// release finds that an earlier one gave wrong verdicts.
	Revision int `json:"revision,omitempty"`
	// Warnings are about the run, such as a file that is not in the program.
	Warnings []string `json:"warnings,omitempty"`
}

const (
	findingsVersion = 1
	revision        = 1
)

// Count returns the number of results that have a verdict.
func (f *Findings) Count(v lutra.Verdict) int {
	return f.count(func(r *Finding) bool { return r.Verdict == v })
}

// CountOutcome returns the number of results that have an outcome.
func (f *Findings) CountOutcome(o Outcome) int {
	return f.count(func(r *Finding) bool { return r.outcome() == o })
}

func (f *Findings) allFinal() bool {
	return f.count(func(r *Finding) bool { return r.outcome().isFinal() }) == len(f.Results)
}

func (f *Findings) count(passes func(*Finding) bool) int {
	count := 0
	for i := range f.Results {
		if passes(&f.Results[i]) {
			count++
		}
	}
	return count
}
