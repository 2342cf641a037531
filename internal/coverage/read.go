package coverage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/internal/testfile"
	"github.com/lutra/lutra/symbolic"
)

// ReadTests reads the tests at each path: a file, a folder of them, or a folder that
// [Save] wrote.
func ReadTests(paths ...string) ([]Test, error) {
	var tests []Test
	for _, path := range paths {
		if info, err := os.Stat(filepath.Join(path, witnessFolder)); err == nil && info.IsDir() {
			path = filepath.Join(path, witnessFolder)
		}
		files, isFolder, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		before := len(tests)
		for _, file := range files {
			if isFolder && (!isTestFile(file) || filepath.Base(file) == output.ReportName) {
				continue
			}
			t, err := readTest(file)
			if isFolder && errors.Is(err, testfile.ErrMetadata) {
				continue
			}
			if err != nil {
				return nil, err
			}
			tests = append(tests, t)
		}
		if len(tests) == before {
			return nil, fmt.Errorf("%s holds no test named *.json, *.ktest or *.xml", path)
		}
	}
	return tests, nil
}

// ReadStdinTests makes a test of each file, or of each in a folder, with that file as
// its standard input.
func ReadStdinTests(paths ...string) ([]Test, error) {
	var tests []Test
	for _, path := range paths {
		files, _, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		if len(files) == 0 {
			return nil, fmt.Errorf("%s holds no file", path)
		}
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			tests = append(tests, Test{Source: file, Witness: &symbolic.Witness{Stdin: data}})
		}
	}
	return tests, nil
}

// filesAt returns path, or the files in it that are not hidden, with test-9 before test-10.
func filesAt(path string) (files []string, isFolder bool, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, false, err
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	slices.SortFunc(files, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return files, true, err
}

func isTestFile(path string) bool {
	return slices.Contains([]string{".json", ".ktest", ".xml"}, strings.ToLower(filepath.Ext(path)))
}

func readTest(path string) (Test, error) {
	t := Test{Source: path, Witness: &symbolic.Witness{}}
	data, err := os.ReadFile(path)
	if err != nil {
		return t, err
	}
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case testfile.IsKTest(data) || extension == ".ktest":
		t.Witness, err = testfile.ParseKTest(data)
	case extension == ".xml":
		t.Values, err = parseTestCase(data)
	default:
		t.Witness, err = symbolic.ParseWitness(data)
	}
	if err != nil {
		return t, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

func parseTestCase(data []byte) (testfile.Values, error) {
	text, err := source.Decode(data)
	if err != nil {
		return nil, err
	}
	return testfile.ParseTestCase(bytes.TrimSpace(bytes.ToValidUTF8(text, []byte("?")))) // names may be in Latin-1
}
