package command

import (
	"runtime/debug"
	"syscall"
)

// useHugePages asks Linux for transparent huge pages at the start of the heap. Without them a short
// run spends a tenth of its time in page faults. Advice is given for addresses, and the runtime keeps
// those of a block that it has freed. The block is never touched, so it takes no memory.
func useHugePages() {
	const size = 128 << 20
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // a kernel without them refuses
	debug.FreeOSMemory()
}
