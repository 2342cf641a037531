package triage

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/symbolic"
)

// cacheEntry is what a run found for one warning.
type cacheEntry struct {
	basis
	Outcome Outcome
	Reason  symbolic.Reason `json:",omitempty"`
	Detail  string          `json:",omitempty"`
	// Anchors has the places that Detail and Witness name.
	Anchors map[string]anchor `json:",omitempty"`

	Witness *lutra.Witness `json:",omitempty"`
	Program string         `json:",omitempty"` // see Finding.Program
	// IsUncalled is that of the task which has the witness.
	IsUncalled bool `json:",omitempty"`
	// IsBySearch says that a refutation needed more than the local proof.
	IsBySearch bool `json:",omitempty"`

	// Searched is the time of the run that left the warning open, and IsExhausted says that more
	// would not have helped.
	Searched    time.Duration `json:",omitempty"`
	IsExhausted bool          `json:",omitempty"`
}

const (
	// cacheSuffix ends the name of each entry, and changes with their format.
	cacheSuffix = ".verdict-1"
	// An entry is removed once no run has used it for so long.
	cacheLife = 30 * 24 * time.Hour
)

// cacheFolder has a file for each entry: a checksum of its name and its JSON, a line end, and the
// JSON. Each file stands alone and is replaced in one step, so runs share a folder with no lock.
type cacheFolder struct {
	path string
	// damaged has the files that could not be used, and writeErr is the first error in writing.
	damaged  []string
	writeErr error
}

func (f *cacheFolder) file(key string) string { return filepath.Join(f.path, key+cacheSuffix) }

func checksum(key string, body []byte) []byte {
	return fmt.Appendf(nil, "%x\n", sha256.Sum256(append([]byte(key), body...)))
}

// read returns nil if there is no entry that can be used.
func (f *cacheFolder) read(key string) *cacheEntry {
	if _, err := os.Stat(f.file(key)); errors.Is(err, fs.ErrNotExist) || !isFolder(f.path) {
		return nil
	}
	data := output.ReadRegular(f.file(key))
	_, body, _ := bytes.Cut(data, []byte("\n"))
	var e cacheEntry
	if !bytes.HasPrefix(data, checksum(key, body)) || json.Unmarshal(body, &e) != nil {
		f.damaged = append(f.damaged, f.file(key))
		return nil
	}
	return &e
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (f *cacheFolder) write(key string, e *cacheEntry) {
	body, err := json.Marshal(e)
	if err == nil {
		err = os.MkdirAll(f.path, 0o777)
	}
	if err == nil {
		err = output.Replace(f.file(key), append(checksum(key, body), body...))
	}
	if f.writeErr == nil {
		f.writeErr = err
	}
}

// sweep removes the entries that are no longer used, and what a killed run has left of one.
func (f *cacheFolder) sweep() {
	files, _ := os.ReadDir(f.path) // write has met any error
	for _, file := range files {
		if !strings.Contains(file.Name(), cacheSuffix) || !file.Type().IsRegular() {
			continue
		}
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > cacheLife {
			_ = os.Remove(filepath.Join(f.path, file.Name())) // another run may have done so
		}
	}
}

func (f *cacheFolder) problems() (all []string) {
	if len(f.damaged) > 0 {
		all = append(all, fmt.Sprintf("the cache is damaged in %d of its files, such as %s; their warnings are judged afresh", len(f.damaged), f.damaged[0]))
	}
	if f.writeErr != nil {
		all = append(all, "the cache cannot be written: "+f.writeErr.Error())
	}
	return all
}
