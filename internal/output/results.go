package output

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/lutra/lutra/symbolic"
)

// ReportName is the name of the report in a folder of results.
const ReportName = "report.json"

const witnessPrefix = "witness-"

// Results is a folder with a report, and a file for the witness of each result.
type Results string

// ReportPath returns where the report goes.
func (dir Results) ReportPath() string { return filepath.Join(string(dir), ReportName) }

// WitnessPath returns where the witness of a result goes, given its index.
func (dir Results) WitnessPath(index int) string {
	return filepath.Join(string(dir), fmt.Sprintf("%s%d.json", witnessPrefix, index+1))
}

// Paths returns the existing files that a run may replace or remove.
func (dir Results) Paths() []string { return append(dir.witnesses(), dir.ReportPath()) }

func (dir Results) witnesses() []string { return Numbered(string(dir), witnessPrefix, ".json") }

// Check makes the folder, and finds out whether the report can be written.
func (dir Results) Check() error { return File{Path: dir.ReportPath(), Replaces: IsReport}.Check() }

// WriteReport writes the report alone.
func (dir Results) WriteReport(write func(io.Writer) error) error {
	var text bytes.Buffer
	if err := write(&text); err != nil {
		return fmt.Errorf("%s: %w", dir.ReportPath(), err)
	}
	return WriteAll([]File{{dir.ReportPath(), text.Bytes(), IsReport}})
}

// Write writes the witnesses of results, and then their report. An old witness is
// removed if the old report lists it. withCorpus also writes their standard inputs raw.
func (dir Results) Write(results []symbolic.Result, withCorpus bool, report func(io.Writer) error) (warnings []string, err error) {
	var files []File
	corpus := OpenCorpus(string(dir), string(dir), witnessPrefix)
	for i, r := range results {
		if r.Witness == nil {
			continue
		}
		file, err := WitnessFile(dir.WitnessPath(i), r.Witness)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
		if withCorpus {
			corpus.Add(file.Path, r.Witness)
		}
	}
	warnings, err = Sweep(dir.witnesses(), files, dir.listed())
	left, corpusErr := corpus.Write()
	return append(warnings, left...), errors.Join(err, corpusErr, WriteAll(files), dir.WriteReport(report))
}

// storedReport is what the reports of all commands have in common.
type storedReport struct {
	Version int
	Results []struct{ Witness json.RawMessage }
}

// IsReport reports whether data is a report of any of Lutra's commands.
func IsReport(data []byte) bool {
	var r storedReport
	return json.Unmarshal(data, &r) == nil && r.Version > 0 && r.Results != nil && bytes.Contains(data, []byte(`"solver_calls"`))
}

// listed returns the files that hold just the witness which the folder's report has for them.
func (dir Results) listed() map[string]bool {
	var old storedReport
	_ = json.Unmarshal(ReadRegular(dir.ReportPath()), &old) // with no report, nothing is listed
	paths := map[string]bool{}
	for i, r := range old.Results {
		var want, have bytes.Buffer
		path := dir.WitnessPath(i)
		paths[path] = json.Compact(&want, r.Witness) == nil && json.Compact(&have, ReadRegular(path)) == nil && bytes.Equal(want.Bytes(), have.Bytes())
	}
	return paths
}

// WitnessFile returns the stored form of a witness, which may replace any other.
func WitnessFile(path string, w *symbolic.Witness) (File, error) {
	data, err := json.MarshalIndent(w, "", "  ")
	return File{path, append(data, '\n'), isWitness}, err
}

func isWitness(data []byte) bool {
	_, err := symbolic.ParseWitness(data)
	return err == nil
}
