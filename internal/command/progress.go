package command

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/lutra/lutra/symbolic"
)

// progressLine is one line of a terminal that is written over. A nil one shows
// nothing.
type progressLine struct {
	mu            sync.Mutex
	to            io.Writer
	width         func() int
	shown, closed bool
}

// newProgressLine returns nil unless the standard error is a terminal.
func (p *Process) newProgressLine() *progressLine {
	file, ok := p.stderr.(*os.File)
	if p.quiet || !ok || os.Getenv("TERM") == "dumb" || !isTerminal(file) {
		return nil
	}
	return &progressLine{to: file, width: func() int {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
		return 80
	}}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

const eraseLine = "\r\x1b[K"

// show replaces the line with text, which must be ASCII.
func (l *progressLine) show(text string) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.closed {
		// A line that wrapped could not be erased.
		fmt.Fprint(l.to, eraseLine+text[:min(len(text), l.width()-1)])
		l.shown = true
	}
}

// close erases the line for good.
func (l *progressLine) close() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.shown && !l.closed {
		fmt.Fprint(l.to, eraseLine)
	}
	l.closed = true
}

// describeProgress names what p.Decided counts as goal.
func describeProgress(p symbolic.Progress, goal string) string {
	found := strconv.Itoa(p.Decided)
	if p.Open > 0 {
		found += "/" + strconv.Itoa(p.Decided+p.Open)
	}
	return fmt.Sprintf("%s  %s %s  %s paths  %s waiting  %s instructions  %d MiB",
		p.Elapsed.Truncate(time.Second), found, goal, brief(p.Stats.Paths), brief(int64(p.States)), brief(p.Stats.Instructions), p.Memory>>20)
}

// brief writes a count in a few characters.
func brief(n int64) string {
	switch {
	case n >= 1e9:
		return fmt.Sprintf("%.1fG", float64(n)/1e9)
	case n >= 1e6:
		return fmt.Sprintf("%.1fM", float64(n)/1e6)
	case n >= 1e4:
		return fmt.Sprintf("%dk", n/1e3)
	}
	return strconv.FormatInt(n, 10)
}
