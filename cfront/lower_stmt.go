package cfront

import (
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
)

// control is where the jumps of a function may go.
type control struct {
	breakTo, continueTo *label
	cases               *switchCases
	labels              map[string]*label
	allLabels           []*label
	computed            []crossing // the indirect jumps; at is the Switch

	root       *scope
	crossings  []crossing
	hasCleanup bool
	end        *icfg.Node // the Return at the closing brace
}

// span says which lines the full expression to come covers.
func (f *builder) span(first int32, last cc.Token) {
	f.firstLine, f.lastLine = first, position(&last).Line
}

// begin starts a statement that has code, and keeps its first line addressable.
func (f *builder) begin(first, last cc.Token) {
	f.at(first)
	f.span(f.here().Line, last)
	f.linker.working = f.pos
	f.emit(icfg.Nop)
}

// beginAt is begin for a full expression that no keyword starts.
func (f *builder) beginAt(e cc.ExpressionNode, last cc.Token) {
	f.stale = false
	if pos := position(e); pos.Line > 0 {
		f.pos = pos
	}
	f.span(f.pos.Line, last)
	f.linker.working = f.pos
	f.emit(icfg.Nop)
}

// discard lowers e for its effects.
func (f *builder) discard(e cc.ExpressionNode) { f.expr(e) }

func (f *builder) statement(s *cc.Statement) {
	for s.Case == cc.StatementLabeled {
		f.labelled(s.LabeledStatement)
		if s = s.LabeledStatement.Statement; s == nil {
			return
		}
	}
	switch s.Case {
	case cc.StatementCompound:
		f.block(s.CompoundStatement)
	case cc.StatementExpr:
		if e := s.ExpressionStatement; e.ExpressionList != nil {
			f.beginAt(e.ExpressionList, e.Token)
			f.discard(e.ExpressionList)
		}
	case cc.StatementSelection:
		if s.SelectionStatement.Case == cc.SelectionStatementSwitch {
			f.switchStatement(s.SelectionStatement)
		} else {
			f.ifStatement(s.SelectionStatement)
		}
	case cc.StatementIteration:
		f.loop(s.IterationStatement)
	case cc.StatementJump:
		f.jumpStatement(s.JumpStatement)
	case cc.StatementAsm:
		f.assembly(s.AsmStatement)
	}
}

func (f *builder) block(b *cc.CompoundStatement) {
	outer := f.scope
	f.at(b.Token)
	f.openScope()
	f.blockItems(b.BlockItemList, nil)
	f.at(b.Token2)
	f.closeScopes(outer)
}

// blockItems lowers the items of a block. If last is not nil, it lowers the
// expression statement that the block ends with.
func (f *builder) blockItems(list *cc.BlockItemList, last func(cc.ExpressionNode)) {
	for ; list != nil; list = list.BlockItemList {
		switch item := list.BlockItem; item.Case {
		case cc.BlockItemDecl:
			f.declaration(item.Declaration)
		case cc.BlockItemFuncDef:
			f.nestedFunction(item)
		case cc.BlockItemStmt:
			s := item.Statement
			for ; last != nil && s.Case == cc.StatementLabeled; s = s.LabeledStatement.Statement {
				f.labelled(s.LabeledStatement)
			}
			if e := s.ExpressionStatement; last != nil && list.BlockItemList == nil && e != nil && e.ExpressionList != nil {
				f.beginAt(e.ExpressionList, e.Token)
				last(e.ExpressionList)
			} else {
				f.statement(s)
			}
		}
	}
}

func (f *builder) statementExpression(b *cc.CompoundStatement) value {
	outer, first, last := f.scope, f.firstLine, f.lastLine
	result := value{t: f.void}
	f.openScope().sealed = "a statement expression"
	f.blockItems(b.BlockItemList, func(e cc.ExpressionNode) {
		if result = f.expr(e); result.form == inMemory {
			result = f.store(f.newObject(outer, "", result.t, result.t.align), result)
		} else if result.t.fitsRegister() {
			result = f.copyOf(result)
		}
	})
	f.closeScopes(outer)
	f.firstLine, f.lastLine = first, last
	return result
}

func (f *builder) ifStatement(s *cc.SelectionStatement) {
	end := f.newLabel()
	for {
		yes, no := f.newLabel(), f.newLabel()
		f.begin(s.Token, s.Token3)
		f.branch(s.ExpressionList, yes, no)
		f.place(yes)
		f.statement(s.Statement)
		f.goTo(end)
		f.place(no)
		if s.Statement2 == nil {
			break
		}
		// A chain of "else if" can be very long.
		next := s.Statement2.SelectionStatement
		if next == nil || next.Case == cc.SelectionStatementSwitch {
			f.statement(s.Statement2)
			break
		}
		s = next
	}
	f.place(end)
}

func (f *builder) loop(s *cc.IterationStatement) {
	outer := f.scope
	test, step, testEnd, stepEnd := s.ExpressionList, cc.ExpressionNode(nil), s.Token3, s.Token5
	switch s.Case {
	case cc.IterationStatementDo:
		testEnd = s.Token4
	case cc.IterationStatementFor:
		f.begin(s.Token, s.Token3)
		if s.ExpressionList != nil {
			f.discard(s.ExpressionList)
		}
		test, step, testEnd = s.ExpressionList2, s.ExpressionList3, s.Token4
	case cc.IterationStatementForDecl:
		f.begin(s.Token, s.Token)
		f.openScope()
		f.declaration(s.Declaration)
		step, stepEnd = s.ExpressionList2, s.Token4
	}
	head, body, next, end := f.newLabel(), f.newLabel(), f.newTarget(), f.newTarget()
	check := func() {
		f.place(head)
		if s.Case == cc.IterationStatementWhile {
			f.begin(s.Token, testEnd)
		} else if test != nil {
			f.beginAt(test, testEnd)
		}
		if test != nil {
			f.branch(test, body, end.node)
		}
	}
	if s.Case != cc.IterationStatementDo {
		check()
	}
	breakTo, continueTo := f.breakTo, f.continueTo
	f.breakTo, f.continueTo = end, next
	f.place(body)
	f.statement(s.Statement)
	f.breakTo, f.continueTo = breakTo, continueTo
	f.place(next.node)
	if step != nil {
		f.beginAt(step, stepEnd)
		f.discard(step)
	}
	if s.Case == cc.IterationStatementDo {
		check()
	}
	f.goTo(head)
	f.place(end.node)
	if f.scope != outer {
		f.closeScopes(outer)
	}
}

func (f *builder) jumpStatement(s *cc.JumpStatement) {
	last := s.Token2
	if s.Case == cc.JumpStatementGoto || s.Case == cc.JumpStatementGotoExpr {
		last = s.Token3
	}
	f.begin(s.Token, last)
	to := f.breakTo
	switch s.Case {
	case cc.JumpStatementReturn:
		f.returnStatement(s)
		return
	case cc.JumpStatementGotoExpr:
		target := f.convert(f.expr(s.ExpressionList), f.voidPointer)
		f.computed = append(f.computed, crossing{at: f.emit(icfg.Switch, target.op), from: f.scope})
		return
	case cc.JumpStatementGoto:
		to = f.labelNamed(s.Token2.SrcStr())
	case cc.JumpStatementContinue:
		to = f.continueTo
	}
	if to != nil {
		f.jump(to)
	} else if !f.isScratch {
		f.fail("%s is not within a loop or a switch", s.Token.SrcStr())
	}
}

// assembly lowers an asm statement. One with no instructions changes nothing,
// unless it ties an input to an output.
func (f *builder) assembly(s *cc.AsmStatement) {
	f.begin(s.Asm.Token, s.Token)
	empty := strings.TrimSpace(strings.NewReplacer(`"`, "", `\n`, "", `\t`, "").Replace(s.Asm.Token3.SrcStr())) == ""
	var lists [2][]*cc.PostfixExpression // the outputs and the inputs, each parsed as a call of its constraint
	section := s.Asm.AsmArgList
	for i := 0; i < len(lists) && section != nil; i, section = i+1, section.AsmArgList {
		for l := section.AsmExpressionList; l != nil; l = l.AsmExpressionList {
			if operand, ok := l.AssignmentExpression.(*cc.PostfixExpression); ok && operand.ArgumentExpressionList != nil {
				lists[i] = append(lists[i], operand)
			}
		}
	}
	var outputs []value
	var operands []icfg.Operand
	for _, output := range lists[0] {
		outputs = append(outputs, f.eval(output.ArgumentExpressionList.AssignmentExpression))
	}
	for _, input := range lists[1] {
		v := f.expr(input.ArgumentExpressionList.AssignmentExpression)
		constraint := strings.Trim(cc.NodeSource(input.PostfixExpression), `"`)
		if len(constraint) == 1 && int(constraint[0]-'0') < len(outputs) {
			output := outputs[constraint[0]-'0']
			f.store(output, f.convert(v, output.t))
		} else if v.op.Kind == icfg.FuncAddress {
			operands = append(operands, v.op)
		}
	}
	if empty {
		return
	}
	f.at(s.Asm.Token)
	f.unsupported("inline assembly", f.void, operands...)
	if section != nil && section.AsmArgList != nil { // the labels of "asm goto"
		f.computed = append(f.computed, crossing{at: f.open, from: f.scope})
	}
}
