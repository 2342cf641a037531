package replay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
)

// Place is a line of a file, whose name is absolute.
type Place struct {
	File string
	Line int
}

// LineCount is what gcov knows of a line.
type LineCount struct {
	Ran bool
	// Taken says, for each branch on the line, whether it was.
	Taken []bool
}

// gcovReport is what gcov prints for one object.
type gcovReport struct {
	Dir   string `json:"current_working_directory"`
	Files []struct {
		File  string
		Lines []struct {
			Number   int `json:"line_number"`
			Count    int64
			Branches []struct{ Count int64 }
		}
	}
}

// Coverage returns what the runs so far have covered, in a build by gcc for coverage.
func (p *Program) Coverage(ctx context.Context) (map[Place]LineCount, error) {
	cmd := exec.CommandContext(ctx, "gcov", append([]string{"--json-format", "--stdout", "--branch-probabilities"}, p.objects...)...)
	var complaint bytes.Buffer
	cmd.Dir, cmd.Stderr = p.dir, &complaint
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("gcov failed: %w\n%s", err, bytes.TrimSpace(complaint.Bytes()))
	}
	counts := map[Place]LineCount{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); ; {
		var report gcovReport
		if err := decoder.Decode(&report); errors.Is(err, io.EOF) {
			return counts, nil
		} else if err != nil {
			return nil, fmt.Errorf("cannot read what gcov printed: %w", err)
		}
		report.addTo(counts)
	}
}

// addTo merges, since a header's line has a count in each unit.
func (r *gcovReport) addTo(counts map[Place]LineCount) {
	for _, f := range r.Files {
		if !filepath.IsAbs(f.File) {
			f.File = filepath.Join(r.Dir, f.File)
		}
		for _, line := range f.Lines {
			at := Place{filepath.Clean(f.File), line.Number}
			count := counts[at]
			count.Ran = count.Ran || line.Count > 0
			for i, b := range line.Branches {
				if i == len(count.Taken) {
					count.Taken = append(count.Taken, false)
				}
				count.Taken[i] = count.Taken[i] || b.Count > 0
			}
			counts[at] = count
		}
	}
}
