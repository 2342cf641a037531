package cmdline

import (
	"context"
	"time"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
)

// TimeLimit covers a whole command, loading included. Zero is no limit.
type TimeLimit time.Duration

// Register adds the flags to a set.
func (l *TimeLimit) Register(flags *pflag.FlagSet) {
	*l = TimeLimit(60 * time.Second)
	flags.Var(Into((*time.Duration)(l), "60s", ParseDuration), "timeout", "stop after this `time`, loading included; 0 for never")
}

// Apply returns a context that ends at the limit.
func (l TimeLimit) Apply(ctx context.Context) (context.Context, context.CancelFunc) {
	if l == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Duration(l))
}

// MemoryFlag is the name of the flag that sets a MemoryLimit.
const MemoryFlag = "max-memory"

// MemoryLimit is a number of bytes. Zero is no limit. It is a [pflag.Value].
type MemoryLimit struct {
	Bytes int64
	text  string
}

// Register adds the flag to a set.
func (l *MemoryLimit) Register(flags *pflag.FlagSet) {
	*l = MemoryLimit{lutra.DefaultMaxMemory, "4GiB"}
	flags.Var(l, MemoryFlag, "keep within this `size`, loading included; 0 for no limit")
}

func (l *MemoryLimit) String() string { return l.text }

// Type names the kind of value.
func (l *MemoryLimit) Type() string { return "size" }

// Set reads a size such as "512MiB".
func (l *MemoryLimit) Set(text string) (err error) {
	l.text = text
	l.Bytes, err = parseSize(text)
	return err
}
