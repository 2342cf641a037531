//go:build !windows

package output

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// replace keeps the temporary file beside path, so that it gets that folder's group and ACL.
func replace(path string, data []byte, kept durability) error {
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(fileMode), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // after a rename there is nothing to remove
	if _, err := file.Write(data); err != nil {
		return err
	}
	if kept == onDisk {
		return file.CloseAtomicallyReplace()
	}
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
