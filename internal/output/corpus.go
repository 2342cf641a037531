package output

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"

	"github.com/lutra/lutra/symbolic"
)

// CorpusFolder holds, within a folder of results, the inputs of a libFuzzer harness as raw files.
const CorpusFolder = "corpus"

// Corpus is a folder of raw inputs. Each is named after the file of its witness, without ".json".
type Corpus struct {
	dir, prefix string
	files       []File
	// written are the files that hold just the input of an earlier run's witness.
	written map[string]bool
}

// OpenCorpus returns the corpus of the results in dir. The earlier run's witnesses, in the
// folder witnesses and named with prefix, must not have been replaced yet.
func OpenCorpus(dir, witnesses, prefix string) *Corpus {
	c := &Corpus{dir: filepath.Join(dir, CorpusFolder), prefix: prefix, written: map[string]bool{}}
	for _, path := range Numbered(c.dir, prefix, "") {
		w, err := symbolic.ParseWitness(ReadRegular(filepath.Join(witnesses, filepath.Base(path)+".json")))
		c.written[path] = err == nil && bytes.Equal(w.Stdin, ReadRegular(path))
	}
	return c
}

// Add adds the input of a witness, which is stored in the file witnessPath.
func (c *Corpus) Add(witnessPath string, w *symbolic.Witness) {
	path := filepath.Join(c.dir, strings.TrimSuffix(filepath.Base(witnessPath), ".json"))
	c.files = append(c.files, File{path, w.Stdin, func([]byte) bool { return c.written[path] }})
}

// Write writes what was added, and removes what is left of the earlier run's.
func (c *Corpus) Write() (warnings []string, err error) {
	warnings, err = Sweep(Numbered(c.dir, c.prefix, ""), c.files, c.written)
	return warnings, errors.Join(err, WriteAll(c.files))
}
