package replay

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/symbolic"
)

// NewWitness returns the part of w that a native run can be given. w may be nil.
func NewWitness(w *symbolic.Witness) *Witness {
	native := &Witness{}
	if w == nil {
		return native
	}
	native.Stdin = w.Stdin
	if len(w.Schedule) > 0 {
		native.Schedule = w.Schedule
	}
	for _, in := range w.Inputs {
		native.Inputs = append(native.Inputs, Item{Name: in.Name, Bytes: in.Bytes})
	}
	for _, f := range w.Files {
		native.Files = append(native.Files, Item{Name: f.Name, Bytes: f.Bytes})
	}
	for _, arg := range w.Args {
		native.Args = append(native.Args, arg)
	}
	return native
}

// Warnings gives the reasons for which a native run of w may differ from the engine's, if some
// of its failures are injected.
func Warnings(w *symbolic.Witness, injected ...Failure) []string {
	if w == nil {
		return nil
	}
	var warnings []string
	for _, a := range w.Assumes {
		text := fmt.Sprintf("a native run may differ, since the witness assumes %s at %s", a.Kind, a.Site)
		isInjected := a.Kind != symbolic.AssumesUninitialised && slices.ContainsFunc(injected, func(f Failure) bool { return f.Site == a.Site })
		if a.Kind != symbolic.AssumesEntry && a.Kind != symbolic.AssumesHarmlessFault && !isInjected && !slices.Contains(warnings, text) {
			warnings = append(warnings, text)
		}
	}
	return warnings
}

// EntryOf returns the function at which a run of w starts, and "" for main.
func EntryOf(w *symbolic.Witness) string {
	if w != nil {
		for _, a := range w.Assumes {
			if a.Kind == symbolic.AssumesEntry {
				return a.Site
			}
		}
	}
	return ""
}
