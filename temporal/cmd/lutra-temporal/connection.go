package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/pflag"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
)

// connection is a client of Temporal, and the task queue of the job.
type connection struct {
	client.Client
	queue string
}

func (c *connection) register(flags *pflag.FlagSet) {
	flags.StringVar(&c.queue, "queue", "lutra", "the `name` of the task queue; give each commit its own")
}

// dial takes the address, the namespace, TLS and the API key from where Temporal's own tools do.
// The SDK's errors go to errors.
func (c *connection) dial(ctx context.Context, errors io.Writer) error {
	options, err := envconfig.LoadDefaultClientOptions()
	if err != nil {
		return fmt.Errorf("the settings of Temporal: %w", err)
	}
	if options.HostPort == "" {
		options.HostPort = client.DefaultHostPort
	}
	options.Logger = newLogger(errors)
	if c.Client, err = client.DialContext(ctx, options); err != nil {
		return fmt.Errorf("no connection to Temporal at %s; check TEMPORAL_ADDRESS, TEMPORAL_API_KEY and TEMPORAL_TLS: %w", options.HostPort, err)
	}
	return nil
}

func newLogger(errors io.Writer) log.Logger {
	return log.NewStructuredLogger(slog.New(slog.NewTextHandler(errors, &slog.HandlerOptions{Level: slog.LevelError})))
}

// countWorkers returns the number that the server has lately seen, or 0 if it does not say.
// A busy worker asks for no activities, but it still does for workflow tasks.
func (c *connection) countWorkers(ctx context.Context) int {
	queue, _ := c.DescribeTaskQueue(ctx, c.queue, enums.TASK_QUEUE_TYPE_WORKFLOW) // the number only sets the size of groups
	return len(queue.GetPollers())
}
