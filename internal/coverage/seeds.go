package coverage

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/internal/testfile"
	"github.com/lutra/lutra/symbolic"
)

// mostSeedBytes is the largest file that is read as a seed.
const mostSeedBytes = 4 << 20

// ReadSeeds reads sample inputs, as lutra.ReadSeeds describes.
func ReadSeeds(paths ...string) ([]*symbolic.Witness, []error) {
	var r seedReader
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			r.file(path)
			continue
		}
		before := len(r.seeds) + len(r.skipped)
		if r.folder(path); len(r.seeds)+len(r.skipped) == before {
			r.skip(path, errors.New("the folder holds no seed"))
		}
	}
	return r.seeds, r.skipped
}

type seedReader struct {
	seeds   []*symbolic.Witness
	skipped []error
}

func (r *seedReader) skip(path string, why error) {
	if named, ok := errors.AsType[*fs.PathError](why); ok {
		why = named.Err
	}
	r.skipped = append(r.skipped, fmt.Errorf("%s: %w", path, why))
}

// folder follows no link to another folder, which might lead back.
func (r *seedReader) folder(dir string) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		r.skip(dir, err)
	}
	isSeed := seedsAmong(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch info, err := os.Stat(path); {
		case !isSeed(entry.Name()):
		case entry.IsDir():
			r.folder(path)
		case err == nil && !info.Mode().IsRegular():
			r.skip(path, errors.New("not a regular file"))
		default:
			r.file(path)
		}
	}
}

// seedsAmong returns a test for the names in a folder, which passes over the reports that tools
// write beside their tests.
func seedsAmong(dir string) func(name string) bool {
	if _, err := os.Stat(filepath.Join(dir, "assembly.ll")); err == nil {
		return func(name string) bool { return filepath.Ext(name) == ".ktest" }
	}
	if openFolder(dir).isOurs {
		return func(name string) bool {
			return name == witnessFolder || filepath.Ext(name) == ".json" && name != output.ReportName
		}
	}
	return func(name string) bool { return !strings.HasPrefix(name, ".") }
}

func (r *seedReader) file(path string) {
	if w, err := readSeed(path); err != nil {
		r.skip(path, err)
	} else {
		r.seeds = append(r.seeds, w)
	}
}

func readSeed(path string) (*symbolic.Witness, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, mostSeedBytes+1))
	switch err = errors.Join(err, file.Close()); {
	case err != nil:
		return nil, err
	case len(data) > mostSeedBytes:
		return nil, fmt.Errorf("larger than the limit of %d MiB", mostSeedBytes>>20)
	case filepath.Ext(path) == ".ktest":
		return testfile.ParseKTest(data)
	}
	return testfile.ParseSample(data)
}
