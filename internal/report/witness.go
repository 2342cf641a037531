package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

// witnessValues lists the start of a witness, which may be nil, as up to most names and
// values, and counts the rest.
func witnessValues(w *symbolic.Witness, most int) (values []page.Value, rest int) {
	if w == nil {
		return nil, 0
	}
	add := func(describe func() (name, text string)) {
		if len(values) == most {
			rest++
			return
		}
		name, text := describe()
		values = append(values, page.Value{Name: name, Text: text})
	}
	for i, statement := range driverStatements(w.Driver) {
		add(func() (string, string) { return fmt.Sprintf("driver step %d", i+1), statement })
	}
	for i, arg := range w.Args {
		add(func() (string, string) { return fmt.Sprintf("argv[%d]", i+1), strconv.QuoteToASCII(string(arg)) })
	}
	if len(w.Stdin) > 0 {
		add(func() (string, string) { return "stdin", strconv.QuoteToASCII(string(w.Stdin)) })
	}
	for _, file := range w.Files {
		add(func() (string, string) { return "file " + file.Name, file.Value() })
	}
	for _, input := range w.Inputs {
		add(func() (string, string) { return "input " + input.Name, input.Value() })
	}
	for _, a := range w.Assumes {
		add(func() (string, string) { return describeAssumption(a) })
	}
	return values, rest
}

// driverStatements returns those of the main of a driver, but for its return. Each is on one line.
func driverStatements(source string) (statements []string) {
	_, body, _ := strings.Cut(source, "int main(void) {\n")
	for statement := range strings.SplitSeq(strings.ReplaceAll(body, "\"\n    \"", ""), "\n") {
		if statement = strings.TrimSpace(statement); strings.HasSuffix(statement, ";") && statement != "return 0;" {
			statements = append(statements, statement)
		}
	}
	return statements
}

func describeRest(values int) string {
	return fmt.Sprintf("and %d more; --json gives them all", values)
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
	case symbolic.AssumesFailedCall:
		return "assumes call at " + site, "fails or comes short"
	case symbolic.AssumesLayout:
		return "assumes address at " + site, "as Lutra lays memory out"
	case symbolic.AssumesHarmlessFault:
		return "assumes fault at " + site, "does no harm natively"
	case symbolic.AssumesVolatile:
		return "assumes a handler or a device sets volatile " + site, bytes + " (not shown to be a value that one writes)"
	case symbolic.AssumesEntryValue:
		return "assumes " + site, bytes
	}
	return fmt.Sprintf("assumes %s %s", a.Kind, site), bytes
}
