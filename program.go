package lutra

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/setup"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/internal/spelling"
	"github.com/lutra/lutra/symbolic"
)

// Program is a loaded C program. It is safe for concurrent use.
type Program struct {
	ir        *icfg.Program
	config    cfront.Config
	functions map[string]symbolic.Func
	engines   *setup.Engines
	sources   func() *source.Index

	checkers     []*checker.Checker // whose code ir has
	instrumented instrumented
	driver       string // the source that WithDriver has added
	friendPart
}

func newProgram(ir *icfg.Program, config cfront.Config, functions map[string]symbolic.Func) *Program {
	p := &Program{
		ir: ir, config: config, functions: functions, engines: setup.NewEngines(ir),
		sources: sync.OnceValue(func() *source.Index { return source.NewIndex(ir) }),
	}
	p.friendPart = friend.Offer(friendProgram{p})
	for _, warning := range p.unusedNatives() {
		if !slices.Contains(ir.Warnings, warning) {
			ir.Warnings = append(ir.Warnings, warning)
		}
	}
	return p
}

// IR returns the program as Lutra executes it.
func (p *Program) IR() *icfg.Program { return p.ir }

// Config returns what was compiled, and how. The caller must not change it.
func (p *Program) Config() cfront.Config { return p.config }

// Graph returns the control-flow graph for runs from entry, which is empty for
// main. Points-to analysis resolves its indirect calls, unless ctx ends first.
func (p *Program) Graph(ctx context.Context, entry string) (*icfg.Graph, error) {
	f, err := p.entry(entry)
	if err != nil {
		return nil, err
	}
	return p.engines.From(ctx, f).Graph(), nil
}

// Entry returns the function at which a run begins, given [Options.Entry]. For main that
// is the program's Start, which is nil if it has none.
func (p *Program) Entry(name string) (*icfg.Function, error) {
	f, err := p.entry(name)
	if f == nil && err == nil {
		f = p.ir.Start
	}
	return f, err
}

// entry returns the function of a name, and nil for main. "file.c:name" tells
// static functions apart.
func (p *Program) entry(name string) (*icfg.Function, error) {
	if name == "" || name == "main" && p.ir.Start != nil {
		return nil, nil
	}
	file, bare := "", name
	if i := strings.LastIndexByte(name, ':'); i >= 0 {
		file, bare = name[:i], name[i+1:]
	}
	found := slices.DeleteFunc(p.ir.FunctionsNamed(bare), func(f *icfg.Function) bool {
		return f.Model || f.IsExternal() || file != "" && !source.HasSuffix(f.Pos.File, file)
	})
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("cannot start at %s: the program defines no such function%s", name, p.suggestFunction(bare))
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("cannot start at %s: it is defined at %s and at %s; write it as FILE:%s", name, found[0].Pos, found[1].Pos, bare)
}

// Unmodelled returns, sorted, the functions that a run from entry may call and
// that have no body, no model and no Go function. A path that calls one is given up.
func (p *Program) Unmodelled(entry string) ([]string, error) {
	from, err := p.entry(entry)
	if err != nil {
		return nil, err
	}
	isMissing := func(f *icfg.Function) bool { return f.IsExternal() && p.functions[f.Name] == nil }
	if from == nil {
		from = p.ir.Start
	}
	if from == nil || !slices.ContainsFunc(p.ir.Functions, isMissing) {
		return nil, nil
	}
	var names []string
	for _, f := range p.engines.Plain().Graph().Reachable(from) {
		if isMissing(f) {
			names = append(names, f.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// suggestFunction returns a hint at the function that a name may be a slip for.
func (p *Program) suggestFunction(name string) string {
	best, nearest := "", len(name)/3+1
	for _, f := range p.ir.Functions {
		if d := spelling.Distance(name, f.Name); d > 0 && d < nearest {
			best, nearest = f.Name, d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}
