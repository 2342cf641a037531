package cfront

import (
	"errors"
	"fmt"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/cfront/internal/syntax"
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

// placed turns an error of the preprocessor or the parser into an Error.
func placed(err error) error {
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		return (*Error)(e)
	}
	if e, ok := errors.AsType[*cpp.Error](err); ok {
		return &Error{icfg.Pos{File: e.File, Line: e.Line}, e.Message}
	}
	return err
}
