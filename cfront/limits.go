package cfront

import "github.com/lutra/lutra/cfront/internal/syntax"

// What the front end refuses to go beyond. Packages cpp and syntax have more, and
// docs/c-support.md lists them all.
const (
	maxSourceBytes = 64 << 20  // of one file
	maxObjectBytes = 1<<31 - 1 // of a variable
	maxInitBytes   = 256 << 20 // of the initialised part of a variable
	maxInitItems   = 1 << 21   // values in one initialiser, with ranges spelled out
)

// mostDepth bounds how deeply lowering recurses, and so keeps it within Go's stack.
// The parser's own limit does not see through names.
const mostDepth = syntax.MaxDepth + 1000

// What counts for more than an operator, since it takes more of the stack.
const (
	nameDepth   = 10 // working out the type or the value of another declaration
	branchDepth = 1  // a conditional, besides
)

// descend is called before lowering recurses, and ascend after.
func (l *linker) descend(by int) {
	l.depth += by
	if l.depth > mostDepth {
		failAt(l.working, "this nests deeper than the limit, which is %d operators or %d declarations that depend on each other",
			syntax.MaxDepth, syntax.MaxDepth/nameDepth)
	}
	l.poll()
}

func (l *linker) ascend(by int) { l.depth -= by }

// poll counts a step of work, and now and then stops a load that is cancelled.
func (l *linker) poll() {
	const between = 1 << 12
	l.steps++
	if l.steps%between != 0 {
		return
	}
	if err := l.ctx.Err(); err != nil {
		panic(bailout{err})
	}
}
