package lutra

import (
	"fmt"
	"slices"
	"sync"

	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/internal/checks"
	"github.com/lutra/lutra/internal/semantics"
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
func (p *Program) Instrumented(kinds ...FaultKind) (*Program, error) {
	kinds = slices.DeleteFunc(slices.Clone(kinds), func(kind FaultKind) bool {
		return checks.Of(kind) == nil || slices.Contains(p.ir.Checked, string(kind))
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
	var checkers []*checker.Checker
	for _, kind := range kinds {
		checkers = append(checkers, checks.Of(kind))
	}
	ir, err := checker.Instrument(p.ir, checkers...)
	if err != nil {
		return nil, err
	}
	last.kinds, last.program = kinds, newProgram(ir, p.config, p.functions)
	return last.program, nil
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
func (o *Options) instrument(p *Program) (*Program, error) {
	kinds := slices.Clone(o.Detect)
	for _, t := range o.Targets {
		kinds = append(kinds, t.kinds...)
	}
	return p.Instrumented(kinds...)
}
