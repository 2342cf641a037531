package syntax

// What CBMC adds to the expressions of C: quantifiers, "==>" and "<==>".

// Quantifier is "__CPROVER_forall { type name; body }", or the same with __CPROVER_exists.
type Quantifier struct {
	Span
	Universal bool
	Variable  *Decl
	Body      Expr

	uses []Pos // of Variable
}

// Mentions reports whether a part of the body names the variable.
func (q *Quantifier) Mentions(part Expr) bool {
	span := part.Extent()
	for _, use := range q.uses {
		if span.First <= use && use <= span.Last {
			return true
		}
	}
	return false
}

func (p *parser) startsQuantifier() bool {
	return (p.Text == "__CPROVER_forall" || p.Text == "__CPROVER_exists") && p.peek().spelling == "{"
}

func (p *parser) quantifier() Expr {
	first := p.here()
	q := &Quantifier{Universal: p.Text == "__CPROVER_forall"}
	p.next()
	p.expect("{")
	p.openScope()
	if !p.startsType(p.token, p.at) {
		p.unexpected("the declaration of a variable")
	}
	s := p.specifiers()
	from := p.declarator(&s, named)
	q.Variable = &Decl{Name: from.word.name, Pos: from.pos, Scope: BlockScope, Type: from.Type}
	p.declare(from.word, q.Variable)
	p.expect(";")
	p.quantifiers = append(p.quantifiers, q)
	q.Body = p.expression()
	p.quantifiers = p.quantifiers[:len(p.quantifiers)-1]
	p.closeScope()
	p.expect("}")
	q.Span = p.from(first)
	return q
}

// noteQuantified records the use of a variable that a quantifier binds.
func (p *parser) noteQuantified(e *Ident) {
	for _, q := range p.quantifiers {
		if q.Variable == e.Decl {
			q.uses = append(q.uses, e.First)
		}
	}
}

// The lexer cuts these operators into tokens of C, in sequences that C has no use for.
func (p *parser) isImplication() bool { return p.is("==") && p.peek().spelling == ">" }
func (p *parser) isEquivalence() bool { return p.is("<=") && p.peek().spelling == "=" }

// precedenceHere is that of the current token as a binary operator of C.
func (p *parser) precedenceHere() int {
	if p.isImplication() || p.isEquivalence() {
		return 0
	}
	return precedence(p.spelling)
}

func negation(x Expr) Expr { return &Unary{x.Extent(), "!", x} }

// equivalence reads "x <==> y" as "!x == !y". The caller restores the depth.
func (p *parser) equivalence() Expr {
	first := p.here()
	x := p.implication()
	for p.isEquivalence() {
		pos := p.expectAt("<=")
		p.expect("=")
		p.expect(">")
		p.nest(1)
		y := p.implication()
		x = &Binary{p.from(first), pos, "==", negation(x), negation(y)}
	}
	return x
}

// implication reads "x ==> y", which groups to the right, as "!x || y".
func (p *parser) implication() Expr {
	first := p.here()
	x := p.binary(1)
	if !p.isImplication() {
		return x
	}
	pos := p.expectAt("==")
	p.expect(">")
	p.nest(1)
	y := p.implication()
	return &Binary{p.from(first), pos, "||", negation(x), y}
}
