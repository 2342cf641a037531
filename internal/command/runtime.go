package command

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"runtime/pprof"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/internal/memlimit"
)

// The heap may grow by headroom between collections, within these percentages of
// what is live. Most runs then end before the first collection, and a large one
// takes no more memory than Go's default would.
const (
	headroom                  = 256 << 20
	leastPercent, mostPercent = 100, 800
)

// tuneCollector sets the collector's pace, and again after each collection. GOGC
// overrides it.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(mostPercent)
	var retune func(struct{})
	await := func() { runtime.AddCleanup(new(*byte), retune, struct{}{}) }
	retune = func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(collectorPercent(live[0].Value.Uint64()))
		await()
	}
	await()
}

func collectorPercent(live uint64) int {
	return int(max(leastPercent, min(mostPercent, 100*headroom/max(live, 1))))
}

// limitMemory holds the whole process to the --max-memory of cmd, whose context ends if
// that cannot be done.
func limitMemory(cmd *cobra.Command) (stop context.CancelFunc) {
	flag := cmd.Flags().Lookup(cmdline.MemoryFlag)
	if flag == nil || flag.Value.(*cmdline.MemoryLimit).Bytes == 0 {
		return func() {}
	}
	// The process needs most of this to load and run the smallest program.
	const least = 64 << 20
	limit := max(flag.Value.(*cmdline.MemoryLimit).Bytes, least)
	ctx, stop := memlimit.WatchProcess(cmd.Context(), limit)
	cmd.SetContext(ctx)
	return stop
}

// cpuProfile is the hidden flag with which to profile Lutra itself.
type cpuProfile struct {
	path string
	file *os.File
}

func (c *cpuProfile) register(flags *pflag.FlagSet) {
	flags.StringVar(&c.path, "cpuprofile", "", "write a profile of Lutra to this `file`")
	flags.Lookup("cpuprofile").Hidden = true
}

func (c *cpuProfile) start() (err error) {
	if c.path == "" {
		return nil
	}
	if c.file, err = os.Create(c.path); err != nil {
		return err
	}
	return pprof.StartCPUProfile(c.file)
}

func (c *cpuProfile) stop() error {
	if c.file == nil {
		return nil
	}
	pprof.StopCPUProfile()
	return c.file.Close()
}
