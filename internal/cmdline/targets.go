package cmdline

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
)

// Targets keeps targets in the order typed, and under the names typed.
type Targets struct{ List []lutra.Target }

// Register adds the flags to a set.
func (f *Targets) Register(flags *pflag.FlagSet) {
	flags.SortFlags = false
	place := func(at func(string, int) lutra.Target) Value {
		return Value{Parse: func(text string) error {
			file, line, err := parsePlace(text)
			f.List = append(f.List, at(file, line).Named(text))
			return err
		}}
	}
	faultAt := func(file string, line int) lutra.Target { return lutra.FaultAt(file, line) }
	flags.Var(place(lutra.Line), "line", "target: the line `FILE:LINE` runs")
	flags.Var(place(faultAt), "fault", "target: a fault happens at `FILE:LINE`")
	flags.Var(Value{Parse: func(name string) error {
		if name == "" {
			return errors.New("want the name of a function")
		}
		f.List = append(f.List, lutra.Call(name))
		return nil
	}}, "call", "target: the function `NAME` is called")
}
