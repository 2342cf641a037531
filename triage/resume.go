package triage

import (
	"path/filepath"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage/internal/deephash"
)

// storedKey is all that stored findings keep of a warning.
type storedKey struct {
	label
	column int
	kind   lutra.FaultKind
}

func (w Warning) storedKey() storedKey { return storedKey{w.label(), w.Column, w.Kind} }

// earlierFindings returns the findings of an earlier run that still hold, by the index of
// their warning among these.
func (r *record) earlierFindings(old *Findings, warnings []Warning) map[int]Finding {
	switch {
	case old == nil:
		return nil
	case old.Revision < revision:
		r.warn(olderRelease + "; every warning is judged again")
		return nil
	case old.Revision != revision || old.Program != r.findings.Program:
		r.warn("the earlier verdicts are for other code or other settings, and are not used")
		return nil
	}
	stored, indexes := map[storedKey][]Finding{}, map[storedKey][]int{}
	for _, f := range old.Results {
		key := f.Warning.storedKey()
		stored[key] = append(stored[key], f)
	}
	for i, w := range warnings {
		indexes[w.storedKey()] = append(indexes[w.storedKey()], i)
	}
	kept := map[int]Finding{}
	for key, findings := range stored {
		// The same words may be said twice with different traces, as of two allocations. Only
		// their places in an unchanged report tell those apart.
		if len(findings) == 1 && len(indexes[key]) == 1 {
			kept[indexes[key][0]] = findings[0]
			continue
		}
		for _, f := range findings {
			if old.Total == len(warnings) && f.Index >= 0 && f.Index < len(warnings) && warnings[f.Index].storedKey() == key {
				kept[f.Index] = f
			}
		}
	}
	return kept
}

// digest changes with whatever a verdict depends on, but not with the folder of a checkout,
// unless the code holds its own path. It has all of the IR and of the settings, as the cache's has,
// and the lines too, since those are how stored findings name their code.
func digest(runs []*run) string {
	h := deephash.New()
	for _, c := range runs {
		if c.product.Private {
			continue // its code is in a program
		}
		program := c.program.IR()
		h.AddProgram(program)
		deephash.Add(h, settingsOf(c.options.Search))
		deephash.Add(h, len(c.program.Config().API) > 0)
		for _, f := range program.Files {
			deephash.Add(h, [...]string{filepath.Base(f.Name), f.Text})
		}
		for _, n := range program.Nodes {
			deephash.Add(h, n.Pos.Line)
		}
	}
	return h.String()
}
