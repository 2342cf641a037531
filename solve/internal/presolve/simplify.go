package presolve

import "github.com/lutra/lutra/solve/term"

// Simplify returns the term that was added first, with a constant for each part
// that the path leaves one value. Comparisons that intervals leave open are
// offered to decide.
func (t *DAG) Simplify(decide func(comparison *term.Term) (holds, known bool)) *term.Term {
	if cap(t.rewritten) < len(t.code) {
		t.rewritten = make([]*term.Term, 2*len(t.code))
	}
	terms := t.rewritten[:len(t.code)]
	defer clear(terms)
	kept := func(s Slot) bool { return terms[s] == t.code[s].term }
	for s := range t.code {
		in, bounds := &t.code[s], t.bounds[s]
		terms[s] = in.term
		if in.op.IsComparison() && bounds.Lo != bounds.Hi && s < len(t.code)-1 {
			if holds, known := decide(in.term); known {
				terms[s] = term.Bool(holds)
				continue
			}
		}
		switch {
		case in.op == term.OpConst:
		case bounds.Lo == bounds.Hi:
			terms[s] = term.Const(in.width, bounds.Lo)
		case in.op == term.OpVar:
		case in.op == term.OpIte:
			if !kept(in.a) || !kept(in.b) || !kept(in.c) {
				terms[s] = term.Ite(terms[in.a], terms[in.b], terms[in.c])
			}
		case in.readsTerms() && terms[in.a].IsConst() && terms[in.a].Value() < uint64(in.term.Table().Len()):
			terms[s] = terms[t.elements[int(in.c)+int(terms[in.a].Value())]]
		case !kept(in.a) || !kept(in.b):
			terms[s] = in.term.With(terms[in.a], terms[in.b], nil)
			t.Work += workAdd
		}
	}
	return terms[len(terms)-1]
}
