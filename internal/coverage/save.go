package coverage

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/internal/testfile"
	"github.com/lutra/lutra/symbolic"
)

// The names that Save uses.
const (
	witnessFolder  = "witnesses"
	ktestFolder    = "ktest"
	testCompFolder = "test-suite"
	testPrefix     = "test-"
	lcovName       = "lcov.info"
	metadataName   = "metadata.xml"
	producer       = "Lutra"
)

// folder is a folder that a suite is saved in.
type folder struct {
	dir string
	// isOurs says that it holds an earlier suite, whose files may be replaced.
	isOurs bool
}

func openFolder(dir string) folder {
	metadata := output.ReadRegular(filepath.Join(dir, testCompFolder, metadataName))
	isOurs := bytes.Contains(metadata, []byte("<producer>"+producer+"</producer>"))
	return folder{dir, isOurs || metadata == nil && output.IsReport(output.ReadRegular(output.Results(dir).ReportPath()))}
}

func (f folder) file(data []byte, elements ...string) output.File {
	return output.File{Path: filepath.Join(f.dir, filepath.Join(elements...)), Data: data, Replaces: func([]byte) bool { return f.isOurs }}
}

// testFiles returns a test as a witness, as a .ktest and as XML.
func (f folder) testFiles(name string, w *symbolic.Witness, coversError bool) (files []output.File, isWholeKTest bool, err error) {
	witness, err := output.WitnessFile("", w)
	ktest, isWholeKTest := testfile.KTest(w)
	testCase, xmlErr := testfile.TestCase(w, coversError)
	return []output.File{
		f.file(witness.Data, witnessFolder, name+".json"), f.file(ktest, ktestFolder, name+".ktest"), f.file(testCase, testCompFolder, name+".xml"),
	}, isWholeKTest, errors.Join(err, xmlErr)
}

// oldTests returns the files that are named like tests, and says which of them Save
// wrote: those that hold, in two formats or more, just what it makes of one witness.
func (f folder) oldTests() (paths []string, written map[string]bool) {
	witnesses := output.Numbered(filepath.Join(f.dir, witnessFolder), testPrefix, ".json")
	written = map[string]bool{}
	for _, path := range witnesses {
		w, err := symbolic.ParseWitness(output.ReadRegular(path))
		if err != nil {
			continue
		}
		for _, coversError := range []bool{false, true} {
			files, _, _ := f.testFiles(strings.TrimSuffix(filepath.Base(path), ".json"), w, coversError)
			for _, derived := range files[1:] {
				if bytes.Equal(derived.Data, output.ReadRegular(derived.Path)) {
					written[path], written[derived.Path] = true, true
				}
			}
		}
	}
	return slices.Concat(witnesses,
		output.Numbered(filepath.Join(f.dir, ktestFolder), testPrefix, ".ktest"),
		output.Numbered(filepath.Join(f.dir, testCompFolder), testPrefix, ".xml")), written
}

// CheckFolder makes a folder for a suite, and finds out whether one can be saved there.
func CheckFolder(dir string) error {
	f := openFolder(dir)
	files, _, err := f.testFiles(testPrefix+"1", &symbolic.Witness{}, false)
	for _, file := range append([]output.File{f.file(nil, lcovName), f.file(nil, testCompFolder, metadataName)}, files...) {
		if err == nil {
			err = file.Check()
		}
	}
	return err
}

// Save writes a suite into a folder, as lutra.Coverage.Save describes.
func Save(dir string, tests []Test, measures []Measure, metadata testfile.Metadata, withCorpus bool) (warnings []string, err error) {
	f := openFolder(dir)
	metadata.Producer = producer
	var lcov bytes.Buffer
	description, err := metadata.XML()
	if err = errors.Join(err, WriteLCOV(&lcov, measures), CheckFolder(dir)); err != nil {
		return nil, err
	}
	files := []output.File{f.file(lcov.Bytes(), lcovName), f.file(description, testCompFolder, metadataName)}
	corpus := output.OpenCorpus(dir, filepath.Join(dir, witnessFolder), testPrefix)
	var lossyKTests, lossyXML int
	for _, t := range tests {
		w := t.Witness
		if w == nil || t.Name != filepath.Base(t.Name) {
			return nil, fmt.Errorf("the test %q has no witness, or no name for a file", t.Name)
		}
		forms, isWhole, err := f.testFiles(t.Name, w, t.Fault != nil && t.Fault.Kind == symbolic.Assertion)
		if err != nil {
			return nil, err
		}
		files = append(files, forms...)
		if withCorpus {
			corpus.Add(forms[0].Path, w)
		}
		if !isWhole {
			lossyKTests++
		}
		if len(w.Args)+len(w.Stdin)+len(w.Files) > 0 {
			lossyXML++
		}
	}
	old, written := f.oldTests()
	warnings, err = output.Sweep(old, files, written)
	left, corpusErr := corpus.Write()
	warnings = append(warnings, left...)
	if lossyKTests > 0 {
		warnings = append(warnings, fmt.Sprintf("%s/ lacks the files of %d of the tests: KLEE's are named A, B and so on, and have one size", ktestFolder, lossyKTests))
	}
	if lossyXML > 0 && !withCorpus {
		warnings = append(warnings, fmt.Sprintf("%s/ lacks the arguments, standard input or files of %d of the tests: Test-Comp's XML has no place for them", testCompFolder, lossyXML))
	}
	return warnings, errors.Join(err, corpusErr, output.WriteAll(files))
}
