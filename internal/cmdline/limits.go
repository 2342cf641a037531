package cmdline

import (
	"context"
	"time"

	"github.com/spf13/pflag"
)

// TimeLimit covers a whole command, loading included. Zero is no limit.
type TimeLimit time.Duration

// Register adds the flags to a set.
func (l *TimeLimit) Register(flags *pflag.FlagSet) {
	*l = TimeLimit(60 * time.Second)
	flags.Var(Into((*time.Duration)(l), "60s", parseDuration), "timeout", "stop after this `time`, loading included; 0 for never")
}

// Apply returns a context that ends at the limit.
func (l TimeLimit) Apply(ctx context.Context) (context.Context, context.CancelFunc) {
	if l == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Duration(l))
}
