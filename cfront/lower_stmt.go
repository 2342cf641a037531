package cfront

import (
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// control is where the jumps of a function may go.
type control struct {
	breakTo, continueTo *label
	cases               *switchCases
	labels              map[*syntax.Label]*label
	allLabels           []*label
	computed            []computedJump

	root       *scope
	crossings  []crossing
	hasCleanup bool
	end        *icfg.Node // the Return at the closing brace
}

// span says which lines the full expression to come covers.
func (f *builder) span(first, last syntax.Pos) {
	f.firstLine, f.lastLine = f.unit.position(first).Line, f.unit.position(last).Line
}

// begin starts a statement that has code, and keeps its first line addressable.
func (f *builder) begin(first, last syntax.Pos) {
	f.at(first)
	f.span(first, last)
	f.linker.working = f.pos
	f.emit(icfg.Nop)
}

// discard lowers e for its effects.
func (f *builder) discard(e syntax.Expr) { f.expr(e) }

func (f *builder) statement(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.Block:
		f.block(s)
	case *syntax.Sequence:
		f.statements(s.Items)
	case *syntax.Declaration:
		f.declaration(s)
	case *syntax.ExprStmt:
		f.begin(s.Pos, s.End)
		f.discard(s.X)
	case *syntax.If:
		f.ifStatement(s)
	case *syntax.Switch:
		f.switchStatement(s)
	case *syntax.Loop:
		f.loop(s)
	case *syntax.Jump:
		f.jumpStatement(s)
	case *syntax.Labelled:
		f.at(s.Pos)
		f.placeLabel(f.labelFor(s.Label))
		f.refuseAsync(s.Label)
	case *syntax.Case:
		f.caseLabel(s)
	case *syntax.Asm:
		f.assembly(s)
	}
}

func (f *builder) statements(list []syntax.Stmt) {
	for _, s := range list {
		f.statement(s)
	}
}

func (f *builder) block(b *syntax.Block) {
	outer := f.scope
	f.at(b.Pos)
	f.openScope()
	f.statements(b.Items)
	f.at(b.End)
	f.closeScopes(outer)
}

func (f *builder) statementExpression(b *syntax.Block) value {
	outer, first, last := f.scope, f.firstLine, f.lastLine
	result := value{t: f.void}
	f.openScope().sealed = "a statement expression"
	for i, item := range b.Items {
		s, ok := item.(*syntax.ExprStmt)
		if !ok || i < len(b.Items)-1 {
			f.statement(item)
			continue
		}
		f.begin(s.Pos, s.End)
		result = f.expr(s.X)
		if result.form == inMemory || result.parts != nil {
			result = f.store(f.newObject(outer, "", qualified{t: result.t}), result)
		} else {
			result = f.copyOf(result)
		}
	}
	f.closeScopes(outer)
	f.firstLine, f.lastLine = first, last
	return result
}

func (f *builder) ifStatement(s *syntax.If) {
	end, yes, no := f.newLabel(), f.newLabel(), f.newLabel()
	f.begin(s.Pos, s.End)
	f.branch(s.Test, yes, no)
	f.place(yes)
	f.statement(s.Then)
	f.goTo(end)
	f.place(no)
	f.statement(s.Else)
	f.place(end)
}

func (f *builder) loop(s *syntax.Loop) {
	outer := f.scope
	switch init := s.Init.(type) {
	case *syntax.ExprStmt:
		f.begin(s.Pos, init.End)
		f.discard(init.X)
	case *syntax.Declaration:
		f.begin(s.Pos, s.Pos)
		f.openScope()
		f.declaration(init)
	default:
		if s.Keyword == "for" {
			f.begin(s.Pos, s.Pos)
		}
	}
	inductive := f.enterLoop(s)
	head, body, next, end := f.newLabel(), f.newLabel(), f.newTarget(), f.newTarget()
	check := func(holds *icfg.Node) {
		f.place(head)
		if s.Test == nil {
			return
		}
		if s.Keyword == "while" {
			f.begin(s.Pos, s.TestEnd)
		} else {
			f.begin(s.Test.Extent().First, s.TestEnd)
		}
		f.branch(s.Test, holds, end.node)
	}
	if s.Keyword != "do" {
		check(body)
	}
	breakTo, continueTo := f.breakTo, f.continueTo
	f.breakTo, f.continueTo = end, next
	f.place(body)
	f.statement(s.Body)
	f.breakTo, f.continueTo = breakTo, continueTo
	f.place(next.node)
	if s.Step != nil {
		f.begin(s.Step.Extent().First, s.StepEnd)
		f.discard(s.Step)
	}
	switch {
	case inductive != nil && s.Keyword == "do":
		again := f.newLabel()
		check(again)
		f.place(again)
		f.endTurn(inductive, body)
	case inductive != nil:
		f.endTurn(inductive, head)
	case s.Keyword == "do":
		check(body)
	}
	f.goTo(head)
	f.place(end.node)
	if f.scope != outer {
		f.closeScopes(outer)
	}
}

func (f *builder) jumpStatement(s *syntax.Jump) {
	f.begin(s.Pos, s.End)
	to := f.breakTo
	switch {
	case s.Keyword == "return":
		f.returnStatement(s)
		return
	case s.X != nil:
		target := f.convert(f.expr(s.X), f.voidPointer)
		f.computed = append(f.computed, computedJump{at: f.emit(icfg.Switch, target.op), from: f.scope})
		return
	case s.Label != nil:
		to = f.labelFor(s.Label)
	case s.Keyword == "continue":
		to = f.continueTo
	}
	if to != nil {
		f.jump(to)
	} else if !f.isScratch {
		f.fail("%s is not within a loop or a switch", s.Keyword)
	}
}
