//go:build !windows

package output

import (
	"path/filepath"

	"github.com/google/renameio/v2"
)

// replace keeps the temporary file beside path, so that it gets that folder's group and ACL.
func replace(path string, data []byte) error {
	return renameio.WriteFile(path, data, fileMode, renameio.WithTempDir(filepath.Dir(path)))
}
