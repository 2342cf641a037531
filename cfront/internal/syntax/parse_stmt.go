package syntax

import "github.com/lutra/lutra/cfront/internal/cpp"

func (p *parser) block() *Block {
	p.openScope()
	b := p.blockInScope()
	p.closeScope()
	return b
}

// blockInScope reads a block whose scope is open already.
func (p *parser) blockInScope() *Block {
	inMembers := p.inMembers
	p.inMembers = false
	b := &Block{At: At{p.expectAt("{")}}
	for !p.is("}") {
		if item := p.blockItem(); item != nil {
			b.Items = append(b.Items, item)
		}
	}
	b.End = p.expectAt("}")
	p.inMembers = inMembers
	return b
}

// blockItem returns nil for one that has no effect.
func (p *parser) blockItem() Stmt {
	if p.accept("__label__") {
		for more := true; more; more = p.accept(",") {
			w := p.identifier()
			p.save(w)
			w.label = &Label{Name: w.name, function: p.function.level}
		}
		p.expect(";")
		return nil
	}
	if p.opensDeclaration() {
		return p.declaration(BlockScope)
	}
	p.attributes(nil)
	if p.startsLabel() {
		return p.label()
	}
	return p.unlabelled()
}

func (p *parser) opensDeclaration() bool {
	t, at := p.pastAttributes(p.at)
	if t.word != nil && p.classify(p.after(at)).spelling == ":" {
		return false
	}
	return p.startsDeclaration(t, at) || p.contextual(t, at) == "_Static_assert"
}

func (p *parser) startsLabel() bool {
	return p.is("case") || p.is("default") || p.word != nil && p.peek().spelling == ":"
}

func (p *parser) label() Stmt {
	at := At{p.here()}
	if p.word != nil {
		l := p.labelNamed(p.word)
		if l.defined {
			p.fail("the label %s is defined twice", l.Name)
		}
		l.defined = true
		p.next()
		p.expect(":")
		return &Labelled{at, l}
	}
	c := &Case{At: at}
	if !p.accept("default") {
		p.next()
		c.Low = p.conditional()
		if p.accept("...") {
			c.High = p.conditional()
		}
	}
	p.expect(":")
	return c
}

func (p *parser) labelNamed(w *word) *Label {
	f := p.function
	switch {
	case f == nil:
		p.fail("the label %s is outside any function", w.name)
	case w.label != nil:
		return w.label
	case f.labels == nil:
		f.labels = map[string]*Label{}
	}
	if f.labels[w.name] == nil {
		f.labels[w.name] = &Label{Name: w.name, function: f.level}
	}
	return f.labels[w.name]
}

// labelUse reads the name of a label that is jumped to, or whose address is taken.
func (p *parser) labelUse() *Label {
	pos := p.here()
	l, f := p.labelNamed(p.identifier()), p.function
	for ; f.level > l.function; f = f.outer {
		f.body.Jumps = append(f.body.Jumps, l)
	}
	if l.firstUse == 0 {
		l.firstUse, f.used = pos, append(f.used, l)
	}
	return l
}

// statement reads one that lies within another, and is a scope of its own.
func (p *parser) statement() Stmt {
	p.nest(statementDepth)
	p.openScope()
	var labels []Stmt
	for p.attributes(nil); p.startsLabel(); p.attributes(nil) {
		labels = append(labels, p.label())
	}
	at := At{p.here()}
	s := p.unlabelled()
	if s == nil {
		s = &Sequence{at, labels}
	} else if labels != nil {
		s = &Sequence{at, append(labels, s)}
	}
	p.closeScope()
	p.depth -= statementDepth
	return s
}

// unlabelled returns nil for an empty statement.
func (p *parser) unlabelled() Stmt {
	switch p.current() {
	case ";":
		p.next()
		return nil
	case "{":
		return p.block()
	case "if", "switch", "for", "while", "do":
		p.openScope()
		s := p.control()
		p.closeScope()
		return s
	case "goto", "break", "continue", "return":
		return p.jump()
	case "asm":
		return p.asm()
	}
	return p.expressionStatement()
}

func (p *parser) expressionStatement() Stmt {
	s := &ExprStmt{At: At{p.here()}}
	s.X = p.expression()
	s.End = p.expectAt(";")
	return s
}

// test reads "(x)", and returns where the ")" is.
func (p *parser) test() (Expr, Pos) {
	p.expect("(")
	x := p.expression()
	return x, p.expectAt(")")
}

// optional reads an expression, if there is one, and the token that ends it.
func (p *parser) optional(end string) (x Expr, pos Pos) {
	if !p.is(end) {
		x = p.expression()
	}
	return x, p.expectAt(end)
}

func (p *parser) control() Stmt {
	at, keyword := At{p.here()}, p.spelling
	p.next()
	switch keyword {
	case "if":
		s := &If{At: at}
		s.Test, s.End = p.test()
		s.Then = p.statement()
		if p.accept("else") {
			s.Else = p.statement()
		}
		return s
	case "switch":
		s := &Switch{At: at}
		s.X, s.End = p.test()
		s.Body = p.statement()
		return s
	}
	s := &Loop{At: at, Keyword: keyword}
	switch keyword {
	case "do":
		p.loopContract(s)
		s.Body = p.statement()
		p.expect("while")
		s.Test, s.TestEnd = p.test()
		p.loopContract(s)
		p.expect(";")
		return s
	case "while":
		s.Test, s.TestEnd = p.test()
	default:
		p.expect("(")
		if p.opensDeclaration() {
			s.Init = p.declaration(BlockScope)
		} else if !p.accept(";") {
			s.Init = p.expressionStatement()
		}
		s.Test, s.TestEnd = p.optional(";")
		s.Step, s.StepEnd = p.optional(")")
	}
	p.loopContract(s)
	s.Body = p.statement()
	return s
}

func (p *parser) jump() Stmt {
	s := &Jump{At: At{p.here()}, Keyword: p.spelling}
	p.next()
	switch {
	case s.Keyword == "return" && !p.is(";"), s.Keyword == "goto" && p.accept("*"):
		s.X = p.expression()
	case s.Keyword == "goto":
		s.Label = p.labelUse()
	}
	s.End = p.expectAt(";")
	return s
}

func (p *parser) asm() *Asm {
	s := &Asm{At: At{p.here()}}
	for p.next(); p.is("volatile") || p.is("inline") || p.is("goto") || p.is("const"); {
		p.next()
	}
	p.expect("(")
	s.Template = p.stringText()
	s.Extended = p.is(":")
	for _, entry := range []func(){
		func() { s.Outputs = append(s.Outputs, p.asmOperand()) },
		func() { s.Inputs = append(s.Inputs, p.asmOperand()) },
		func() { s.Clobbers = append(s.Clobbers, p.stringText()) },
		func() { s.Labels = append(s.Labels, p.labelUse()) },
	} {
		if !p.accept(":") {
			break
		}
		for more := p.Kind == cpp.String || p.word != nil || p.is("["); more; more = p.accept(",") {
			entry()
		}
	}
	p.expect(")")
	s.End = p.expectAt(";")
	return s
}

func (p *parser) asmOperand() (o AsmOperand) {
	if p.accept("[") {
		o.Name = p.identifier().name
		p.expect("]")
	}
	o.Constraint = p.stringText()
	o.X, _ = p.test()
	return o
}
