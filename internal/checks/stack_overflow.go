package checks

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// A ghost variable counts the bytes of a thread's stack, as a build without optimisation uses it: for each
// invocation a return address and its variables, and each large object while it lives. The library's
// own frames count for nothing. A depth-first search of the call graph first bounds what each function
// and its callees need, so that most programs, and most functions of the others, get no code.

const (
	// smallNeed is the most that an uncounted call may take, and an object that is counted with its frame.
	smallNeed = 1024
	tooMuch   = semantics.StackLimit + 1
)

// stackOverflow finds the run that needs more than semantics.StackLimit, and ends it.
func stackOverflow(pass *checker.Pass) {
	needs := stackNeeds{graph: icfg.NewGraph(pass.Program, nil), bytes: map[*icfg.Function]int64{}}
	functions := pass.Program.UserFunctions()
	if !slices.ContainsFunc(functions, func(f *icfg.Function) bool { return needs.of(f) == tooMuch }) {
		return
	}
	s := stack{pass, pass.NewThreadVar()}
	for _, f := range functions {
		if needs.of(f) > smallNeed {
			s.count(f)
		}
	}
}

type stack struct {
	pass *checker.Pass
	used checker.Var
}

func (s stack) count(f *icfg.Function) {
	entry := s.pass.Before(f.Entry())
	below := s.used.Get(entry)
	withFrame := s.grow(entry, below, checker.Const(frameSize(f)))
	large := map[*icfg.Site]bool{}
	for _, n := range f.Nodes {
		large[n.Site] = large[n.Site] || isLarge(n)
	}
	for _, n := range f.Nodes {
		switch {
		case isLarge(n):
			// A negative size is another fault.
			c, size := s.pass.Before(n), n.Args[0]
			size = c.Op(term.OpAnd, size, c.Convert(term.OpNot, c.Op(term.OpAShr, size, checker.Const(int64(size.Width-1))), size.Width))
			s.grow(c, s.used.Get(c), size)
		case n.Kind == icfg.Free && large[n.Site]:
			c := s.pass.Before(n)
			s.used.Set(c, c.Op(term.OpSub, s.used.Get(c), c.Convert(term.OpZExt, c.Size(n.Args[0]), below.Width)))
		case n.Kind == icfg.Return:
			s.used.Set(s.pass.Before(n), below)
		case n.Is(icfg.SetJump):
			// A long jump passes the returns by. No register is sure to outlast it.
			saved, after := s.pass.NewThreadVar(), s.pass.After(n)
			saved.Set(s.pass.Before(n), withFrame)
			s.used.Set(after, saved.Get(after))
		}
	}
}

// grow adds some bytes to those that were used, and returns the sum.
func (s stack) grow(c *checker.Code, before, bytes icfg.Operand) icfg.Operand {
	after := c.Op(term.OpAdd, before, bytes)
	overflows := c.Op(term.OpSlt, checker.Const(semantics.StackLimit), after)
	overflows = or(c, overflows, c.Op(term.OpUlt, checker.Const(semantics.StackLimit), bytes))
	c.Report(overflows, fmt.Sprintf("the stack needs more than %d MiB", semantics.StackLimit>>20))
	c.Assume(not(c, overflows))
	s.used.Set(c, after)
	return after
}

// objectSize returns what n takes of the stack, and tooMuch if that is not a constant.
func objectSize(n *icfg.Node) int64 {
	switch {
	case n.Kind != icfg.Alloc || n.Site.Storage != icfg.Stack:
		return 0
	case n.Args[0].Kind != icfg.Constant || n.Site.Sizing == icfg.Alloca: // which a loop may repeat
		return tooMuch
	}
	return int64(min(n.Args[0].Value, tooMuch))
}

func isLarge(n *icfg.Node) bool { return objectSize(n) > smallNeed }

func frameSize(f *icfg.Function) int64 {
	var size int64
	for _, r := range f.Regs {
		if r.Name != "" {
			size += int64(r.Width / 8)
		}
	}
	counted := map[*icfg.Site]bool{}
	for _, n := range f.Nodes {
		if bytes := objectSize(n); bytes > 0 && !isLarge(n) && n.Site.Name != "" && !counted[n.Site] {
			size, counted[n.Site] = size+bytes, true
		}
	}
	const unit = semantics.LeastFrame
	return unit + (size+unit-1)/unit*unit
}

type stackNeeds struct {
	graph *icfg.Graph
	bytes map[*icfg.Function]int64
}

// of bounds the stack that a call of f needs. It is tooMuch if f may recur through the user's code.
func (s stackNeeds) of(f *icfg.Function) int64 {
	if bytes, seen := s.bytes[f]; seen {
		return bytes
	}
	s.bytes[f] = tooMuch
	own, deepest := frameSize(f), int64(0)
	for _, n := range f.Nodes {
		if isLarge(n) {
			own += objectSize(n)
		}
	}
	for _, callee := range s.userCallees(f) {
		deepest = max(deepest, s.of(callee))
	}
	s.bytes[f] = min(own+deepest, tooMuch)
	return s.bytes[f]
}

// userCallees returns the user's functions that f may call, itself or through the library.
func (s stackNeeds) userCallees(f *icfg.Function) (callees []*icfg.Function) {
	seen := map[*icfg.Function]bool{}
	for work := []*icfg.Function{f}; len(work) > 0; work = work[1:] {
		for _, n := range work[0].Nodes {
			if n.Kind != icfg.Call {
				continue
			}
			for _, g := range s.graph.Callees(n) {
				switch {
				case seen[g] || g.IsExternal():
				case g.Model:
					work = append(work, g)
				default:
					callees = append(callees, g)
				}
				seen[g] = true
			}
		}
	}
	return callees
}
