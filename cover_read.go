package lutra

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lutra/lutra/internal/testfile"
	"github.com/lutra/lutra/symbolic"
)

// ReadTests reads witnesses (*.json), KLEE's tests (*.ktest) and Test-Comp's (*.xml).
// A path is one such file, a folder of them, or a folder that [Coverage.Save] wrote.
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
			if isFolder && (!isTestFile(file) || filepath.Base(file) == "report.json") {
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

// ReadStdinTests makes a test of each file, or of each in a folder, as a fuzzer's
// corpus has them. The file is the test's standard input.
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
			tests = append(tests, Test{Source: file, Witness: &Witness{Stdin: data}})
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
	t := Test{Source: path, Witness: &Witness{}}
	data, err := os.ReadFile(path)
	if err != nil {
		return t, err
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces what is invalid
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case testfile.IsKTest(data) || extension == ".ktest":
		t.Witness, err = testfile.ParseKTest(data)
	case extension == ".xml":
		t.values, err = testfile.ParseTestCase([]byte(strings.TrimSpace(string(text))))
	default:
		t.Witness, err = symbolic.ParseWitness(data)
	}
	if err != nil {
		return t, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}
