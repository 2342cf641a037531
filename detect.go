package lutra

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/checks"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
)

// AllKinds returns what "--detect all" turns on: each kind of fault that is looked for on
// request, but for abort and conversion, which correct programs have too.
func AllKinds() []FaultKind {
	var kinds []FaultKind
	for _, kind := range semantics.OptionalKinds() {
		if kind != semantics.Abort && kind != semantics.Conversion {
			kinds = append(kinds, FaultKind(kind))
		}
	}
	return kinds
}

// Checkers adds kinds of fault of one's own, which every search and run of the program then looks for.
func Checkers(checkers ...*checker.Checker) LoadOption {
	return func(l *loading) error {
		for _, c := range checkers {
			if c != nil && slices.Contains(semantics.OptionalKinds(), semantics.Kind(c.Kind)) {
				return fmt.Errorf("a checker's kind is %s, which is built in; choose another name", c.Kind)
			}
		}
		l.checkers = append(l.checkers, checkers...)
		return nil
	}
}

// instrumented holds the copy of a program that was asked for last. A copy is as large as the program.
type instrumented struct {
	mu      sync.Mutex
	kinds   []FaultKind
	program *Program
}

// Instrumented returns the program that a search or a run executes when it detects some kinds of
// fault. That is p, unless a kind is the work of a built-in checker whose code p lacks: it is then a
// copy with that code. Only a caller that holds nodes of the IR, as for [AtNodes], needs this.
//
// The IR keeps no trace of most conversions, so for that kind the source is read again.
func (p *Program) Instrumented(ctx context.Context, kinds ...FaultKind) (*Program, error) {
	kinds = slices.DeleteFunc(slices.Clone(kinds), func(kind FaultKind) bool {
		return checks.Of(kind) == nil && kind != symbolic.Conversion || slices.Contains(p.ir.Checked, string(kind))
	})
	if len(kinds) == 0 {
		return p, nil
	}
	slices.Sort(kinds)
	kinds = slices.Compact(kinds)
	last := &p.instrumented
	last.mu.Lock()
	defer last.mu.Unlock()
	if slices.Equal(last.kinds, kinds) {
		return last.program, nil
	}
	copied, err := p.withCheckers(ctx, kinds)
	if err == nil {
		last.kinds, last.program = kinds, copied
	}
	return copied, err
}

func (p *Program) withCheckers(ctx context.Context, kinds []FaultKind) (*Program, error) {
	ir, config, all := p.ir, p.config, slices.Clip(p.checkers)
	for _, kind := range kinds {
		if c := checks.Of(kind); c != nil {
			all = append(all, c)
		}
	}
	if slices.Contains(kinds, symbolic.Conversion) {
		var err error
		config.CheckConversions = true
		if ir, err = cfront.Load(ctx, config); err != nil {
			return nil, err
		}
		if !slices.Equal(ir.Files, p.ir.Files) {
			return nil, errors.New("the source has changed since it was loaded, and is needed to check conversions; load it again")
		}
	}
	return p.withIR(ir, config, all)
}

// withIR returns a program like p that has another IR, and adds to that the code of those checkers which it lacks.
func (p *Program) withIR(ir *icfg.Program, config cfront.Config, checkers []*checker.Checker) (*Program, error) {
	lacking := slices.DeleteFunc(slices.Clone(checkers), func(c *checker.Checker) bool { return slices.Contains(ir.Checked, string(c.Kind)) })
	if len(lacking) > 0 {
		var err error
		if ir, err = checker.Instrument(ir, lacking...); err != nil {
			return nil, err
		}
	}
	other := newProgram(ir, config, p.functions)
	other.checkers, other.driver = checkers, p.driver
	return other, nil
}

// detected returns the kinds to look for: those given, and those of the program's own checkers.
func (p *Program) detected(given []FaultKind) []FaultKind {
	kinds := slices.Clone(given)
	for _, name := range p.ir.Checked {
		if kind := FaultKind(name); !slices.Contains(semantics.OptionalKinds(), semantics.Kind(kind)) && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// instrument returns the program that a search with these options executes.
func (o *Options) instrument(ctx context.Context, p *Program) (*Program, error) {
	kinds := slices.Clone(o.Detect)
	for _, t := range o.Targets {
		kinds = append(kinds, t.kinds...)
	}
	return p.Instrumented(ctx, kinds...)
}
