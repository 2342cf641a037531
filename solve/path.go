package solve

import (
	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/term"
)

// A Path is a satisfiable path condition and a model of it. It is immutable,
// shares most of its memory with the path that it extends, and may be used by
// any goroutine and any Solver. Nil is the empty path.
type Path struct {
	last *constraint
	// The newest entry stays out of the index, where it hides any older one.
	// Both sides of a branch thus share one index, and a run of conditions on
	// one subject never changes it.
	newest entry
	index  *index
}

// constraint is a condition that was added to a path.
type constraint struct {
	cond     *term.Term
	previous *constraint
	earlier  *constraint // the one before it on the same subject
	position int32       // from 1
	negated  bool
}

// entry is what a path knows of a subject. Every constraint is read as "the
// subject lies in this set": x+1 < 5 has the subject x, and x < y is its own.
type entry struct {
	subject *term.Term
	set     valueset.Set // the intersection over all its constraints, or less if the path implies so
	last    *constraint  // the newest of those, if there is one
	value   uint64       // a variable's, in the model
	group   *group       // a variable's, if it is part of another subject
}

func (c *constraint) term() *term.Term {
	if c.negated {
		return term.Not(c.cond)
	}
	return c.cond
}

// find returns the entry of a subject, or nil.
func (p *Path) find(subject *term.Term) *entry {
	switch {
	case p == nil:
		return nil
	case p.newest.subject != nil && term.Equal(p.newest.subject, subject):
		return &p.newest
	}
	return p.index.find(subject)
}

// entryOf is find that makes up an entry for a subject that has none.
func (p *Path) entryOf(subject *term.Term) entry {
	if e := p.find(subject); e != nil {
		return *e
	}
	return entry{subject: subject, set: valueset.All(subject.Width())}
}

// settled returns a copy of p that has every entry in its index, but for that
// of a subject which is about to be replaced.
func (p *Path) settled(replaced *term.Term) Path {
	if p == nil {
		return Path{}
	}
	next := Path{last: p.last, index: p.index}
	if p.newest.subject != nil && (replaced == nil || !term.Equal(p.newest.subject, replaced)) {
		next.index = p.index.with(p.newest)
	}
	return next
}

// assignment gives a variable a value.
type assignment struct {
	variable *term.Term
	value    uint64
}

// assign changes the model of a path that is not shared yet.
func (p *Path) assign(changes []assignment) {
	for _, c := range changes {
		if p.newest.subject != nil && term.Equal(p.newest.subject, c.variable) {
			p.newest.value = c.value
			continue
		}
		e := p.entryOf(c.variable)
		e.value = c.value
		p.index = p.index.with(e)
	}
}

// Preferring returns a path with the same constraints whose model gives v a value, unless p
// mentions v. The model keeps that value for as long as it satisfies what is added.
func (p *Path) Preferring(v *term.Term, value uint64) *Path {
	if value == 0 || p.Mentions(v) {
		return p
	}
	next := p.settled(nil)
	next.assign([]assignment{{v, value & term.Mask(v.Width())}})
	return &next
}

// Len returns the number of constraints.
func (p *Path) Len() int {
	if p == nil || p.last == nil {
		return 0
	}
	return int(p.last.position)
}

// Mentions is false only if no constraint has the variable v.
func (p *Path) Mentions(v *term.Term) bool { return p.find(v) != nil }

// Eval returns the value of t in the path's model. A variable that the path has
// never met is 0.
func (p *Path) Eval(t *term.Term) uint64 {
	return term.Eval(t, func(v *term.Term) uint64 {
		if e := p.find(v); e != nil {
			return e.value
		}
		return 0
	})
}

// Constraints returns the constraints, oldest first. Together they mean the
// same as the conditions that were added, but each may have been simplified by
// those before it, split into parts, or left out as implied. The constraints of
// a path begin with those of every path that it extends.
func (p *Path) Constraints() []*term.Term {
	all := make([]*term.Term, p.Len())
	if p != nil {
		for c := p.last; c != nil; c = c.previous {
			all[c.position-1] = c.term()
		}
	}
	return all
}

// Vars returns the variables of the constraints, in the order of first use.
func (p *Path) Vars() []*term.Term { return variablesOf(p.Constraints()...) }

func variablesOf(terms ...*term.Term) []*term.Term {
	var finder variableFinder
	for _, t := range terms {
		finder.visit(t)
	}
	return finder.found
}

// variableFinder lists the variables of many terms, and walks a large part that
// they share only once.
type variableFinder struct {
	found  []*term.Term
	listed map[uint64]bool
	walked map[*term.Term]bool
}

func (f *variableFinder) visit(t *term.Term) {
	const small = 16
	if f.listed == nil {
		f.listed, f.walked = map[uint64]bool{}, map[*term.Term]bool{}
	}
	term.Walk(t, func(part *term.Term) bool {
		if part.SoleVar() == nil && part.Size() > small {
			return f.walked[part]
		}
		var buffer [small]*term.Term
		for _, v := range term.AppendVars(buffer[:0], part) {
			if !f.listed[v.Value()] {
				f.listed[v.Value()] = true
				f.found = append(f.found, v)
			}
		}
		return true
	}, func(part *term.Term) { f.walked[part] = true })
}
