package checker

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/rewrite"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
)

// Checker defines a kind of fault.
type Checker struct {
	// Kind names the faults, in lower-case words joined by hyphens: "double-lock", say.
	Kind symbolic.FaultKind
	// Run adds the ghost code. It is called once for each program, before any search.
	Run func(*Pass)
}

var kindSyntax = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

// Instrument returns a copy of p with the ghost code of some checkers. Package lutra calls it
// for the checkers that a program is loaded with.
func Instrument(p *icfg.Program, checkers ...*Checker) (*icfg.Program, error) {
	e := newEditor(rewrite.Clone(p))
	for _, c := range checkers {
		if err := c.validate(e.program); err != nil {
			return nil, err
		}
		if err := c.run(e); err != nil {
			return nil, fmt.Errorf("the checker of %s: %w", c.Kind, err)
		}
		e.program.Checked = append(slices.Clip(e.program.Checked), string(c.Kind))
	}
	e.apply()
	if err := icfg.Verify(e.program); err != nil {
		return nil, fmt.Errorf("a checker has made invalid code, as by using a value where it may not have been computed: %w", err)
	}
	return e.program, nil
}

func (c *Checker) validate(p *icfg.Program) error {
	switch {
	case c == nil || c.Run == nil:
		return errors.New("a checker is nil, or has no Run")
	case !kindSyntax.MatchString(string(c.Kind)):
		return fmt.Errorf("a checker's kind is %q; write it in lower-case words joined by hyphens", c.Kind)
	case !semantics.Kind(c.Kind).NeedsChecker() || semantics.Cause(c.Kind).Kind() != semantics.Kind(c.Kind):
		return fmt.Errorf("a checker's kind is %s, which is one of the engine's own faults; choose another name", c.Kind)
	case slices.Contains(p.Checked, string(c.Kind)):
		return fmt.Errorf("two checkers have the kind %s", c.Kind)
	}
	return nil
}

// misuse is the panic by which a method of Pass or Code leaves a checker that has broken its rules.
type misuse struct{ error }

func failAt(n *icfg.Node, format string, args ...any) {
	panic(misuse{fmt.Errorf("%s: %s", n.Pos, fmt.Sprintf(format, args...))})
}

func (c *Checker) run(e *editor) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case misuse:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	c.Run(&Pass{Program: e.program, editor: e, kind: c.Kind})
	return nil
}
