package source

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
)

// Index holds the user's nodes by file and line. It is safe for concurrent use.
type Index struct {
	files  []*File // by Path
	byName map[string]*File
}

// File is one source file of a program.
type File struct {
	// Names are those under which it was read. A header has several if units include it
	// by different paths.
	Names []string
	Path  string // absolute
	Text  string
	Nodes []*icfg.Node // of the user's functions, by ID

	statements func() *spans
}

// NewIndex indexes a program.
func NewIndex(p *icfg.Program) *Index {
	x := &Index{byName: map[string]*File{}}
	byPath := map[string]*File{}
	file := func(name string) *File {
		if f := x.byName[name]; f != nil {
			return f
		}
		path := Abs(name)
		f := byPath[path]
		if f == nil {
			f = &File{Path: path}
			f.statements = sync.OnceValue(func() *spans { return newSpans(f.Nodes) })
			byPath[path], x.files = f, append(x.files, f)
		}
		x.byName[name], f.Names = f, append(f.Names, name)
		return f
	}
	for _, f := range p.Files {
		file(f.Name).Text = f.Text
	}
	for _, n := range p.Nodes {
		if !n.Func.Model && !n.Func.IsExternal() {
			f := file(n.Pos.File)
			f.Nodes = append(f.Nodes, n)
		}
	}
	slices.SortFunc(x.files, func(a, b *File) int { return cmp.Compare(a.Path, b.Path) })
	return x
}

// Files returns every file, by path. The caller must not change them.
func (x *Index) Files() []*File { return x.files }

// Named returns the file that positions give that name, or nil.
func (x *Index) Named(name string) *File { return x.byName[name] }

// Find returns the one file of which suffix is the path, or the end of it.
func (x *Index) Find(suffix string) (*File, error) {
	var ending []*File
	whole := Abs(suffix)
	ends := func(path string) bool { return HasSuffix(path, suffix) }
	for _, f := range x.files {
		if f.Path == whole {
			return f, nil
		}
		if ends(f.Path) || slices.ContainsFunc(f.Names, ends) {
			ending = append(ending, f)
		}
	}
	switch len(ending) {
	case 0:
		return nil, fmt.Errorf("no file of the program that holds code is named %s", suffix)
	case 1:
		return ending[0], nil
	}
	return nil, fmt.Errorf("%s may be %s or %s; give more of the path", suffix, ending[0].Names[0], ending[1].Names[0])
}
