package pointsto

import (
	"github.com/lutra/lutra/internal/semantics"
)

// spreadRefusals marks each instance that calls one which may refuse.
func (a *analysis) spreadRefusals() {
	callers := map[*instance][]*instance{}
	var work []*instance
	for _, in := range a.allInstances() {
		for _, c := range in.callees {
			callers[c.instance] = append(callers[c.instance], in)
		}
		if in.refuses {
			work = append(work, in)
		}
	}
	for len(work) > 0 {
		for _, caller := range callers[pop(&work)] {
			if !caller.refuses {
				caller.refuses = true
				work = append(work, caller)
			}
		}
	}
}

// coverRefusals adds to Mod what the real library might write in a case that its
// model refuses.
func (c *collector) coverRefusals() {
	for o := range c.Ref.spans {
		if o.site != nil && o.site.Model && len(c.handed) > 0 && o.isLibrary() {
			c.Mod.add(o, whole)
		}
	}
	a, seen, scanned := c.result.solution, map[*object]bool{}, map[*variable]bool{nil: true}
	for work := c.handed; len(work) > 0; {
		id := pop(&work)
		if id == none || scanned[a.variables[id]] {
			continue
		}
		scanned[a.variables[id]] = true
		for _, l := range a.variables[id].pointsTo.AppendTo(nil) {
			o := a.locations[l].object
			if seen[o] {
				continue
			}
			seen[o] = true
			c.record(access{mode: semantics.Writes, size: unbounded}, a.locations[o.anywhere])
			for _, cell := range o.cells {
				work = append(work, cell.stored)
			}
		}
	}
}

// isLibrary reports whether o, whose site is a model's, is the library's own
// memory rather than what malloc gave to the user's code.
func (o *object) isLibrary() bool { return o.calls[0] == nil || o.calls[0].Func.Model }
