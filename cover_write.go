package lutra

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/outdir"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/internal/testfile"
	"github.com/lutra/lutra/symbolic"
)

// The folders that Save makes.
const (
	witnessFolder  = "witnesses"
	ktestFolder    = "ktest"
	testCompFolder = "test-suite"
)

// Save writes the suite into a folder, in place of one that it has written there before:
// witnesses/test-N.json, ktest/test-N.ktest for KLEE, test-suite/ in Test-Comp's XML, and
// lcov.info. It returns a warning for each format that cannot hold all of some test.
func (c *Coverage) Save(dir string) (warnings []string, err error) {
	files := map[string][]byte{}
	var lossyKTests, lossyXML int
	for _, t := range c.Tests {
		w := t.Witness
		if w == nil || t.Name != filepath.Base(t.Name) {
			return nil, fmt.Errorf("the test %q has no witness, or no name for a file", t.Name)
		}
		witness, err := json.MarshalIndent(w, "", "  ")
		ktest, whole := testfile.KTest(w)
		testCase, xmlErr := testfile.TestCase(w, t.Fault != nil && t.Fault.Kind == symbolic.Assertion)
		if err = errors.Join(err, xmlErr); err != nil {
			return nil, err
		}
		files[filepath.Join(witnessFolder, t.Name+".json")] = append(witness, '\n')
		files[filepath.Join(ktestFolder, t.Name+".ktest")] = ktest
		files[filepath.Join(testCompFolder, t.Name+".xml")] = testCase
		if !whole {
			lossyKTests++
		}
		if len(w.Args)+len(w.Stdin)+len(w.Files) > 0 {
			lossyXML++
		}
	}
	if lossyKTests > 0 {
		warnings = append(warnings, fmt.Sprintf("%s/ lacks the files of %d of the tests: KLEE's are named A, B and so on, and have one size", ktestFolder, lossyKTests))
	}
	if lossyXML > 0 {
		warnings = append(warnings, fmt.Sprintf("%s/ lacks the arguments, standard input or files of %d of the tests: Test-Comp's XML has no place for them", testCompFolder, lossyXML))
	}
	var lcov bytes.Buffer
	metadata, err := c.metadata.XML()
	if err = errors.Join(err, c.WriteLCOV(&lcov)); err != nil {
		return nil, err
	}
	files["lcov.info"], files[filepath.Join(testCompFolder, "metadata.xml")] = lcov.Bytes(), metadata

	for _, folder := range []string{witnessFolder, ktestFolder, testCompFolder} {
		if err := outdir.Prepare(filepath.Join(dir, folder), "test-"); err != nil {
			return nil, err
		}
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			return nil, err
		}
	}
	return warnings, nil
}

// WriteLCOV writes the coverage as a tracefile for lcov and genhtml. A count is the
// number of tests, and what is dead has none.
func (c *Coverage) WriteLCOV(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, f := range c.Files {
		fmt.Fprintf(out, "TN:\nSF:%s\n", strings.ReplaceAll(source.Abs(f.File), "\n", "?"))
		for _, function := range f.Functions {
			fmt.Fprintf(out, "FN:%d,%s\n", function.Line, function.Name)
		}
		for _, function := range f.Functions {
			fmt.Fprintf(out, "FNDA:%d,%s\n", function.Tests, function.Name)
		}
		fmt.Fprintf(out, "FNF:%d\nFNH:%d\n", f.Totals.Functions.Total, f.Totals.Functions.Covered)
		for _, line := range f.Lines {
			for _, b := range line.Branches {
				taken := strconv.Itoa(b.Tests)
				if line.Tests == 0 {
					taken = "-"
				}
				fmt.Fprintf(out, "BRDA:%d,%d,%d,%s\n", line.Line, b.Decision, b.Arm, taken)
			}
		}
		fmt.Fprintf(out, "BRF:%d\nBRH:%d\n", f.Totals.Branches.Total, f.Totals.Branches.Covered)
		for _, line := range f.Lines {
			fmt.Fprintf(out, "DA:%d,%d\n", line.Line, line.Tests)
		}
		fmt.Fprintf(out, "LF:%d\nLH:%d\nend_of_record\n", f.Totals.Lines.Total, f.Totals.Lines.Covered)
	}
	return out.Flush()
}

// metadata describes p to Test-Comp, whose programs have one file.
func (p *Program) metadata(entry *icfg.Function) testfile.Metadata {
	name, unit := "main", p.config.Units[0]
	if entry != nil {
		name = entry.Name
	}
	if unit.Source == nil {
		path := unit.Path
		if !filepath.IsAbs(path) {
			path = filepath.Join(unit.Dir, path)
		}
		// A pipe has been read already. The hash of nothing then stands for it.
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			unit.Source, _ = os.ReadFile(path)
		}
	}
	return testfile.Metadata{
		Language: "C", Producer: "Lutra", EntryFunction: name,
		Specification: fmt.Sprintf("COVER( init(%s()), FQL(COVER EDGES(@DECISIONEDGE)) )", name),
		ProgramFile:   unit.Path, ProgramHash: fmt.Sprintf("%x", sha256.Sum256(unit.Source)),
		Architecture: fmt.Sprintf("%dbit", 8*p.ir.PointerSize), CreationTime: time.Now().UTC().Format(time.RFC3339),
	}
}
