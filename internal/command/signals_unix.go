//go:build unix

package command

import (
	"os"
	"syscall"
)

// stopSignals end a search with the results so far. The last comes from "ulimit -S -t".
func stopSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGXCPU} }
