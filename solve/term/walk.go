package term

import "slices"

// treeLimit is the size up to which a term is walked as a tree, which is
// quicker than remembering the parts that were seen.
const treeLimit = 96

// treeFuel is how many parts are visited as a tree by a walk that can skip most.
const treeFuel = 1024

// numChildren counts the operands of t and the symbolic table that it reads.
func (t *Term) numChildren() int {
	if t.op == OpSelect {
		return 1 + len(t.rest.table.elements)
	}
	return t.NumArgs()
}

func (t *Term) child(i int) *Term {
	if t.op == OpSelect && i > 0 {
		return t.rest.table.elements[i-1]
	}
	return t.Arg(i)
}

// Walk calls visit for the parts of t, t included, each after its operands and
// the elements of its table, unless those are all constants. It leaves out a
// part, with all below it, when done reports true; visit must see to it that
// done does so from then on. Walk uses no stack in proportion to t's depth.
func Walk(t *Term, done func(*Term) bool, visit func(*Term)) {
	if done(t) {
		return
	}
	type frame struct {
		t    *Term
		next int
	}
	stack := append(make([]frame, 0, 32), frame{t: t})
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if top.next == top.t.numChildren() {
			visit(top.t)
			stack = stack[:len(stack)-1]
			continue
		}
		child := top.t.child(top.next)
		top.next++
		if !done(child) {
			stack = append(stack, frame{t: child})
		}
	}
}

// Vars returns the variables of t, each once, in the order of their first use.
func Vars(t *Term) []*Term { return AppendVars(nil, t) }

// AppendVars appends to vars the variables of t that are not among them yet.
func AppendVars(vars []*Term, t *Term) []*Term {
	if t.sole != nil || t.size <= treeLimit && len(vars) <= treeLimit {
		return appendTreeVars(vars, t)
	}
	listed := make(map[uint64]bool, len(vars))
	for _, v := range vars {
		listed[v.lo] = true
	}
	seen := map[*Term]bool{}
	Walk(t, func(t *Term) bool {
		if v := t.sole; v != nil && !listed[v.lo] {
			listed[v.lo] = true
			vars = append(vars, v)
		}
		return t.sole != nil || t.op == OpConst || seen[t]
	}, func(t *Term) { seen[t] = true })
	return vars
}

func appendTreeVars(vars []*Term, t *Term) []*Term {
	if t.sole != nil {
		for _, v := range vars {
			if v.lo == t.sole.lo {
				return vars
			}
		}
		return append(vars, t.sole)
	}
	for i := range t.numChildren() {
		vars = appendTreeVars(vars, t.child(i))
	}
	return vars
}

// Substitute replaces each variable v of t by replace(v), a term of the same
// width, and simplifies the result. Nil leaves the variable as it is.
func Substitute(t *Term, replace func(v *Term) *Term) *Term {
	s := substitution{replace: replace}
	if t.size > treeLimit {
		s.results = map[*Term]*Term{}
		Walk(t, func(t *Term) bool { return t.op == OpConst || s.results[t] != nil },
			func(t *Term) { s.results[t] = s.rebuild(t) })
	}
	return s.result(t)
}

type substitution struct {
	replace func(v *Term) *Term
	results map[*Term]*Term // nil for a small term
	tables  map[*Table]*Table
}

func (s *substitution) result(t *Term) *Term {
	switch {
	case t == nil || t.op == OpConst:
		return t
	case s.results != nil:
		return s.results[t]
	}
	return s.rebuild(t)
}

func (s *substitution) rebuild(t *Term) *Term {
	if t.op == OpVar {
		if r := s.replace(t); r != nil {
			return r
		}
		return t
	}
	a, b := s.result(t.a), s.result(t.b)
	switch {
	case t.op == OpSelect:
		if table := s.table(t.rest.table); table != t.rest.table || a != t.a {
			return Select(table, a)
		}
	case t.op == OpIte:
		if c := s.result(t.rest.otherwise); a != t.a || b != t.b || c != t.rest.otherwise {
			return Ite(a, b, c)
		}
	case a != t.a || b != t.b:
		return t.With(a, b, nil)
	}
	return t
}

func (s *substitution) table(old *Table) *Table {
	if old.IsConst() {
		return old
	}
	if table := s.tables[old]; table != nil {
		return table
	}
	table, elements := old, make([]*Term, len(old.elements))
	for i, e := range old.elements {
		elements[i] = s.result(e)
	}
	if !slices.Equal(elements, old.elements) {
		table = NewTable(old.Width(), elements)
	}
	if s.tables == nil {
		s.tables = map[*Table]*Table{}
	}
	s.tables[old] = table
	return table
}
