package cpp

import (
	"path/filepath"
	"slices"

	"github.com/lutra/lutra/internal/source"
)

// Dir is a folder of headers.
type Dir struct {
	Path string
	Use  DirUse
	// Only, unless it is nil, lists the headers that files outside the folder may include.
	Only []string
}

// DirUse says which includes search a folder.
type DirUse uint8

// The uses of a folder.
const (
	AnyHeader  DirUse = iota
	QuotedOnly        // #include "name"
	Barred            // to find a header here, even with __has_include, is an error with Missing set
)

// find looks for a header, and returns nil if there is none.
func (p *preprocessor) find(at Token, name string, quoted, next bool) (file *File, dir int) {
	open := func(folder string) *File {
		file, err := p.Open(source.Join(folder, name))
		if err != nil {
			panic(failure{err})
		}
		return file
	}
	r := &p.readers[len(p.readers)-1]
	switch {
	case filepath.IsAbs(name):
		return open(""), -1
	case next && r.dir >= 0:
		dir, quoted = r.dir+1, true
	case quoted && !next:
		if file = open(source.Dir(r.name)); file != nil {
			return file, r.dir
		}
	}
	for ; dir < len(p.Dirs); dir++ {
		d := &p.Dirs[dir]
		if d.Use == QuotedOnly && !quoted || d.Only != nil && dir != r.dir && !slices.Contains(d.Only, name) {
			continue
		}
		if file = open(d.Path); file != nil && d.Use == Barred {
			p.failMissing(at, name)
		} else if file != nil {
			return file, dir
		}
	}
	return nil, -1
}

func (p *preprocessor) failMissing(at Token, name string) {
	err := p.errorAt(at, "the header %s is not found; name its folder with -I", name)
	err.Missing = true
	panic(failure{err})
}
