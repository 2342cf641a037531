// Package smtlib writes terms in SMT-LIB 2.6, for other solvers and for people.
package smtlib

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/lutra/lutra/solve/term"
)

// Write writes a script that asks whether all of some conditions, which have one bit each, can
// hold. Each variable is a bit-vector, under its [term.Term.Name] if it has one. To show another
// term, equate it with a [term.Named] variable.
func Write(w io.Writer, conditions ...*term.Term) error {
	s := &script{uses: map[uint64]int{}, written: map[*term.Term]expr{}, alike: map[uint64][]*term.Term{}, taken: map[string]bool{}, tables: map[*term.Table]string{}}
	logic, seen := "QF_BV", map[*term.Term]bool{}
	var parts []*term.Term
	for i, c := range conditions {
		if c.Width() != 1 {
			return fmt.Errorf("condition %d has %d bits, where it needs one", i+1, c.Width())
		}
		if c.HasFloat() {
			logic = "QF_BVFP"
		}
		term.Walk(c, func(t *term.Term) bool {
			s.uses[t.Hash()]++
			return seen[t]
		}, func(t *term.Term) { seen[t], parts = true, append(parts, t) })
	}
	fmt.Fprintf(&s.out, "(set-logic %s)\n", logic)
	for _, t := range parts {
		if t.Op() == term.OpVar {
			s.add(t)
		}
	}
	for _, t := range parts {
		if t.Op() != term.OpVar {
			s.add(t)
		}
	}
	for _, c := range conditions {
		fmt.Fprintf(&s.out, "(assert %s)\n", s.truth(c))
	}
	s.out.WriteString("(check-sat)\n")
	_, err := io.WriteString(w, s.out.String())
	return err
}

type script struct {
	out     strings.Builder
	uses    map[uint64]int // by hash
	written map[*term.Term]expr
	alike   map[uint64][]*term.Term // the distinct terms that are written, by hash
	taken   map[string]bool
	tables  map[*term.Table]string
	fresh   int
}

// expr is a term's text. One of a single bit may have either sort.
type expr struct {
	text   string
	isBool bool
}

// An expression gets a name if it is longer than these, and is used once or several times.
const longestInline, longestRepeated = 120, 40

// add writes a term whose operands have been written.
func (s *script) add(t *term.Term) {
	for _, other := range s.alike[t.Hash()] {
		if term.Equal(t, other) {
			s.written[t] = s.written[other]
			return
		}
	}
	e := s.translate(t)
	if t.NumArgs() > 0 && (len(e.text) > longestInline || len(e.text) > longestRepeated && s.uses[t.Hash()] > 1) {
		name, sort := s.symbol(""), sortOf(t.Width())
		if e.isBool {
			sort = "Bool"
		}
		fmt.Fprintf(&s.out, "(define-fun %s () %s %s)\n", name, sort, e.text)
		e.text = name
	}
	s.written[t], s.alike[t.Hash()] = e, append(s.alike[t.Hash()], t)
}

var (
	plainSymbol = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_!.]*$`)
	// notInSymbol matches what quoting does not allow, and reserved what it does not hide.
	notInSymbol = regexp.MustCompile(`[|\\[:cntrl:]]`)
	reserved    = regexp.MustCompile(`^(true|false|not|and|or|xor|ite|distinct|let|as|par|match|forall|exists|concat|extract|repeat|` +
		`select|store|assert|exit|push|pop|echo|reset|abs|div|mod|rem|NaN|R[NT][A-Z]|round.*|bv.*|fp(\..*)?|to_.*|.*_extend|rotate_.*|[^A-Za-z]+|[@.].*)$`)
)

// symbol returns one that is not in use, as like name as it can be.
func (s *script) symbol(name string) string {
	name = notInSymbol.ReplaceAllString(name, "_")
	if reserved.MatchString(name) {
		name = "v!" + name
	}
	for stem := name; name == "" || s.taken[name]; {
		s.fresh++
		if name = fmt.Sprintf("%s!%d", stem, s.fresh); stem == "" {
			name = "t" + name
		}
	}
	if s.taken[name] = true; plainSymbol.MatchString(name) {
		return name
	}
	return "|" + name + "|"
}

func (s *script) declare(name string, width uint8) string {
	name = s.symbol(name)
	fmt.Fprintf(&s.out, "(declare-const %s %s)\n", name, sortOf(width))
	return name
}

func sortOf(width uint8) string { return fmt.Sprintf("(_ BitVec %d)", width) }

func constant(width uint8, v uint64) string {
	if width%4 == 0 {
		return fmt.Sprintf("#x%0*x", width/4, v)
	}
	return fmt.Sprintf("#b%0*b", width, v)
}

func apply(function string, operands ...string) string {
	return "(" + function + " " + strings.Join(operands, " ") + ")"
}

func extract(bits string, low, width uint8) string {
	return apply(fmt.Sprintf("(_ extract %d %d)", low+width-1, low), bits)
}

func (s *script) bits(t *term.Term) string {
	if e := s.written[t]; e.isBool {
		return apply("ite", e.text, "#b1", "#b0")
	}
	return s.written[t].text
}

func (s *script) truth(t *term.Term) string {
	switch e := s.written[t]; {
	case t.IsConst():
		return fmt.Sprint(t.Value() != 0)
	case e.isBool:
		return e.text
	default:
		return apply("=", e.text, "#b1")
	}
}

var (
	connectives = map[term.Op]string{term.OpAnd: "and", term.OpOr: "or", term.OpXor: "xor", term.OpNot: "not"}
	// renamed are the operations whose function is not "bv" and their own name.
	renamed = map[term.Op]string{term.OpEq: "=", term.OpNe: "distinct", term.OpConcat: "concat"}
)

func (s *script) translate(t *term.Term) expr {
	op, width := t.Op(), t.Width()
	operands := func(as func(*term.Term) string) (all []string) {
		for i := range t.NumArgs() {
			all = append(all, as(t.Arg(i)))
		}
		return all
	}
	switch {
	case op == term.OpConst:
		return expr{text: constant(width, t.Value())}
	case op == term.OpVar && t.Name() != "":
		return expr{text: s.declare(t.Name(), width)}
	case op == term.OpVar:
		return expr{text: s.declare(fmt.Sprintf("v%x", t.Value()), width)}
	case op.IsFloat():
		return s.floatOperation(t)
	case width == 1 && connectives[op] != "":
		return expr{apply(connectives[op], operands(s.truth)...), true}
	case op == term.OpIte:
		return expr{text: apply("ite", s.truth(t.Arg(0)), s.bits(t.Arg(1)), s.bits(t.Arg(2)))}
	case op == term.OpExtract:
		return expr{text: extract(s.bits(t.Arg(0)), uint8(t.Value()), width)}
	case op == term.OpZExt || op == term.OpSExt:
		return expr{text: s.extended(t.Arg(0), width, op == term.OpSExt)}
	case op == term.OpSelect:
		return expr{text: apply(s.table(t.Table()), s.extended(t.Arg(0), 64, false))}
	case renamed[op] != "":
		return expr{apply(renamed[op], operands(s.bits)...), op.IsComparison()}
	}
	return expr{apply("bv"+op.String(), operands(s.bits)...), op.IsComparison()}
}

func (s *script) extended(t *term.Term, width uint8, signed bool) string {
	switch {
	case width == t.Width():
		return s.bits(t)
	case signed:
		return apply(fmt.Sprintf("(_ sign_extend %d)", width-t.Width()), s.bits(t))
	}
	return apply(fmt.Sprintf("(_ zero_extend %d)", width-t.Width()), s.bits(t))
}

// table returns the name of a function from an index to an element. It bisects, so that its depth is small.
func (s *script) table(t *term.Table) string {
	if s.tables[t] != "" {
		return s.tables[t]
	}
	name, index := s.symbol("table"), s.symbol("")
	var between func(low, high int) string
	between = func(low, high int) string {
		switch middle := (low + high + 1) / 2; {
		case low < high:
			return apply("ite", apply("bvult", index, fmt.Sprintf("(_ bv%d 64)", middle)), between(low, middle-1), between(middle, high))
		case low == t.Len():
			return constant(t.Width(), 0)
		case t.At(low).IsConst():
			return constant(t.Width(), t.At(low).Value())
		}
		return s.bits(t.At(low))
	}
	fmt.Fprintf(&s.out, "(define-fun %s ((%s %s)) %s %s)\n", name, index, sortOf(64), sortOf(t.Width()), between(0, t.Len()))
	s.tables[t] = name
	return name
}
