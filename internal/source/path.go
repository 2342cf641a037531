package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Join is [filepath.Join] for a name that may be absolute, and that may hold ".." after a
// symbolic link. See [Clean].
func Join(dir, name string) string {
	if dir == "" || filepath.IsAbs(name) {
		return Clean(name)
	}
	return Clean(dir + string(filepath.Separator) + name)
}

// DriverFile is the name under which the driver of a library is compiled.
const DriverFile = "lutra-driver.c"

// Clean is like [filepath.Clean], but its result always names the same file: ".." after a
// symbolic link is the parent of the link's target, so there the link is resolved first.
func Clean(path string) string {
	elements := strings.Split(filepath.ToSlash(path), "/")
	if !slices.Contains(elements, "..") {
		return filepath.Clean(path)
	}
	clean := "."
	if filepath.IsAbs(path) {
		clean, elements = elements[0]+string(filepath.Separator), elements[1:]
	}
	for _, element := range elements {
		if element == ".." {
			clean = followLink(clean)
		}
		clean = filepath.Join(clean, element)
	}
	return clean
}

// followLink returns the target of path if that is a symbolic link, and otherwise path.
func followLink(path string) string {
	if info, err := os.Lstat(path); err != nil || info.Mode()&os.ModeSymlink == 0 {
		return path
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Abs returns an absolute path for the file, or path itself if there is no working
// directory.
func Abs(path string) string {
	if filepath.IsAbs(path) {
		return Clean(path)
	}
	dir, err := os.Getwd()
	if err != nil {
		return path
	}
	return Join(dir, path)
}

// HasSuffix reports whether suffix is path, or its last elements.
func HasSuffix(path, suffix string) bool {
	path, suffix = filepath.ToSlash(filepath.Clean(path)), filepath.ToSlash(filepath.Clean(suffix))
	return path == suffix || strings.HasSuffix(path, "/"+suffix)
}

// Within reports whether name, as a path or as a suffix of one, is the file or a folder
// above it.
func Within(file, name string) bool {
	full := Abs(name)
	for path, last := Abs(file), ""; path != last; path, last = filepath.Dir(path), path {
		if path == full || HasSuffix(path, name) {
			return true
		}
	}
	return false
}
