package checks

import (
	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// These work on values that are 0 or 1, and never fork.

var always, never = checker.Const(1), checker.Const(0)

func not(c *checker.Code, x icfg.Operand) icfg.Operand { return c.Op(term.OpEq, x, never) }

func and(c *checker.Code, x, y icfg.Operand) icfg.Operand { return c.Op(term.OpAnd, x, y) }

func or(c *checker.Code, x, y icfg.Operand) icfg.Operand { return c.Op(term.OpOr, x, y) }
