package symcall

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/merge"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symcall/internal/affine"
)

// Verdict says whether two calls agree.
type Verdict string

// The verdicts.
const (
	Agree   Verdict = "agree"  // on all arguments that meet the assumptions
	Differ  Verdict = "differ" // in concrete runs of both
	Unknown Verdict = "unknown"
)

// Comparison is the answer of [Compare].
type Comparison struct {
	Verdict Verdict
	// When they Differ: the arguments, and the concrete run of each call on them.
	Example Example
	A, B    *Path
	// When they Agree: what the paths took for granted.
	Premises []symbolic.Premise
	// When it is Unknown.
	Reason symbolic.Reason
	Detail string
}

// String gives the verdict in words, with the example, the premises or the reason.
func (c *Comparison) String() string {
	switch c.Verdict {
	case Differ:
		return fmt.Sprintf("they differ on %s:\n  %s\n  %s", c.Example, c.A, c.B)
	case Unknown:
		return fmt.Sprintf("unknown (%s): %s", c.Reason, c.Detail)
	}
	var text strings.Builder
	text.WriteString("they agree")
	for _, p := range c.Premises {
		text.WriteString("\n  only " + p.Condition())
	}
	return text.String()
}

// Compare decides whether two calls agree, for all values of their variables that meet the
// assumptions of both. They may have different parameters, and be of different programs.
//
// They agree if both return the same, or exit with the same status, and leave the same bytes in
// each buffer that both have. Integers of different widths are compared by value, floats by their
// bits, and pointers as [Path] describes them. The programs' own variables and output are not
// compared. A fault of one call alone is a difference. Where both have one, C defines nothing,
// and the verdict is at best Unknown.
//
// The Timeout of a is that of the whole. A call with no Strategy and no Extensions merges its paths.
func Compare(ctx context.Context, a, b Call) (*Comparison, error) {
	if limit := cmp.Or(a.Options.Timeout, lutra.DefaultTimeout); limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	c, err := newComparer(a, b)
	if err != nil {
		return nil, err
	}
	c.solver = c.a.newSolver()
	defer c.solver.Close()
	return c.compare(ctx)
}

// comparer explores b anew under the condition of each path of a, so it meets only the pairs of
// paths that some arguments take.
type comparer struct {
	a, b     *boundCall
	solver   *solve.Solver
	shared   map[uint64]bool // the variables that mean the same in both calls
	pairs    int
	premises []symbolic.Premise
	obstacle *IncompleteError // the first
}

func newComparer(a, b Call) (c *comparer, err error) {
	c = &comparer{shared: map[uint64]bool{}}
	if c.a, err = compared(a); err != nil {
		return nil, err
	}
	if c.b, err = compared(b); err != nil {
		return nil, err
	}
	c.a.Assume, c.b.Assume = term.And(cmp.Or(a.Assume, term.Bool(true)), cmp.Or(b.Assume, term.Bool(true))), nil
	if x, y := resultClass(c.a.function), resultClass(c.b.function); x != y {
		return nil, fmt.Errorf("cannot compare %s, which returns %s, with %s, which returns %s", a.Function, x, b.Function, y)
	}
	for _, x := range c.a.buffers {
		if y := c.b.buffer(x.Name); y != nil && len(x.Bytes) != len(y.Bytes) {
			return nil, fmt.Errorf("the buffer %s has %d bytes in one call, and %d in the other", x.Name, len(x.Bytes), len(y.Bytes))
		}
	}
	widths := map[string]uint8{}
	for _, v := range append(c.a.variables(), c.b.variables()...) {
		if width := widths[v.Name()]; v.Name() != "" && width != 0 && width != v.Width() {
			return nil, fmt.Errorf("the name %s has variables of %d and of %d bits; convert one with term.Unary", v, width, v.Width())
		}
		c.shared[v.Value()], widths[v.Name()] = true, v.Width()
	}
	return c, nil
}

// compared binds a call with the options that it has in a comparison.
func compared(c Call) (*boundCall, error) {
	if c.Options.Timeout = -1; c.Options.Strategy == nil && c.Options.Extensions == nil {
		c.Options.Extensions = []symbolic.Extension{merge.New()}
	}
	return c.bind()
}

// resultClass is the same for functions whose results can be compared.
func resultClass(f *icfg.Function) string {
	switch t := f.Result; {
	case t == nil || t.Kind == icfg.Opaque:
		return "nothing"
	case f.ReturnsObject:
		return fmt.Sprintf("an object of %d bytes", t.Size)
	case t.Kind == icfg.Float:
		return fmt.Sprintf("a float of %d bytes", t.Size)
	case t.Kind == icfg.Pointer:
		return fmt.Sprintf("a pointer of %d bytes", t.Size)
	}
	return "an integer"
}

func (c *comparer) compare(ctx context.Context) (*Comparison, error) {
	for p, err := range c.a.paths(ctx, nil) {
		if err != nil {
			return c.conclude(err)
		}
		c.checkDetermined(p)
		for q, err := range c.b.paths(ctx, p.Example.model) {
			if err != nil {
				if err = c.note(err); err != nil {
					return nil, err
				}
			} else if difference, err := c.comparePaths(ctx, p, q); difference != nil || err != nil {
				return difference, err
			}
		}
	}
	return c.conclude(nil)
}

// note keeps an error that only prevents a proof, and returns any other.
func (c *comparer) note(err error) error {
	if obstacle, ok := errors.AsType[*IncompleteError](err); ok {
		c.obstacle = cmp.Or(c.obstacle, obstacle)
		return nil
	}
	return err
}

func (c *comparer) withhold(why symbolic.Reason, format string, args ...any) {
	if c.obstacle == nil {
		c.obstacle = &IncompleteError{why, fmt.Sprintf(format, args...)}
	}
}

func (c *comparer) conclude(err error) (*Comparison, error) {
	switch err = c.note(err); {
	case err != nil:
		return nil, err
	case c.obstacle != nil:
		return &Comparison{Verdict: Unknown, Reason: c.obstacle.Reason, Detail: c.obstacle.Detail}, nil
	case c.pairs == 0:
		return nil, errors.New("no arguments meet the assumptions, so there is nothing to compare")
	}
	slices.Sort(c.premises)
	return &Comparison{Verdict: Agree, Premises: c.premises}, nil
}

// checkDetermined withholds the proof if a path of a has variables of its own. One of b's might
// have the same ID by chance, and would then seem to have the same value.
func (c *comparer) checkDetermined(p *Path) {
	terms := slices.Concat([]*term.Term{p.Condition, p.Result, p.Exit}, p.Pointee)
	for _, b := range c.b.buffers {
		terms = append(terms, p.Memory(b)...)
	}
	seen, isDetermined := map[*term.Term]bool{nil: true}, true
	for _, t := range terms {
		term.Walk(t, func(part *term.Term) bool { return seen[part] }, func(part *term.Term) {
			seen[part] = true
			isDetermined = isDetermined && (part.Op() != term.OpVar || c.shared[part.Value()] || isAddress(part))
		})
	}
	if !isDetermined {
		c.withhold(symbolic.Approximation, "on %s, the outcome of %s depends on %s", p.Example, c.a.Function, otherValues)
	}
}

const otherValues = "more than the arguments: on uninitialised memory, an input, or where an object lies"

func isAddress(v *term.Term) bool { return strings.HasPrefix(v.Name(), "&") }

// comparePaths returns nil unless the paths differ. The condition of q includes that of p.
func (c *comparer) comparePaths(ctx context.Context, p, q *Path) (*Comparison, error) {
	c.pairs++
	for _, premise := range slices.Concat(p.Premises, q.Premises) {
		if !slices.Contains(c.premises, premise) {
			c.premises = append(c.premises, premise)
		}
	}
	example := Example{q.Example.model, []*boundCall{c.a, c.b}}
	switch {
	case p.Fault != nil && q.Fault != nil:
		c.withhold(symbolic.Unsupported, "on %s both have a fault, %s and %s; leave such arguments out with Assume", example, p.Fault, q.Fault)
		return nil, nil
	case p.Pointee != nil && q.Pointee != nil && len(p.Pointee) != len(q.Pointee):
		c.withhold(symbolic.Unsupported, "on %s the results point to %d and to %d bytes, and only the caller knows how many matter", example, len(p.Pointee), len(q.Pointee))
	}
	side := c.solver.Assume(ctx, example.model, differ(p, q))
	switch {
	case side.Status == solve.Unknown && errors.Is(ctx.Err(), context.DeadlineExceeded):
		c.withhold(symbolic.Timeout, "the time ran out; raise Options.Timeout")
	case side.Status == solve.Unknown && ctx.Err() != nil:
		c.withhold(symbolic.Interrupted, "the comparison was stopped")
	case side.Status == solve.Unknown:
		c.withhold(symbolic.SolverGaveUp, "the outcomes could not be compared: %s", c.solver.Why())
	case side.Status == solve.Sat:
		example.model = side.Path
		return c.confirm(ctx, example)
	}
	return nil, nil
}

// differ returns the condition that the outcomes of two paths are not the same.
func differ(p, q *Path) *term.Term {
	switch {
	case p.Fault != nil || q.Fault != nil:
		return term.Bool(p.Fault == nil || q.Fault == nil)
	case (p.Exit == nil) != (q.Exit == nil):
		return term.Bool(true)
	}
	same := term.Bool(true)
	var forms affine.Forms
	equal := func(x, y *term.Term) *term.Term {
		if eq := term.Eq(x, y); eq.IsConst() || !forms.Equal(x, y) {
			return eq
		}
		return term.Bool(true)
	}
	match := func(x, y []*term.Term) {
		for i := range min(len(x), len(y)) {
			same = term.And(same, equal(x[i], y[i]))
		}
	}
	if p.Exit != nil {
		same = term.Eq(p.Exit, q.Exit)
	} else if p.Result != nil {
		width := max(p.Result.Width(), q.Result.Width())
		same = equal(p.widenedResult(width), q.widenedResult(width))
	}
	match(p.Pointee, q.Pointee)
	for i, b := range p.call.buffers {
		if q.call.buffer(b.Name) != nil {
			same = term.And(same, term.Bool((p.memory[i] == nil) == (q.Memory(b) == nil)))
			match(p.memory[i], q.Memory(b))
		}
	}
	return term.Not(same)
}

func (p *Path) widenedResult(width uint8) *term.Term {
	if p.call.function.Result.Kind == icfg.Signed {
		return term.Unary(term.OpSExt, width, p.Result)
	}
	return term.Unary(term.OpZExt, width, p.Result)
}

// confirm runs both calls on an example, and returns nil unless they differ whatever else they depend on.
func (c *comparer) confirm(ctx context.Context, e Example) (*Comparison, error) {
	var runs []*Path
	for _, call := range e.calls {
		for p, err := range call.concrete(e).paths(ctx, nil) {
			if err != nil {
				return nil, c.note(err)
			}
			if runs = append(runs, p); !p.Condition.IsConst() {
				break
			}
		}
	}
	if len(runs) == 2 && runs[0].Condition.IsConst() && runs[1].Condition.IsConst() {
		if d := term.Substitute(differ(runs[0], runs[1]), layOut()); d.IsConst() && d.Value() != 0 {
			return &Comparison{Verdict: Differ, Example: e, A: runs[0], B: runs[1]}, nil
		}
	}
	c.withhold(symbolic.Approximation, "on %s, whether they agree depends on %s", e, otherValues)
	return nil, nil
}

// layOut returns a substitution that gives each named address a place of its own.
func layOut() func(v *term.Term) *term.Term {
	const spacing = 1 << 24
	places := map[uint64]uint64{}
	return func(v *term.Term) *term.Term {
		if !isAddress(v) {
			return nil
		}
		if places[v.Value()] == 0 {
			places[v.Value()] = spacing * uint64(len(places)+1)
		}
		return term.Const(v.Width(), places[v.Value()])
	}
}

// concrete returns the call with the values of an example for its arguments.
func (b *boundCall) concrete(e Example) *boundCall {
	c := *b
	c.Assume, c.buffers, c.values = nil, nil, nil
	for _, buffer := range b.buffers {
		c.buffers = append(c.buffers, Bytes(buffer.Name, e.Bytes(buffer.Bytes)))
	}
	for _, v := range b.values {
		if v.number = term.Const(v.number.Width(), e.Eval(v.number)); v.buffer != nil {
			v.buffer = c.buffer(v.buffer.Name)
		}
		c.values = append(c.values, v)
	}
	return &c
}
