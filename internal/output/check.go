package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/lutra/lutra/internal/source"
)

// Check finds out, before it has cost a search, that one of paths cannot be written, is
// among the inputs, or is named twice. It passes over empty paths, and changes no file.
func Check(paths, inputs []string) error {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "" })
	for i, path := range paths {
		// "--html *.c" would otherwise take the first of the sources.
		if slices.Contains([]string{".c", ".h", ".i"}, filepath.Ext(path)) {
			return fmt.Errorf("%s: will not write a report over what is named like a C source", path)
		}
		if slices.ContainsFunc(paths[:i], func(other string) bool { return isSame(path, other) }) {
			return fmt.Errorf("%s: two outputs have this name", path)
		}
		if err := Spare([]string{path}, inputs, "an input of this run"); err != nil {
			return err
		}
		if err := checkWritable(path); err != nil {
			return err
		}
	}
	return nil
}

// Spare returns an error if one of paths is an input, under any name. what says what
// the inputs are.
func Spare(paths, inputs []string, what string) error {
	for _, path := range paths {
		ours, err := os.Stat(path)
		if err != nil || !ours.Mode().IsRegular() {
			continue
		}
		for _, input := range inputs {
			if theirs, err := os.Stat(input); err == nil && os.SameFile(ours, theirs) {
				return fmt.Errorf("%s: will not write over %s", path, what)
			}
		}
	}
	return nil
}

// isSame reports whether writing one path would replace what was written to the other.
func isSame(a, b string) bool {
	first, isReplaced := resolve(a)
	second, _ := resolve(b)
	return isReplaced && source.Abs(first) == source.Abs(second)
}

func checkWritable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		target, _ := resolve(path)
		file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
		if err != nil {
			return err
		}
		return errors.Join(file.Close(), os.Remove(target))
	case err == nil && !info.Mode().IsRegular() && !info.IsDir(), standardStream(path) != nil:
		return nil // to open a pipe and close it would end its reader
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}
