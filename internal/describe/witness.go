package describe

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

// Values lists the start of a witness, which may be nil, as up to most names and
// values, and counts the rest.
func Values(w *symbolic.Witness, most int) (values []page.Value, rest int) {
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
		parts := partsOf(a)
		if parts == nil {
			add(func() (string, string) { return describeAssumption(a) })
		}
		for _, part := range parts {
			add(func() (string, string) { return describePart(a, part) })
		}
	}
	for i, turn := range w.Schedule {
		add(func() (string, string) { return fmt.Sprintf("turn %d", i+1), turn.String() })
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

// Rest stands for the values that are left out.
func Rest(values int) string {
	return fmt.Sprintf("and %d more; the JSON has them all", values)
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

// partsOf divides the bytes of an assumption among its parts. It returns nil if those do not fit,
// as in a file that was edited.
func partsOf(a symbolic.Assumption) (parts []symbolic.Input) {
	rest := a.Bytes
	for _, part := range a.Parts {
		if part.Size <= 0 || part.Size > len(rest) {
			return nil
		}
		parts, rest = append(parts, symbolic.Input{Name: part.Name, Type: part.Type, Bytes: rest[:part.Size]}), rest[part.Size:]
	}
	if len(rest) > 0 {
		return nil
	}
	return parts
}

func describePart(a symbolic.Assumption, part symbolic.Input) (name, value string) {
	switch name = "assumes " + part.Name; {
	case a.Kind == symbolic.AssumesUninitialised:
		place := strings.TrimRightFunc(a.Site, func(r rune) bool { return r != ' ' }) // the variable's name ends it
		if a.Ordinal > 0 {
			place += fmt.Sprintf("pass %d", a.Ordinal+1)
		}
		name = fmt.Sprintf("assumes uninitialised %s (%s)", part.Name, strings.TrimSpace(place))
	case a.Kind != symbolic.AssumesEntryValue:
		name = fmt.Sprintf("assumes %s %s", a.Kind, part.Name)
	}
	switch {
	case part.Type == "bytes":
		return name, fmt.Sprintf("bytes % x", []byte(part.Bytes))
	case part.Type == "pointer" && part.Bytes[0] == 0:
		return name, "NULL"
	case part.Type == "pointer":
		return name, "a pointer to an object of its own"
	}
	return name, part.Value()
}
