//go:build !unix

package command

import "os"

// stopSignals end a search with the results so far.
func stopSignals() []os.Signal { return []os.Signal{os.Interrupt} }
