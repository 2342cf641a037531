package cfront

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
)

// Error is a fault in the program's text, or a limit that the text exceeds.
type Error struct {
	Pos     icfg.Pos // Line is 0 if the fault concerns the whole file
	Message string
}

// Error returns "file:line: message".
func (e *Error) Error() string {
	if e.Pos.Line == 0 {
		return e.Pos.File + ": " + e.Message
	}
	return e.Pos.String() + ": " + e.Message
}

// bailout carries an error out of lowering, which is too deeply recursive to
// return one from every step. Load recovers it.
type bailout struct{ err error }

func failAt(pos icfg.Pos, format string, args ...any) {
	panic(bailout{&Error{pos, fmt.Sprintf(format, args...)}})
}

func position(n cc.Node) icfg.Pos {
	p := n.Position()
	return icfg.Pos{File: p.Filename, Line: int32(p.Line), Col: int32(p.Column)}
}

// firstError picks the first message with a place out of cc's list, and drops
// the references to cc's own source.
func firstError(file string, err error) *Error {
	placed := regexp.MustCompile(`^(.+?):(\d+):(?:(\d+):)? (.*)$`)
	origin := regexp.MustCompile(` \(\w+\.go:\d+:.*$`)
	lines := strings.Split(err.Error(), "\n")
	for _, line := range lines {
		m := placed.FindStringSubmatch(origin.ReplaceAllString(strings.TrimPrefix(line, "TODO "), ""))
		if m == nil {
			continue
		}
		row, _ := strconv.ParseInt(m[2], 10, 32)
		col, _ := strconv.ParseInt(m[3], 10, 32)
		return &Error{icfg.Pos{File: m[1], Line: int32(row), Col: int32(col)}, m[4]}
	}
	return &Error{icfg.Pos{File: file}, "cannot be checked: " + origin.ReplaceAllString(lines[0], "")}
}
