// Csvtriage is a triage tool of one's own. It reads an analyser's format that Lutra does
// not know, and prints only the warnings that deserve a look, the real ones first.
//
//	go run ./examples/triage/csvtriage examples/triage/store.c < examples/triage/csvtriage/warnings.csv
package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"log"
	"os"
	"strconv"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// kinds says what each of the analyser's rules foretells.
var kinds = map[string]lutra.FaultKind{"NPD": symbolic.NullDereference, "DBZ": symbolic.Division, "MLK": symbolic.Leak}

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, files []string, in io.Reader, out io.Writer) error {
	warnings, err := readWarnings(in)
	if err != nil {
		return err
	}
	program, err := lutra.Load(ctx, lutra.Files(files...))
	if err != nil {
		return err
	}
	findings, err := triage.Judge(ctx, program, warnings, triage.Options{})
	if err != nil {
		return err
	}
	for _, f := range findings.Results {
		if f.Verdict == lutra.Reachable {
			fmt.Fprintf(out, "fix %s: %s on the input %q\n", f.Target, f.Fault.Kind, []byte(f.Witness.Stdin))
		}
	}
	for _, f := range findings.Results {
		if f.Verdict == lutra.Unknown {
			fmt.Fprintf(out, "read %s: %s\n", f.Target, f.Warning.Rule)
		}
	}
	fmt.Fprintf(out, "ignore the other %d\n", findings.Count(lutra.Unreachable))
	return nil
}

// readWarnings reads rows of a file, a line and a rule.
func readWarnings(in io.Reader) ([]triage.Warning, error) {
	reader := csv.NewReader(in)
	reader.FieldsPerRecord = 3
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, err
	}
	var warnings []triage.Warning
	for i, row := range rows {
		line, err := strconv.Atoi(row[1])
		if err != nil {
			return nil, fmt.Errorf("row %d: %q is not a line", i+1, row[1])
		}
		warnings = append(warnings, triage.Warning{File: row[0], Line: line, Rule: row[2], Kind: kinds[row[2]]})
	}
	return warnings, nil
}
