package triage

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage/internal/classify"
)

// subject is the value that a witness must show to be at fault. A statement may have several
// faults of one kind, and a warning is about one: that out may be null in "out->n = *p" does
// not confirm a warning about p. It errs on the narrow side.
type subject struct {
	// operands are those at risk that the warning may mean.
	operands []operand
	// inDoubt says that the warning means one of operands, and that nothing tells which. Each
	// of them must then be at fault. Otherwise any one will do.
	inDoubt bool
	// isNamed says that the warning singles out a value, by its words or by its column.
	isNamed bool
}

type operand semantics.Subject

// source returns the expression that gives o, or the whole operation if no one operand is at fault.
func (o operand) source() *icfg.Expr {
	if o.Operand == semantics.WholeNode {
		return o.Node.Expr
	}
	return o.Node.Source(o.Operand)
}

// text returns the source of o. Where that is not known, no other operand has the same text.
func (o operand) text() string {
	if e := o.source(); e != nil {
		return e.Text
	}
	if o.Operand != semantics.WholeNode && o.Node.Args[o.Operand].Kind == icfg.InRegister {
		if name := o.Node.Func.Regs[o.Node.Args[o.Operand].Reg].Name; name != "" {
			return name
		}
	}
	return fmt.Sprintf("#%d.%d", o.Node.ID, o.Operand)
}

// isReadThrough reports whether o is what a pointer of a name leads to, as "*p", "p[i]" and "p->n" are.
func (o operand) isReadThrough(pointer string) bool {
	text := o.text()
	return pointer != "" && (text == "*"+pointer || strings.HasPrefix(text, pointer+"[") || strings.HasPrefix(text, pointer+"->"))
}

// isWritten reports whether the node may write through o.
func (o operand) isWritten() bool {
	if contract := semantics.ContractOf(o.Node.Callee()); contract != nil && o.Operand != semantics.WholeNode {
		return contract.Operand(o.Node.Callee(), o.Operand).Use.Has(semantics.Write)
	}
	return slices.ContainsFunc(semantics.EffectOf(o.Node).Accesses, func(a semantics.Access) bool { return a.Pointer == o.Operand && a.Mode == semantics.Writes })
}

func (p *facts) findSubject(q *task) subject {
	var all []operand
	for _, n := range q.nodes {
		for _, i := range p.operandsAtRisk(q, n) {
			all = append(all, operand{n, i})
		}
	}
	name := q.reading.Subject
	s := subject{operands: all, isNamed: name.Text != "" || q.reading.Passed && q.reading.Argument > 0}
	resolved := false
	if name.Text != "" {
		s.operands, resolved = operandsNamed(all, name, q.nodes)
	}
	if pointees := operandsWhere(all, func(o operand) bool { return o.isReadThrough(name.Text) }); q.reading.Allocated && len(pointees) > 0 {
		s.operands, resolved = pointees, true
	}
	if written := operandsWhere(s.operands, operand.isWritten); q.reading.Written && len(written) > 0 {
		s.operands = written
	}
	if placed := operandsWhere(s.operands, q.isInPlace); len(placed) > 0 && len(placed) < len(s.operands) {
		// Any step of computing an operand may be the use of an uninitialised value.
		s.operands, s.isNamed, resolved = placed, true, resolved || q.kind == symbolic.Uninitialised
	}
	atColumn := operandsAt(s.operands, q.warning.Line, q.warning.Column)
	if q.reading.Operands {
		// At the star of "*p", the value is what that gives, and not only what it takes.
		atColumn = operandsWhere(s.operands, func(o operand) bool {
			return slices.Contains(atColumn, o) || o.source().Covers(int32(q.warning.Line), int32(q.warning.Column)) && len(atColumn) > 0
		})
	}
	if len(atColumn) > 0 {
		// Each step of a computation is at risk of using an uninitialised value, so a column
		// never singles one out.
		s.operands, s.isNamed = atColumn, s.isNamed || q.kind != symbolic.Uninitialised
	}
	s.inDoubt = s.isNamed && !resolved && len(s.expressions()) > 1
	return s
}

// isInPlace reports whether o lies in the argument or the operand that the warning gives, and
// leads to the member that it names.
func (q *task) isInPlace(o operand) bool {
	r, e := &q.reading, o.source()
	switch {
	case e == nil:
		return false
	case r.Field != "":
		return o.Node.Expr != nil && slices.Contains(tokensAfter(o.Node.Expr, e), r.Field)
	}
	return slices.ContainsFunc(q.nodes, func(n *icfg.Node) bool {
		var place *icfg.Expr
		if f := n.Callee(); r.Argument > 0 && f != nil {
			place = n.Source(semantics.OperandAt(f, r.Argument))
		} else if r.Argument > 0 && isCall(n) {
			place = n.Source(r.Argument)
		} else if r.Operand > 0 && (n.Kind == icfg.Assign || n.Kind == icfg.Branch) && len(n.Args) == 2 {
			place = n.Source(r.Operand - 1)
		}
		return place.Covers(e.Line, e.Col) && place.Covers(e.EndLine, e.EndCol)
	})
}

// tokensAfter returns those of an expression that follow as many as its start has.
func tokensAfter(whole, start *icfg.Expr) []string {
	tokens := tokensOf(whole.Text)
	return tokens[min(len(tokens), len(tokensOf(start.Text))):]
}

func (s subject) nodes() (nodes []*icfg.Node) {
	for _, o := range s.operands {
		nodes = append(nodes, o.Node)
	}
	return distinctNodes(nodes)
}

// expressions returns the distinct texts of the operands. The two ways in which a division
// may fault count as one.
func (s subject) expressions() (texts []string) {
	for _, o := range s.operands {
		hasTwin := o.Operand == semantics.WholeNode && slices.ContainsFunc(s.operands, func(p operand) bool { return p.Node == o.Node && p != o })
		if text := o.text(); !hasTwin && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

func operandsWhere(all []operand, passes func(operand) bool) []operand {
	return slices.DeleteFunc(slices.Clone(all), func(o operand) bool { return !passes(o) })
}

// operandsNamed returns the operands that go by a name. If the name is not resolved, as when
// gcc calls a pointer by another place that holds it, they may all be meant.
func operandsNamed(all []operand, name classify.Name, statement []*icfg.Node) (found []operand, resolved bool) {
	wanted := tokensOf(name.Text)
	tests := []func(operand) bool{
		func(o operand) bool { return o.text() == name.Text },
		// gcc writes b->cell as "*b.cell", and a warning about p means "p++" too.
		func(o operand) bool { return slices.Equal(tokensOf(o.text()), wanted) },
	}
	if name.IsField {
		tests = []func(operand) bool{func(o operand) bool {
			tokens := tokensOf(o.text())
			return len(tokens) > 1 && tokens[len(tokens)-1] == name.Text
		}}
	}
	for _, test := range tests {
		if found = operandsWhere(all, test); len(found) > 0 {
			return found, true
		}
	}
	function := statement[0].Func
	var variables []icfg.Reg
	for r, register := range function.Regs {
		if register.Name == name.Text {
			variables = append(variables, icfg.Reg(r))
		}
	}
	for _, n := range statement {
		if n.Kind == icfg.Load && n.Func == function && spells(n.Expr, name.Text) {
			variables = append(variables, n.Dst)
		}
	}
	if name.IsField || len(variables) == 0 {
		return all, false
	}
	// It is a value here, so only what is computed from it can be meant.
	isDerived := derivedFrom(function.Nodes, variables...)
	return operandsWhere(all, func(o operand) bool {
		return o.Node.Func == function && o.Operand != semantics.WholeNode && isDerived(o.Node.Args[o.Operand])
	}), false
}

// spells reports whether an expression is what an analyser may call by a name.
func spells(e *icfg.Expr, name string) bool {
	return e != nil && slices.Equal(tokensOf(e.Text), tokensOf(name))
}

// tokensOf returns the identifiers and the numbers of an expression.
func tokensOf(expression string) []string {
	return strings.FieldsFunc(expression, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// operandsAt returns the operands that a column points to. Analysers give that of the
// operator, or of some part of the expression.
func operandsAt(all []operand, line, column int) []operand {
	covers := func(e *icfg.Expr) bool { return column > 0 && e.Covers(int32(line), int32(column)) }
	atOperator := operandsWhere(all, func(o operand) bool { return covers(o.Node.Expr) && !slices.ContainsFunc(o.Node.Sources, covers) })
	if len(atOperator) > 0 {
		return atOperator
	}
	return operandsWhere(all, func(o operand) bool { return covers(o.source()) || !isCall(o.Node) && covers(o.Node.Expr) })
}
