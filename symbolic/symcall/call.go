package symcall

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/setup"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

// Call is a call of a C function.
type Call struct {
	Program *lutra.Program
	// Function is "name", or "file.c:name". It may be static.
	Function string
	Args     []Arg
	// Assume, unless it is nil, is a condition of one bit that the arguments meet.
	Assume *term.Term
	// Options has the limits, the solver and the world. The default Strategy is breadth-first, and
	// the extension merge.New joins paths. Targets, Entry, Detect, Seeds, Plans, Jobs and
	// extensions that leave paths out cannot be given.
	Options lutra.Options
}

// Of returns a call with the default options.
func Of(p *lutra.Program, function string, args ...Arg) Call {
	return Call{Program: p, Function: function, Args: args}
}

// IncompleteError says that some paths of a call were not explored.
type IncompleteError struct {
	Reason symbolic.Reason
	Detail string
}

func (e *IncompleteError) Error() string {
	return fmt.Sprintf("some paths are missing (%s): %s", e.Reason, e.Detail)
}

// Paths yields the paths of the call as they are found. Unless an error ends them, their
// conditions cover all arguments that meet the assumptions, and no two overlap. That error is an
// [*IncompleteError] if a limit or an obstacle was met, and the paths before it may then rest
// on an approximation that it names. The time limit includes that of the loop's body.
func (c Call) Paths(ctx context.Context) iter.Seq2[*Path, error] {
	return func(yield func(*Path, error) bool) {
		b, err := c.bind()
		if err != nil {
			yield(nil, err)
			return
		}
		b.paths(ctx, nil)(yield)
	}
}

// boundCall is a call whose arguments have been checked against the parameters.
type boundCall struct {
	Call
	function  *icfg.Function
	params    []icfg.Reg // without that of a result
	values    []value    // for each of them
	buffers   []*Buffer
	newSolver func() *solve.Solver
}

func (c Call) bind() (*boundCall, error) {
	if c.Program == nil {
		return nil, errors.New("the program is nil; get one from lutra.Load")
	}
	if c.Function == "" || c.Function == "main" {
		return nil, errors.New("name a function other than main; lutra.Reach and lutra.Check explore a whole program")
	}
	f, err := c.Program.Entry(c.Function)
	if err != nil {
		return nil, err
	}
	b := &boundCall{Call: c, function: f, params: f.Params}
	if f.ReturnsObject {
		b.params = f.Params[1:]
	}
	if b.newSolver, err = setup.Solver(c.Options.Solver); err != nil {
		return nil, err
	}
	if err := cmp.Or(checkOptions(&c.Options), b.bindArguments()); err != nil {
		return nil, fmt.Errorf("cannot call %s: %w", c.Function, err)
	}
	return b, nil
}

func checkOptions(o *lutra.Options) error {
	if len(o.Targets)+len(o.Detect)+len(o.Seeds)+len(o.Plans) > 0 || o.Entry != "" || o.Jobs > 1 {
		return errors.New("its options cannot have Targets, Entry, Detect, Seeds, Plans or Jobs")
	}
	for _, e := range o.Extensions {
		if t, _ := symbolic.TraitsOf(e); t.Prunes || t.Skips || t.Widens {
			return fmt.Errorf("the extension %T leaves paths out", e)
		}
	}
	return nil
}

func (b *boundCall) bindArguments() error {
	switch {
	case b.function.Varargs != icfg.NoReg:
		return errors.New("it has variable arguments; call a C function that calls it")
	case len(b.Args) != len(b.params):
		return fmt.Errorf("it takes %d arguments, and is given %d", len(b.params), len(b.Args))
	case b.Assume != nil && b.Assume.Width() != 1:
		return fmt.Errorf("its assumption has %d bits, where it needs one", b.Assume.Width())
	}
	for i, arg := range b.Args {
		r := b.function.Regs[b.params[i]]
		if arg == nil {
			return fmt.Errorf("argument %d is nil; the null pointer is Int(0)", i+1)
		}
		v, err := arg.bind(r)
		if size := byValueSize(r); err == nil && r.ByValue && (v.buffer == nil || len(v.buffer.Bytes)-int(v.number.Value()) < size) {
			err = fmt.Errorf("is passed by value, and needs a buffer of %d bytes", size)
		}
		if err != nil {
			return fmt.Errorf("parameter %d (%s) %w", i+1, r.Name, err)
		}
		if b.values = append(b.values, v); v.buffer == nil || slices.Contains(b.buffers, v.buffer) {
			continue
		}
		if b.buffer(v.buffer.Name) != nil {
			return fmt.Errorf("two buffers are named %q", v.buffer.Name)
		}
		b.buffers = append(b.buffers, v.buffer)
	}
	return nil
}

func byValueSize(r icfg.Register) int {
	if !r.ByValue {
		return 0
	}
	return int(r.Type.Elem.Size)
}

// buffer returns that of a name, or nil.
func (b *boundCall) buffer(name string) *Buffer {
	if i := slices.IndexFunc(b.buffers, func(buffer *Buffer) bool { return buffer.Name == name }); i >= 0 {
		return b.buffers[i]
	}
	return nil
}

// variables returns those of the arguments and the assumption.
func (b *boundCall) variables() (all []*term.Term) {
	seen := map[uint64]bool{}
	add := func(terms ...*term.Term) {
		for _, t := range terms {
			for _, v := range term.Vars(t) {
				if !seen[v.Value()] {
					seen[v.Value()], all = true, append(all, v)
				}
			}
		}
	}
	for _, v := range b.values {
		add(v.number)
	}
	for _, buffer := range b.buffers {
		add(buffer.Bytes...)
	}
	add(cmp.Or(b.Assume, term.Bool(true)))
	return all
}

// paths yields those that extend a path condition. The search has a goroutine of its own, so
// that the loop's body runs on the caller's, and may panic or end a test.
func (b *boundCall) paths(ctx context.Context, start *solve.Path) iter.Seq2[*Path, error] {
	return func(yield func(*Path, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		found := make(chan *Path)
		var err error
		go func() {
			defer close(found)
			err = b.explore(ctx, start, func(p *Path) { found <- p })
		}()
		defer func() {
			cancel()
			for range found { // waits for the search to end
			}
		}()
		for p := range found {
			if !yield(p, nil) {
				return
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

func (b *boundCall) explore(ctx context.Context, start *solve.Path, found func(*Path)) error {
	d, o := &driver{boundCall: b, start: start, found: found}, b.Options
	o.Entry, o.InitialGlobals, o.KeepWitnesses = b.Function, true, true
	o.Strategy, o.Extensions = cmp.Or(o.Strategy, forward.BFS()), append(slices.Clip(o.Extensions), d)
	o.Adjust = func(engine *symbolic.Options) {
		// A fault is then the end of a path like any other, and no run has to confirm it.
		engine.AllFaults, engine.FirstFault, engine.Detect = false, false, nil
		if b.Options.Adjust != nil {
			b.Options.Adjust(engine)
		}
	}
	switch report, err := lutra.Check(ctx, b.Program, o); {
	case err != nil:
		return err
	case !report.Complete:
		return &IncompleteError{report.Reason, report.Detail}
	case d.dropped:
		return &IncompleteError{symbolic.Approximation, "the strategy or an extension left paths out"}
	}
	return nil
}
