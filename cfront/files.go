package cfront

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/libc"
)

// The names of text that is in no file.
const (
	embeddedDir     = "<include>"
	modelDir        = "<libc>/"
	predefinedName  = "<predefined>"
	commandLineName = "<command line>"
	endName         = "<end>"
	// rootMarker stands for "/" at the start of an included name. cc joins
	// every such name to a directory.
	rootMarker = "{root}/"
)

// endText follows each unit. Without it, cc hangs on some that are cut short.
const endText = "_Static_assert(1, \"\"); extern int __lutra_end;\n"

// sourceFile is a file as it was read.
type sourceFile struct {
	text    []byte // UTF-8 or Latin-1, with "\n" line ends
	normal  []byte // what cc is given; its lines are those of text
	err     error
	missing bool // err says that the file cannot be read
}

// fileStore reads each file of a program once. It is safe for concurrent use.
type fileStore struct {
	mutex sync.Mutex
	files map[string]*sourceFile
}

func newFileStore() *fileStore { return &fileStore{files: map[string]*sourceFile{}} }

func (s *fileStore) lookup(name string) *sourceFile {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.files[name]
}

func (s *fileStore) keep(name string, file *sourceFile) *sourceFile {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.files[name] = file
	return file
}

func (s *fileStore) add(name string, raw []byte) *sourceFile {
	file := &sourceFile{}
	if file.text, file.err = decode(name, raw); file.err == nil {
		file.normal, file.err = normalize(name, file.text)
	}
	return s.keep(name, file)
}

func (s *fileStore) read(name string) *sourceFile {
	if file := s.lookup(name); file != nil {
		return file
	}
	if header, ok := strings.CutPrefix(name, embeddedDir+"/"); ok {
		text, err := fs.ReadFile(libc.Headers(), header)
		return s.keep(name, &sourceFile{text: text, normal: text, err: err, missing: err != nil})
	}
	raw, err := readRegular(name)
	if err != nil {
		return s.keep(name, &sourceFile{err: &Error{icfg.Pos{File: name}, err.Error()}, missing: true})
	}
	return s.add(name, raw)
}

// text returns the contents of a file as UTF-8, or "" if it cannot be read.
func (s *fileStore) text(name string) string { return toUTF8(s.read(name).text) }

// readRegular reads a file up to just past the size limit. It refuses a pipe
// or a device, where opening or reading might never end.
func readRegular(name string) ([]byte, error) {
	cause := func(err error) error {
		if inner := errors.Unwrap(err); inner != nil {
			return inner
		}
		return err
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, cause(err)
	case info.IsDir():
		return nil, errors.New("is a directory")
	case !info.Mode().IsRegular():
		return nil, errors.New("is not a regular file")
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, cause(err)
	}
	defer file.Close() //nolint:errcheck // only read
	contents := bytes.NewBuffer(make([]byte, 0, min(info.Size(), maxSourceBytes)+bytes.MinRead))
	_, err = contents.ReadFrom(io.LimitReader(file, maxSourceBytes+1))
	return contents.Bytes(), cause(err)
}

// includeName is what to write in an #include so that cc finds name.
func includeName(name string) string {
	if rest, ok := strings.CutPrefix(name, "/"); ok {
		return rootMarker + rest
	}
	return name
}

// includeFS is the file system that cc sees while it translates one unit.
type includeFS struct {
	ctx   context.Context
	store *fileStore
	once  map[string]bool
	packs bool  // the unit has a #pragma pack
	err   error // why a header that exists was refused; cc would say that it is missing
}

func (i *includeFS) Open(name string) (fs.File, error) {
	if err := i.ctx.Err(); err != nil {
		return nil, err
	}
	if _, rest, ok := strings.Cut(name, rootMarker); ok {
		// Positions should show the real name.
		file := i.store.read("/" + rest)
		return i.open(file, fmt.Appendf(nil, "#line 1 %q\n%s", "/"+rest, file.normal))
	}
	file := i.store.read(name)
	return i.open(file, file.normal)
}

func (i *includeFS) open(file *sourceFile, text []byte) (fs.File, error) {
	if file.err != nil {
		if !file.missing && i.err == nil {
			i.err = file.err
		}
		return nil, file.err
	}
	return openText{bytes.NewReader(text)}, nil
}

func (i *includeFS) pragma(tokens []cc.Token) error {
	if len(tokens) == 0 {
		return nil
	}
	switch tokens[0].SrcStr() {
	case "pack":
		i.packs = true
	case "once":
		name := canonical(tokens[0].Position().Filename)
		if i.once[name] {
			return cc.SkipSource
		}
		if i.once == nil {
			i.once = map[string]bool{}
		}
		i.once[name] = true
	}
	return nil
}

// canonical gives one name to all the paths of a file.
func canonical(name string) string {
	if real, err := filepath.EvalSymlinks(name); err == nil {
		name = real
	}
	if absolute, err := filepath.Abs(name); err == nil {
		return absolute
	}
	return name
}

type openText struct{ *bytes.Reader }

func (openText) Close() error               { return nil }
func (openText) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

// isEmbedded reports whether a file is part of Lutra.
func isEmbedded(name string) bool {
	return strings.HasPrefix(name, embeddedDir) || strings.HasPrefix(name, modelDir) || name == predefinedName
}

// isSystem reports whether a file is a library's header, of which a program
// takes only what it uses.
func isSystem(name string) bool {
	return isEmbedded(name) || strings.HasPrefix(name, "/usr/include/") ||
		strings.HasPrefix(name, "/usr/local/include/") || strings.HasPrefix(name, "/usr/lib/gcc/")
}
