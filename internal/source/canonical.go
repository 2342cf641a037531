package source

import "path/filepath"

// Canonical gives one name to all the paths of a file.
func Canonical(path string) string {
	path = Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Dir is [filepath.Dir] for a path that may hold ".." after a symbolic link.
func Dir(path string) string {
	dir, _ := filepath.Split(path)
	return Clean(dir)
}
