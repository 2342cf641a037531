package report

import (
	"fmt"
	"strconv"

	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

// witnessValues lists all of a witness, which may be nil, as names and values.
func witnessValues(w *symbolic.Witness) []page.Value {
	if w == nil {
		return nil
	}
	var values []page.Value
	add := func(name, text string) { values = append(values, page.Value{Name: name, Text: text}) }
	for i, arg := range w.Args {
		add(fmt.Sprintf("argv[%d]", i+1), strconv.QuoteToASCII(string(arg)))
	}
	if len(w.Stdin) > 0 {
		add("stdin", strconv.QuoteToASCII(string(w.Stdin)))
	}
	for _, file := range w.Files {
		add("file "+file.Name, file.Value())
	}
	for _, input := range w.Inputs {
		add("input "+input.Name, input.Value())
	}
	for _, a := range w.Assumes {
		add(describeAssumption(a))
	}
	return values
}

func describeAssumption(a symbolic.Assumption) (name, value string) {
	site := a.Site
	if a.Ordinal > 0 {
		site += fmt.Sprintf(" (pass %d)", a.Ordinal+1)
	}
	if a.Offset > 0 {
		site += fmt.Sprintf(" from byte %d", a.Offset)
	}
	bytes := fmt.Sprintf("bytes % x", []byte(a.Bytes))
	switch a.Kind {
	case symbolic.AssumesEntry:
		return "assumes entry", a.Site
	case symbolic.AssumesFailedAllocation:
		return "assumes allocation at " + site, "NULL"
	case symbolic.AssumesLayout:
		return "assumes address at " + site, "as Lutra lays memory out"
	case symbolic.AssumesEntryValue:
		return "assumes " + site, bytes
	}
	return fmt.Sprintf("assumes %s %s", a.Kind, site), bytes
}
