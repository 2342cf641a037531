package output

import "os"

// replace writes in place, since Windows has no atomic rename.
func replace(path string, data []byte, _ durability) error { return os.WriteFile(path, data, fileMode) }
