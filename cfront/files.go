package cfront

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/libc"
	"github.com/lutra/lutra/internal/source"
)

// The names of text that is in no file.
const (
	embeddedDir     = "<include>"
	modelDir        = "<libc>/"
	predefinedName  = "<predefined>"
	commandLineName = "<command line>"
)

// sourceFile is a file as it was read.
type sourceFile struct {
	text    string // with "\n" line ends
	tokens  *cpp.File
	err     error
	missing bool // err says that there is no such file
}

func newSourceFile(name string, raw []byte) *sourceFile { return new(fileStore).lex(name, raw) }

func (s *fileStore) lex(name string, raw []byte) *sourceFile {
	text, err := decode(name, raw)
	file := &sourceFile{text: string(text), err: err}
	if err == nil {
		file.tokens, err = cpp.LexUntil(cmp.Or(s.ctx, context.Background()), name, file.text)
		file.err = placed(err)
	}
	return file
}

// fileStore reads each file of a program once. It is safe for concurrent use.
type fileStore struct {
	ctx   context.Context // of the load; nil for none
	files sync.Map        // of func() *sourceFile, by name
}

func (s *fileStore) get(name string, load func() *sourceFile) *sourceFile {
	entry, ok := s.files.Load(name)
	if !ok {
		entry, _ = s.files.LoadOrStore(name, sync.OnceValue(load))
	}
	return entry.(func() *sourceFile)()
}

// add enters a file whose contents are given.
func (s *fileStore) add(name string, raw []byte) *sourceFile {
	file := s.lex(name, raw)
	s.files.Store(name, func() *sourceFile { return file })
	return file
}

func (s *fileStore) read(name string) *sourceFile {
	return s.get(name, func() *sourceFile {
		var raw []byte
		var err error
		header, embedded := strings.CutPrefix(name, embeddedDir+"/")
		if embedded {
			raw, err = fs.ReadFile(libc.Headers(), header)
		} else {
			raw, err = readRegular(name)
		}
		if err != nil {
			return &sourceFile{err: &Error{icfg.Pos{File: name}, err.Error()}, missing: embedded || !errors.Is(err, fs.ErrPermission)}
		}
		return s.lex(name, raw)
	})
}

// open is read for the preprocessor.
func (s *fileStore) open(name string) (*cpp.File, error) {
	file := s.read(name)
	if file.missing {
		return nil, nil
	}
	return file.tokens, file.err
}

// text returns the contents of a file for display, or "" if it cannot be read. Bytes that
// are not UTF-8 show as U+FFFD.
func (s *fileStore) text(name string) string { return strings.ToValidUTF8(s.read(name).text, "\uFFFD") }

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
	case !info.Mode().IsRegular() && name != os.DevNull:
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

// isEmbedded reports whether a file is part of Lutra.
func isEmbedded(name string) bool {
	return strings.HasPrefix(name, embeddedDir) || strings.HasPrefix(name, modelDir) || name == predefinedName
}

// decode is [source.Decode], with the limit on size and a place for any error.
func decode(name string, raw []byte) ([]byte, error) {
	if len(raw) > maxSourceBytes {
		return nil, &Error{icfg.Pos{File: name}, fmt.Sprintf("the file is larger than the limit of %d MiB", maxSourceBytes>>20)}
	}
	text, err := source.Decode(raw)
	if err != nil {
		return nil, &Error{icfg.Pos{File: name, Line: int32(source.LineAt(text, len(text)))}, err.Error()}
	}
	return text, nil
}
