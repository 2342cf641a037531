// Package cpp is a C preprocessor that behaves as gcc's does.
package cpp

import "fmt"

// Kind classifies a token.
type Kind uint8

// The kinds of token.
const (
	End Kind = iota
	Identifier
	Number
	String
	Character
	Punctuator
	Stray  // a character that starts no token, such as an unmatched quote
	Pragma // a "#pragma pack" or "#pragma GCC visibility", whose text is the whole directive

	placemarker // an empty argument of "##"
)

// Token is a preprocessing token. One that comes from a macro has the place of
// the macro's invocation.
type Token struct {
	Text      string
	Line, Col int32
	File      int32 // an index into Output.Files
	Kind      Kind

	startsLine bool
	spaced     bool // white space comes before it
	painted    bool // it named a macro within that macro's expansion, and is never expanded
}

// Is reports whether t is the given punctuator.
func (t *Token) Is(punctuator string) bool { return t.Kind == Punctuator && t.Text == punctuator }

// Spaced reports whether white space comes before t.
func (t *Token) Spaced() bool { return t.spaced }

// Error is a fault in the text, or a limit that it exceeds.
type Error struct {
	File    string
	Line    int32
	Message string
	// Missing says that a header was not found.
	Missing bool
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }
