package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// usage is what a process cost.
type usage struct {
	cpu     time.Duration // user and system, all threads
	peak    int64         // resident bytes
	stopped bool          // it was interrupted, by its limit or by enough
}

const (
	pollInterval = 20 * time.Millisecond
	// grace is how much more CPU time an interrupted process gets to report.
	grace = 3 * time.Second
)

// measure runs cmd, and interrupts it once it has used limit of CPU time or
// enough is closed. An exit status is not an error.
func measure(ctx context.Context, cmd *exec.Cmd, limit time.Duration, enough <-chan struct{}) (usage, error) {
	if err := cmd.Start(); err != nil {
		return usage{}, err
	}
	started := time.Now()
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	var u usage
	for {
		// Signalling fails only if the process has ended, which done then tells.
		select {
		case err := <-done:
			if exit := (*exec.ExitError)(nil); err != nil && !errors.As(err, &exit) {
				return u, err
			}
			u.cpu = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			if used, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
				u.peak = used.Maxrss << 10
			}
			return u, ctx.Err()
		case <-enough:
			u.stopped, enough = true, nil
			_ = cmd.Process.Kill()
		case <-ticker.C:
			used, ok := cpuSoFar(cmd.Process.Pid)
			if !ok {
				used = time.Since(started)
			}
			if ctx.Err() != nil || used > limit+grace {
				_ = cmd.Process.Kill()
			} else if used > limit && !u.stopped {
				u.stopped = true
				_ = cmd.Process.Signal(os.Interrupt)
			}
		}
	}
}

// cpuSoFar reads a running process's CPU time, on a system that has /proc.
func cpuSoFar(pid int) (time.Duration, bool) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, false
	}
	// The name comes in parentheses and may hold spaces.
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	const userField, tick = 11, 10 * time.Millisecond
	var user, system time.Duration
	if len(fields) < userField+2 {
		return 0, false
	}
	_, err = fmt.Sscan(fields[userField]+" "+fields[userField+1], &user, &system)
	return (user + system) * tick, err == nil
}
