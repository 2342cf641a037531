package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/lutra/lutra/internal/source"
)

// The umask narrows these.
const (
	fileMode   = 0o666
	folderMode = 0o777
)

// Save makes a file of what fill gives, and leaves an old one alone if that fails.
func Save(path string, fill func(io.Writer) error) error {
	var text bytes.Buffer
	if err := fill(&text); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return Write(path, text.Bytes())
}

// Write replaces a file in one step, so that a reader, or a run that is killed, never
// sees a part. It follows symbolic links, and keeps the file's permissions. A pipe or a
// device is written in place.
func Write(path string, data []byte) error { return write(path, data, onDisk) }

// Replace is [Write] for a file of Lutra's own that can be made again. It does not wait for the disk.
func Replace(path string, data []byte) error { return replace(path, data, inCache) }

// durability says how far a file has got when it takes the old one's place.
type durability bool

const (
	onDisk durability = true
	// inCache is for a folder of results, since a wait for the disk takes milliseconds
	// and a suite has thousands of files.
	inCache durability = false
)

func write(path string, data []byte, kept durability) error {
	if stream := standardStream(path); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	target, isReplaceable := resolve(path)
	if !isReplaceable {
		return os.WriteFile(path, data, fileMode)
	}
	err := replace(target, data, kept)
	// A file can be writable though its folder is not, or be a mount point in a container.
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) || errors.Is(err, syscall.EBUSY) {
		return os.WriteFile(path, data, fileMode)
	}
	if cause := errors.Unwrap(err); cause != nil {
		return &fs.PathError{Op: "write", Path: path, Err: cause} // err names the temporary file
	}
	return err
}

// standardStream returns the standard output or error if path is the same file, as
// /dev/stdout is. To open it again would lose the stream's position.
func standardStream(path string) *os.File {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(info, open) {
			return stream
		}
	}
	return nil
}

// resolve follows symbolic links, to a file that need not exist, and reports whether a
// rename may put a regular file there.
func resolve(path string) (target string, isReplaceable bool) {
	const mostLinks = 40
	for range mostLinks {
		// These name a descriptor that another process holds open.
		if full := source.Abs(path); strings.HasPrefix(full, "/dev/fd/") || strings.HasPrefix(full, "/proc/") {
			return path, false
		}
		link, err := os.Readlink(path)
		if err != nil {
			info, err := os.Stat(path)
			return source.Clean(path), errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular()
		}
		dir, _ := filepath.Split(path)
		path = source.Join(dir, link)
	}
	return path, false
}
