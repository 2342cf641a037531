package syntax

import (
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
)

// mark is the start of an expression.
type mark struct {
	first Pos
	depth int
}

// begin starts an expression, whose tokens all get positions and text.
func (p *parser) begin() mark {
	p.expressions++
	if p.expressions == 1 {
		p.pos = 0 // a position that it has already has no text
	}
	m := mark{p.here(), p.depth}
	p.nest(1)
	return m
}

func (p *parser) end(m mark) { p.expressions, p.depth = p.expressions-1, m.depth }

func (p *parser) from(first Pos) Span { return Span{first, p.last} }

func (p *parser) expression() Expr {
	m := p.begin()
	x := p.assignment()
	if p.is(",") {
		list := []Expr{x}
		for p.accept(",") {
			list = append(list, p.assignment())
		}
		x = &Comma{p.from(m.first), list}
	}
	p.end(m)
	return x
}

func (p *parser) assignment() Expr {
	m := p.begin()
	x := p.conditional()
	switch op := p.spelling; op {
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=":
		pos := p.expectAt(op)
		y := p.assignment()
		x = &Assign{p.from(m.first), pos, op, x, y}
	}
	p.end(m)
	return x
}

func (p *parser) conditional() Expr {
	m := p.begin()
	x := p.equivalence()
	if p.is("?") {
		c := &Conditional{OpPos: p.expectAt("?"), Test: x}
		if !p.is(":") {
			c.Yes = p.expression()
		}
		p.expect(":")
		c.No = p.conditional()
		c.Span, x = p.from(m.first), c
	}
	p.end(m)
	return x
}

// precedence is higher for a binary operator that binds more tightly, and 0 for
// any other token.
func precedence(spelling string) int {
	switch spelling {
	case "||":
		return 1
	case "&&":
		return 2
	case "|":
		return 3
	case "^":
		return 4
	case "&":
		return 5
	case "==", "!=":
		return 6
	case "<", ">", "<=", ">=":
		return 7
	case "<<", ">>":
		return 8
	case "+", "-":
		return 9
	case "*", "/", "%":
		return 10
	}
	return 0
}

// binary reads operators of at least a precedence, by precedence climbing.
func (p *parser) binary(least int) Expr {
	first, depth := p.here(), p.depth
	x := p.unary()
	for level := p.precedenceHere(); level >= least; level = p.precedenceHere() {
		op := p.spelling
		pos := p.expectAt(op)
		p.nest(1)
		y := p.binary(level + 1)
		x = &Binary{p.from(first), pos, op, x, y}
	}
	p.depth = depth
	return x
}

// unary reads a unary expression or a cast.
func (p *parser) unary() Expr {
	first := p.here()
	switch op := p.current(); op {
	case "++", "--", "&", "*", "+", "-", "~", "!", "__real__", "__imag__":
		p.next()
		x := p.operand()
		if name, ok := x.(*Ident); ok && op == "&" {
			name.Decl.AddressTaken = true
		}
		return &Unary{p.from(first), op, x}
	case "sizeof", "_Alignof", "__alignof__":
		p.next()
		x := p.queried()
		return &Unary{p.from(first), op, x}
	case "&&":
		p.next()
		label := p.labelUse()
		return &LabelAddress{p.from(first), label}
	}
	if !p.opensType() {
		return p.postfix(first, p.primary())
	}
	t := p.parenthesisedType()
	if p.is("{") {
		return p.compoundLiteral(first, t)
	}
	x := p.operand()
	return &Cast{p.from(first), t, x}
}

// operand reads that of a prefix operator.
func (p *parser) operand() Expr {
	p.nest(1)
	x := p.unary()
	p.depth--
	return x
}

// queried reads the operand of sizeof or the like.
func (p *parser) queried() Expr {
	if !p.opensType() {
		return p.operand()
	}
	first := p.here()
	t := p.parenthesisedType()
	if p.is("{") {
		return p.compoundLiteral(first, t)
	}
	return &TypeOperand{p.from(first), t}
}

func (p *parser) opensType() bool { return p.is("(") && p.startsType(p.peek(), p.after(p.at)) }

func (p *parser) parenthesisedType() Type {
	p.expect("(")
	t := p.typeName()
	p.expect(")")
	return t
}

// parenthesisedOperand reads "(type)" or "(expression)".
func (p *parser) parenthesisedOperand() Expr {
	p.expect("(")
	x := p.typeOr(p.expression)
	p.expect(")")
	return x
}

// typeOr reads a type if one comes next, and otherwise an expression.
func (p *parser) typeOr(expression func() Expr) Expr {
	if !p.startsType(p.token, p.at) {
		return expression()
	}
	m := p.begin()
	t := p.typeName()
	p.end(m)
	return &TypeOperand{p.from(m.first), t}
}

func (p *parser) compoundLiteral(first Pos, t Type) Expr {
	init := p.initialiser()
	return p.postfix(first, &CompoundLiteral{p.from(first), t, init})
}

func (p *parser) postfix(first Pos, x Expr) Expr {
	for depth := p.depth; ; p.nest(1) {
		switch op := p.spelling; op {
		case "[":
			open := p.expectAt("[")
			y := p.expression()
			p.expect("]")
			x = &Index{p.from(first), open, x, y}
		case "(":
			open := p.expectAt("(")
			args := p.arguments(x)
			x = p.noteHistory(&Call{p.from(first), open, x, args})
		case ".", "->":
			p.next()
			name := p.memberName()
			x = &Select{p.from(first), op == "->", x, name}
		case "++", "--":
			p.next()
			x = &Postfix{p.from(first), op, x}
		default:
			p.depth = depth
			return x
		}
	}
}

// memberName reads the name of a member. That no struct has it is found here, so
// that a unit which needs other headers fails early.
func (p *parser) memberName() string {
	if p.word != nil && !p.word.isMember {
		p.fail("there is no member named %s", p.Text)
	}
	return p.identifier().name
}

// arguments reads those of a call, after the "(". A builtin may take types.
func (p *parser) arguments(callee Expr) []Expr {
	name, _ := callee.(*Ident)
	for name != nil && name.Decl.Name == "__builtin_has_attribute" && !p.is(")") {
		p.skipBrackets() // one of these is neither a type nor an expression
	}
	var args []Expr
	for more := !p.is(")"); more; more = p.accept(",") {
		if name != nil && isBuiltin(name.Decl.Name) {
			args = append(args, p.typeOr(p.assignment))
		} else {
			args = append(args, p.assignment())
		}
	}
	p.expect(")")
	return args
}

func isBuiltin(name string) bool { return strings.HasPrefix(name, "__builtin_") }

func (p *parser) primary() Expr {
	first, text := p.here(), p.Text
	switch {
	case p.word != nil && p.startsQuantifier():
		return p.quantifier()
	case p.word != nil:
		return p.name()
	case p.Kind == cpp.Number:
		p.next()
		return &Number{p.from(first), text}
	case p.Kind == cpp.Character:
		if len(text) == len(cpp.Prefix(text))+len("''") {
			p.fail("an empty character constant")
		}
		p.next()
		return &Character{p.from(first), text}
	case p.Kind == cpp.String:
		var parts []string
		for ; p.Kind == cpp.String; p.next() {
			parts = append(parts, p.Text)
		}
		return &String{p.from(first), parts}
	case p.is("_Generic"):
		return p.generic()
	case !p.is("("):
		p.unexpected("an expression")
	}
	p.next()
	if !p.is("{") {
		x := p.expression()
		p.expect(")")
		return x
	}
	if p.function == nil {
		p.fail("a statement expression is outside any function")
	}
	body := p.block()
	p.expect(")")
	return &StatementExpr{p.from(first), body}
}

func (p *parser) name() Expr {
	w, at := p.word, Span{p.here(), p.here()}
	e := &Ident{Span: at}
	switch {
	case w.isType():
		p.fail("%s is a type, and an expression is needed", w.name)
	case w.decl != nil:
		e.Decl = p.resolve(w)
		p.noteQuantified(e)
	case w.name == "__func__" || w.name == "__FUNCTION__" || w.name == "__PRETTY_FUNCTION__":
		e.Decl = p.functionName(at.First)
	case w.name == "true" || w.name == "false" || w.name == "nullptr":
		p.next()
		return &Predefined{at, w.name}
	case p.peek().spelling == "(" || w.implicit != nil || isBuiltin(w.name):
		e.Decl = p.implicitDeclaration(w, at.First)
	default:
		p.fail("undefined: %s", w.name)
	}
	p.next()
	return e
}

func (p *parser) generic() Expr {
	first := p.expectAt("_Generic")
	p.expect("(")
	e := &Generic{X: p.typeOr(p.assignment)}
	for p.accept(",") {
		var choice Association
		if !p.accept("default") {
			if !p.startsType(p.token, p.at) {
				p.unexpected("a type")
			}
			t := p.typeName()
			choice.Type = &t
		}
		p.expect(":")
		choice.X = p.assignment()
		e.Choices = append(e.Choices, choice)
	}
	p.expect(")")
	e.Span = p.from(first)
	return e
}
