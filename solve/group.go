package solve

// This file keeps constraint independence, as in Cadar, Dunbar and Engler, "KLEE" (2008),
// up to date as a path grows.

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// group is a set of subjects that are connected by their variables, and so
// independent of all others. The groups of a path form a persistent union-find:
// one variable leads each, and the entries of the rest point towards it.
type group struct {
	leader *term.Term // if set, the group is that variable's, and the rest is unused

	subject       *term.Term // a member, or nil where two groups merged
	older, merged *group     // the other members
	size          int
}

// leaderOf returns the entry that holds the group of a variable's entry.
func (p *Path) leaderOf(e *entry) *entry {
	for e.group.leader != nil {
		e = p.find(e.group.leader)
	}
	return e
}

// groupOf returns the group of a variable, or nil.
func (p *Path) groupOf(v *term.Term) *group {
	if e := p.find(v); e != nil && e.group != nil {
		return p.leaderOf(e).group
	}
	return nil
}

// join puts a new subject in one group with its variables, in a path that is
// settled and not shared yet. No variable may be listed twice.
func (p *Path) join(subject *term.Term, vars []*term.Term) {
	leader := p.entryOf(vars[0])
	for _, v := range vars {
		if e := p.find(v); e != nil && e.group != nil {
			e = p.leaderOf(e)
			if leader.group == nil || leader.group.leader != nil || e.group.size > leader.group.size {
				leader = *e
			}
		}
	}
	var link *group
	for _, v := range vars {
		e := p.entryOf(v)
		if e.group != nil {
			e = *p.leaderOf(&e)
		}
		if term.Equal(e.subject, leader.subject) {
			continue
		}
		if e.group != nil {
			leader.group = &group{older: leader.group, merged: e.group, size: leader.group.size + e.group.size}
		}
		if link == nil {
			link = &group{leader: leader.subject}
		}
		e.group = link
		p.index = p.index.with(e)
	}
	size := 1
	if leader.group != nil {
		size += leader.group.size
	}
	leader.group = &group{subject: subject, older: leader.group, size: size}
	p.index = p.index.with(leader)
}

// appendSubjects appends the members of g. Groups merge by size, so the
// recursion is shallow.
func (g *group) appendSubjects(subjects []*term.Term) []*term.Term {
	for ; g != nil; g = g.older {
		if g.subject != nil {
			subjects = append(subjects, g.subject)
		}
		subjects = g.merged.appendSubjects(subjects)
	}
	return subjects
}

// Related returns, oldest first, the constraints that share variables with terms,
// directly or through each other. The rest have no bearing on their values.
func (p *Path) Related(terms ...*term.Term) []*term.Term {
	var finder variableFinder
	for _, t := range terms {
		finder.visit(t)
	}
	var subjects []*term.Term
	seen := map[*group]bool{}
	for _, v := range finder.found {
		if g := p.groupOf(v); !seen[g] {
			seen[g] = true
			subjects = g.appendSubjects(subjects)
		}
	}
	for _, subject := range subjects {
		finder.visit(subject)
	}
	var found []*constraint
	for _, subject := range append(subjects, finder.found...) {
		for c := p.entryOf(subject).last; c != nil; c = c.earlier {
			found = append(found, c)
		}
	}
	slices.SortFunc(found, func(a, b *constraint) int { return cmp.Compare(a.position, b.position) })
	related := make([]*term.Term, len(found))
	for i, c := range found {
		related[i] = c.term()
	}
	return related
}
