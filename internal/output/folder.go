package output

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

// File is a file whose name Lutra chooses, in a folder that the user chooses.
type File struct {
	Path string
	Data []byte
	// Replaces reports whether an existing file of that name is one of Lutra's.
	Replaces func(old []byte) bool
}

// Check makes the folder of f, and finds out whether f can be written.
func (f File) Check() error {
	if err := f.checkOwner(); err != nil {
		return err
	}
	return checkWritable(f.Path)
}

func (f File) checkOwner() error {
	if err := os.MkdirAll(filepath.Dir(f.Path), folderMode); err != nil {
		return err
	}
	if old := ReadRegular(f.Path); len(old) > 0 && !bytes.Equal(old, f.Data) && !f.Replaces(old) {
		return fmt.Errorf("%s: will not write over a file that Lutra did not write; move it, or choose another folder", f.Path)
	}
	return nil
}

// WriteAll writes each file that would replace none of the user's, and returns the first error.
func WriteAll(files []File) error {
	var first error
	for _, f := range files {
		err := f.checkOwner()
		if err == nil {
			err = write(f.Path, f.Data, inCache)
		}
		first = cmp.Or(first, err)
	}
	return first
}

// ReadRegular returns the contents of a regular file, and nil for anything else.
func ReadRegular(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, _ := os.ReadFile(path)
	return data
}

// Numbered returns the files of dir that are named with prefix, a number and extension.
func Numbered(dir, prefix, extension string) []string {
	pattern := regexp.MustCompile(`^` + regexp.QuoteMeta(prefix) + `[1-9]\d*` + regexp.QuoteMeta(extension) + `$`)
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed has nothing to remove
	var paths []string
	for _, entry := range entries {
		if pattern.MatchString(entry.Name()) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// Sweep deals with the old files that current does not replace, which would pass for
// this run's. It removes those that an earlier run wrote, and warns of the others.
func Sweep(old []string, current []File, written map[string]bool) (warnings []string, err error) {
	isCurrent := map[string]bool{}
	for _, f := range current {
		isCurrent[f.Path] = true
	}
	var left []string
	for _, path := range old {
		switch {
		case isCurrent[path]:
		case written[path]:
			err = cmp.Or(err, os.Remove(path))
		default:
			left = append(left, path)
		}
	}
	switch len(left) {
	case 0:
		return nil, err
	case 1:
		return []string{left[0] + " is not of this run; it stays, since Lutra is not known to have written it"}, err
	}
	return []string{fmt.Sprintf("%s and %d more are not of this run; they stay, since Lutra is not known to have written them", left[0], len(left)-1)}, err
}
