// Package outdir prepares a folder for numbered results.
package outdir

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
)

// Prepare makes dir, and removes from it the files of an earlier run, which would pass
// for this one's: those named with prefix, a number and an extension of Lutra's.
func Prepare(dir, prefix string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	stale := regexp.MustCompile(`^` + regexp.QuoteMeta(prefix) + `\d+\.(json|ktest|xml)$`)
	entries, err := os.ReadDir(dir)
	errs := []error{err}
	for _, entry := range entries {
		if stale.MatchString(entry.Name()) {
			errs = append(errs, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return errors.Join(errs...)
}
