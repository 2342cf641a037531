package replay

import (
	"bytes"
	"io/fs"
	"path/filepath"

	"github.com/lutra/lutra/internal/libc"
	"github.com/lutra/lutra/internal/output"
)

// WriteHeaders puts into dir the headers that declare the input functions. It replaces
// an earlier copy, which starts with the same line, and no other file.
func WriteHeaders(dir string) error {
	var files []output.File
	for _, name := range []string{"lutra.h", "klee/klee.h"} {
		text, err := fs.ReadFile(libc.Headers(), name)
		if err != nil {
			return err
		}
		text = bytes.ReplaceAll(text, []byte("__NORETURN"), []byte("__attribute__((noreturn))"))
		title, _, _ := bytes.Cut(text, []byte("\n"))
		isCopy := func(old []byte) bool { return bytes.HasPrefix(old, title) }
		files = append(files, output.File{Path: filepath.Join(dir, name), Data: text, Replaces: isCopy})
	}
	return output.WriteAll(files)
}
