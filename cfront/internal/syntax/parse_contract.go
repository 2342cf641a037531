package syntax

// Contract is CBMC's clauses after the declarator of a function, or the head of a loop.
type Contract struct {
	Requires, Ensures, Invariants []Expr
	// Decreases is a tuple, in lexicographic order.
	Decreases []Expr
	// HasAssigns tells an empty clause from none.
	HasAssigns     bool
	Assigns, Frees []Target
	// History has the calls of __CPROVER_old and __CPROVER_loop_entry.
	History []*Call
	// Result is __CPROVER_return_value, for a function.
	Result *Decl
}

// Target is what may be assigned or freed, if Condition is nil or holds.
type Target struct{ Condition, X Expr }

// Clause is where a clause of a contract stands.
type Clause struct {
	Pos     Pos
	Keyword string
	OfLoop  bool
}

func (p *parser) startsClause() bool {
	switch p.Text {
	case "__CPROVER_requires", "__CPROVER_ensures", "__CPROVER_assigns", "__CPROVER_frees",
		"__CPROVER_loop_invariant", "__CPROVER_decreases":
		return p.word != nil && p.word.decl == nil && p.peek().spelling == "("
	}
	return false
}

// functionContract reads the clauses that follow the declarator of d, if there are any.
func (p *parser) functionContract(d *Decl) {
	if d.Parameters() == nil || !p.startsClause() {
		return
	}
	p.openScope()
	p.bindParameters(d.Parameters())
	returned := Type{Base: d.Type.Base, Derived: d.Type.Derived[:len(d.Type.Derived)-1]}
	result := &Decl{Name: "__CPROVER_return_value", Pos: d.Pos, Scope: BlockScope, Type: returned}
	p.bind(p.wordFor(result.Name), result)
	d.Contract = p.clauses(&Contract{Result: result})
	p.closeScope()
}

// loopContract adds to s the clauses that come next.
func (p *parser) loopContract(s *Loop) {
	if !p.startsClause() {
		return
	}
	if s.Contract == nil {
		s.Contract = &Contract{}
	}
	p.clauses(s.Contract)
}

func (p *parser) clauses(c *Contract) *Contract {
	outer := p.contract
	p.contract = c
	for p.startsClause() {
		clause := Clause{p.here(), p.Text, c.Result == nil}
		p.unit.Clauses = append(p.unit.Clauses, clause)
		p.next()
		p.expect("(")
		switch keyword := clause.Keyword; {
		case keyword == "__CPROVER_assigns":
			c.Assigns, c.HasAssigns = p.targets(c.Assigns), true
		case keyword == "__CPROVER_frees":
			c.Frees = p.targets(c.Frees)
		case keyword == "__CPROVER_requires" && !clause.OfLoop:
			c.Requires = append(c.Requires, p.expression())
		case keyword == "__CPROVER_ensures" && !clause.OfLoop:
			c.Ensures = append(c.Ensures, p.expression())
		case keyword == "__CPROVER_loop_invariant" && clause.OfLoop:
			c.Invariants = append(c.Invariants, p.expression())
		case keyword == "__CPROVER_decreases" && clause.OfLoop:
			for more := !p.is(")"); more; more = p.accept(",") {
				c.Decreases = append(c.Decreases, p.assignment())
			}
		default:
			failAt(p.unit.Position(clause.Pos), "%s does not belong in this kind of contract", keyword)
		}
		p.expect(")")
	}
	p.contract = outer
	return c
}

// targets appends groups of the form "condition: a, b", which semicolons part.
func (p *parser) targets(list []Target) []Target {
	for !p.is(")") {
		t := Target{X: p.assignment()}
		if p.accept(":") {
			t = Target{t.X, p.assignment()}
		}
		for list = append(list, t); p.accept(","); {
			list = append(list, Target{t.Condition, p.assignment()})
		}
		if !p.accept(";") {
			break
		}
	}
	return list
}

// noteHistory records a call that asks for an earlier value.
func (p *parser) noteHistory(call *Call) *Call {
	name, ok := call.Callee.(*Ident)
	if p.contract != nil && ok && len(call.Args) == 1 && (name.Decl.Name == "__CPROVER_old" || name.Decl.Name == "__CPROVER_loop_entry") {
		p.contract.History = append(p.contract.History, call)
	}
	return call
}
