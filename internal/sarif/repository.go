package sarif

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/internal/source"
)

// repository finds the files of a checkout by the names that a log has for them.
type repository struct {
	root    string
	sources map[string]string
	// otherRoots are those of the checkouts in which the analysers ran.
	otherRoots []string
	paths      map[string]string
	hashes     map[string][]string
}

func newRepository(root string, sources map[string]string) *repository {
	r := &repository{root: source.Abs(cmp.Or(root, ".")), sources: sources, paths: map[string]string{}, hashes: map[string][]string{}}
	for dir, last := r.root, ""; root == "" && dir != last; dir, last = filepath.Dir(dir), dir {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			r.root = dir
			break
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		path := r.relative(sources[name])
		if other, ok := strings.CutSuffix(slashed(name), "/"+path); ok && !slices.Contains(r.otherRoots, other+"/") {
			r.otherRoots = append(r.otherRoots, other+"/")
		}
	}
	return r
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// path returns that of a file from the root, or "" if the repository does not have it.
func (r *repository) path(name string) string {
	path, known := r.paths[name]
	if known {
		return path
	}
	path = r.relative(cmp.Or(r.sources[name], name))
	for _, other := range r.otherRoots {
		if rest, ok := strings.CutPrefix(slashed(name), other); ok && path == "" {
			path = r.relative(source.Join(r.root, rest))
		}
	}
	if path == "" {
		path = r.relative(source.Join(r.root, name))
	}
	r.paths[name] = path
	return path
}

// relative is path for a name that holds here.
func (r *repository) relative(name string) string {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	root, file := r.root, source.Abs(name)
	path, err := filepath.Rel(root, file)
	if err != nil || !filepath.IsLocal(path) { // either may have been reached by a symbolic link
		root, _ = filepath.EvalSymlinks(root)
		file, _ = filepath.EvalSymlinks(file)
		path, err = filepath.Rel(root, file)
	}
	if err != nil || !filepath.IsLocal(path) {
		return ""
	}
	return filepath.ToSlash(path)
}

// lineHash returns the primaryLocationLineHash of a line, or "" if there is no such line.
func (r *repository) lineHash(path string, line int) string {
	hashes, known := r.hashes[path]
	if file := filepath.Join(r.root, path); !known && r.relative(file) != "" {
		if text, err := os.ReadFile(file); err == nil {
			hashes = lineHashes(string(text))
		}
		r.hashes[path] = hashes
	}
	if line < 1 || line > len(hashes) {
		return ""
	}
	return hashes[line-1]
}
