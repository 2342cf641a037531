package syntax

import "slices"

// Most of a typical unit is declarations of system headers that nothing uses. They
// are parsed and then dropped, by reachability from the rest.

// item is a declaration at file scope, with all that lies within it.
type item struct {
	decls       []*Decl
	definitions []Definition
	mentions    []*word // the names with linkage in its expressions
	uses        []*entity
	kept        bool
}

// entity is a name or a tag at file scope.
type entity struct {
	items   []*item // that declare it
	usedBy  *item   // the last
	reached bool
}

type trimmer struct {
	items []*item
	item  *item // the one that is being read
}

func (t *trimmer) startItem() {
	t.item = &item{}
	t.items = append(t.items, t.item)
}

func (t *trimmer) use(e *entity) {
	if e.usedBy != t.item {
		e.usedBy, t.item.uses = t.item, append(t.item.uses, e)
	}
}

func (t *trimmer) provide(e *entity) { e.items = append(e.items, t.item) }

func (t *trimmer) mention(w *word) {
	if w.usedBy != t.item {
		w.usedBy, t.item.mentions = t.item, append(t.item.mentions, w)
	}
}

func (t *trimmer) define(d Definition) { t.item.definitions = append(t.item.definitions, d) }

// isNeeded recognises what a program needs of a header though it does not name
// it: the definitions of a library that is all in a header, and constructors.
func isNeeded(d *Decl) bool {
	isExternal := d.Class != Static && !d.Inline && (d.Body != nil || d.Init != nil)
	return isExternal || d.Type.Attributes.Has("constructor") || d.Type.Attributes.Has("destructor")
}

// collect puts in u the items that are kept, and those that they need.
func (t *trimmer) collect(u *Unit) {
	work := slices.DeleteFunc(slices.Clone(t.items), func(it *item) bool { return !it.kept })
	for i := 0; i < len(work); i++ {
		for _, e := range work[i].uses {
			if e.reached {
				continue
			}
			e.reached = true
			for _, it := range e.items {
				if !it.kept {
					it.kept, work = true, append(work, it)
				}
			}
		}
	}
	for _, it := range t.items {
		if it.kept {
			u.Decls, u.Definitions = append(u.Decls, it.decls...), append(u.Definitions, it.definitions...)
			for _, w := range it.mentions {
				u.Uses = append(u.Uses, w.name)
			}
			continue
		}
		for _, d := range it.decls {
			if d.SeemsFunction {
				u.Dropped = append(u.Dropped, d.Name)
			}
		}
	}
	slices.Sort(u.Uses)
	u.Uses = slices.Compact(u.Uses)
	// The tree leads to tags and words, which must not keep the dropped items alive.
	for _, it := range t.items {
		*it = item{}
	}
}
