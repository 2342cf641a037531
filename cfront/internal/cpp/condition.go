package cpp

import (
	"strconv"
	"strings"
)

// condition evaluates the expression of an #if.
func (p *preprocessor) condition(hash Token, tokens []Token) bool {
	p.inIf = true
	e := evaluator{p: p, hash: hash, tokens: p.expandAll(tokens)}
	p.inIf = false
	p.Dialect.respell(e.tokens)
	v := e.expression(0, true)
	if len(e.tokens) > 0 {
		p.fail(hash, "%s is not expected in this condition", e.tokens[0].Text)
	}
	return v.bits != 0
}

func (p *preprocessor) defined(at Token) Token {
	name, closed := p.next(), true
	if name.Is("(") {
		name = p.next()
		end := p.next()
		closed = end.Is(")")
	}
	if name.Kind != Identifier || !closed {
		p.fail(at, `"defined" needs the name of a macro`)
	}
	return truth(p.isDefined(at, name.Text))
}

// isDefined answers a condition that asks about a name.
func (p *preprocessor) isDefined(at Token, name string) bool {
	defined := p.macros[name] != nil
	if !defined && p.TestedUndefined != nil {
		p.TestedUndefined(name, p.out.Files[at.File], at.Line)
	}
	return defined
}

// integer is an intmax_t or a uintmax_t.
type integer struct {
	bits     uint64
	unsigned bool
}

func boolean(holds bool) integer {
	if holds {
		return integer{bits: 1}
	}
	return integer{}
}

type evaluator struct {
	p      *preprocessor
	hash   Token
	tokens []Token
	depth  int
}

func (e *evaluator) take() Token {
	if len(e.tokens) == 0 {
		e.p.fail(e.hash, "this condition is cut short")
	}
	t := e.tokens[0]
	e.tokens = e.tokens[1:]
	return t
}

func (e *evaluator) expect(punctuator string) {
	if t := e.take(); !t.Is(punctuator) {
		e.p.fail(e.hash, "%s is not expected in this condition", t.Text)
	}
}

const unaryPrecedence = 13

// precedence is 0 for what is not a binary operator.
func precedence(operator string) int {
	for level, operators := range [...]string{" , ", " ? ", " || ", " && ", " | ", " ^ ", " & ", " == != ", " < <= > >= ", " << >> ", " + - ", " * / % "} {
		if at := strings.Index(operators, operator+" "); at > 0 && operators[at-1] == ' ' {
			return level + 1
		}
	}
	return 0
}

// expression reads the operators that bind tighter than above. live is false
// in an operand that is not evaluated.
func (e *evaluator) expression(above int, live bool) integer {
	if e.depth++; e.depth > MaxNesting {
		e.p.fail(e.hash, "this condition nests deeper than the limit of %d", MaxNesting)
	}
	x := e.operand(live)
	for len(e.tokens) > 0 && precedence(e.tokens[0].Text) > above {
		operator := e.take().Text
		level := precedence(operator)
		switch operator {
		case "?":
			yes := e.expression(0, live && x.bits != 0)
			e.expect(":")
			no := e.expression(level-1, live && x.bits == 0)
			if x.bits != 0 {
				no.bits = yes.bits
			}
			x = integer{no.bits, yes.unsigned || no.unsigned}
		case "&&":
			x = boolean(e.expression(level, live && x.bits != 0).bits != 0 && x.bits != 0)
		case "||":
			x = boolean(e.expression(level, live && x.bits == 0).bits != 0 || x.bits != 0)
		default:
			x = e.binary(operator, x, e.expression(level, live), live)
		}
	}
	e.depth--
	return x
}

func (e *evaluator) operand(live bool) integer {
	t := e.take()
	switch {
	case t.Kind == Identifier:
		e.p.isDefined(e.hash, t.Text)
		return integer{}
	case t.Kind == Number:
		digits := strings.TrimRight(strings.ReplaceAll(t.Text, "'", ""), "uUlL")
		n, err := strconv.ParseUint(digits, 0, 64)
		if err != nil {
			e.p.fail(e.hash, "%s is not an integer", t.Text)
		}
		return integer{n, int64(n) < 0 || strings.ContainsAny(t.Text[len(digits):], "uU")}
	case t.Kind == Character:
		return integer{uint64(CharacterValue(t.Text)), t.Text[0] == 'u' || t.Text[0] == 'U'}
	case t.Is("("):
		x := e.expression(0, live)
		e.expect(")")
		return x
	case t.Kind != Punctuator || len(t.Text) > 1 || !strings.Contains("+-~!", t.Text):
		e.p.fail(e.hash, "%s is not expected in this condition", t.Text)
	}
	x := e.expression(unaryPrecedence, live)
	switch t.Text {
	case "-":
		x.bits = -x.bits
	case "~":
		x.bits = ^x.bits
	case "!":
		x = boolean(x.bits == 0)
	}
	return x
}

func (e *evaluator) binary(operator string, x, y integer, live bool) integer {
	unsigned, a, b := x.unsigned || y.unsigned, x.bits, y.bits
	less := func(a, b uint64) bool { return unsigned && a < b || !unsigned && int64(a) < int64(b) }
	switch operator {
	case ",":
		return y
	case "==", "!=":
		return boolean((a == b) == (operator == "=="))
	case "<", ">=":
		return boolean(less(a, b) == (operator == "<"))
	case ">", "<=":
		return boolean(less(b, a) == (operator == ">"))
	case "<<", ">>":
		return shift(x, y, operator == "<<")
	case "/", "%":
		if b == 0 && live {
			e.p.fail(e.hash, "this condition divides by zero")
		}
		quotient := a / max(b, 1)
		if !unsigned {
			quotient = uint64(int64(a) / int64(max(b, 1)))
		}
		if operator == "%" {
			return integer{a - quotient*b, unsigned}
		}
		return integer{quotient, unsigned}
	}
	return integer{[...]uint64{a + b, a - b, a * b, a & b, a | b, a ^ b}[strings.Index("+-*&|^", operator)], unsigned}
}

func shift(x, count integer, left bool) integer {
	if !count.unsigned && int64(count.bits) < 0 {
		count.bits, left = -count.bits, !left
	}
	switch {
	case left:
		x.bits <<= count.bits
	case x.unsigned:
		x.bits >>= count.bits
	default:
		x.bits = uint64(int64(x.bits) >> count.bits)
	}
	return x
}
