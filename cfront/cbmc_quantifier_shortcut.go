package cfront

import (
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/solve/term"
)

// The quantifiers that need no loop.

// skolemise marks the quantifiers in e whose variable may be an input. The search looks for runs in
// which e has the truth sought: true of an assumption, and false of an assertion. One value of the
// variable makes an exists true, or a forall false.
func (f *builder) skolemise(e syntax.Expr, sought bool) {
	f.linker.descend(1)
	defer f.linker.ascend(1)
	switch e := e.(type) {
	case *syntax.Unary:
		if e.Op == "!" {
			f.skolemise(e.X, !sought)
		}
	case *syntax.Binary:
		if e.Op == "&&" || e.Op == "||" {
			// Elsewhere a wrong guess about X would have Y evaluated, which X may protect.
			if (e.Op == "&&") == sought {
				f.skolemise(e.X, sought)
			}
			f.skolemise(e.Y, sought)
		}
	case *syntax.Quantifier:
		if e.Universal != sought {
			if f.skolemised == nil {
				f.skolemised = map[*syntax.Quantifier]bool{}
			}
			f.skolemised[e] = true
			f.skolemise(e.Body, sought)
		}
	}
}

// instance evaluates the body of q for any one value of its variable.
func (f *builder) instance(q *syntax.Quantifier) value {
	d := declaration{q.Variable, f.unit}
	f.store(f.newVariable(d), f.anyValue(d.ctype(), d.Name))
	return value{t: f.boolean, op: f.isNonZero(f.expr(q.Body), f.boolean.width())}
}

// mostUnrolled is the greatest limit of a quantifier that counts as a constant one.
const mostUnrolled = 1024

// smallLimit returns the limit of b, if it is a constant from zero to mostUnrolled.
func (f *builder) smallLimit(b *bound) (limit int64, ok bool) {
	if b == nil {
		return 0, false
	}
	n, ok := f.unit.integerConstant(b.limit)
	return int64(n), ok && n <= mostUnrolled
}

// isConstantRange reports whether the loop over r is short, and takes no fork.
func (f *builder) isConstantRange(r quantifiedRange) bool {
	_, hasLower := f.smallLimit(r.lower)
	_, hasUpper := f.smallLimit(r.upper)
	return hasLower && hasUpper
}

// compareByWords lowers "forall i; 0 <= i && i < N ==> bytes[i] == 0", for a constant N, as tests of
// whole words. A pointer among the bytes is then compared with null, which does not depend on where
// its object lies, as each single byte of it does.
func (f *builder) compareByWords(q *syntax.Quantifier) (result value, ok bool) {
	conditions := f.neededFor(q.Body, false)
	r := f.rangeOf(q)
	test, isBinary := conditions[len(conditions)-1].x.(*syntax.Binary)
	if !q.Universal || len(conditions) != 3 || conditions[2].holds || !isBinary || test.Op != "==" || !f.isConstantRange(r) {
		return result, false
	}
	bytes := f.indexedBytes(q, test.X)
	first, _ := f.smallLimit(r.lower)
	end, _ := f.smallLimit(r.upper)
	other, isConstant := f.unit.integerConstant(test.Y)
	isWhole := first == 0 && !r.lower.isStrict() && r.upper.isStrict() && f.unit.types.ofDecl(q.Variable).t.size >= f.int.size
	if bytes == nil || !isConstant || other != 0 || !isWhole || r.lower.wraps {
		return result, false
	}
	place, width := f.dereference(f.expr(bytes)), f.boolean.width()
	f.at(q.First)
	allZero := constant(width, 1)
	for offset, size := int64(0), f.size.size; offset < end; offset += size {
		for size > end-offset {
			size /= 2
		}
		word := f.loadBytes(place, offset, uint8(8*size))
		allZero = f.binaryOp(term.OpAnd, allZero, f.compareOp(term.OpEq, width, word, constant(word.Width, 0)))
	}
	return value{t: f.boolean, op: allZero}, true
}

// indexedBytes returns the p of "p[i]", where i is the variable of q and p points to bytes.
func (f *builder) indexedBytes(q *syntax.Quantifier, e syntax.Expr) syntax.Expr {
	element, ok := e.(*syntax.Index)
	if !ok || q.Mentions(element.X) {
		return nil
	}
	index, ok := element.Y.(*syntax.Ident)
	if t := f.unit.types.ofOperand(e).t; !ok || index.Decl != q.Variable || !t.isInteger() || t.size != 1 {
		return nil
	}
	return element.X
}

// isStrict reports whether the limit itself fails b.
func (b *bound) isStrict() bool {
	op := b.x.(*syntax.Binary).Op
	return (op == "<" || op == ">") == b.holds
}
