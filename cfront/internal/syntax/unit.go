package syntax

import (
	"strings"

	"github.com/lutra/lutra/icfg"
)

// Unit is a parsed translation unit. It is immutable.
type Unit struct {
	// Decls are the functions and variables at file scope, in order.
	Decls []*Decl
	// Definitions are of all scopes, each in the place where it ends. That is the
	// order in which their types and values can be worked out.
	Definitions []Definition
	// Uses are the names with linkage that expressions mention.
	Uses []string
	// Dropped are the functions that only unused declarations name.
	Dropped []string
	// Assembly is where asm statements stand at file scope.
	Assembly []Pos
	// Clauses are those of CBMC's contracts.
	Clauses []Clause

	files  []string
	places []place // by Pos; the first is a dummy
	text   string  // the tokens of places
}

// Pos is a token of a unit. The zero Pos is none.
type Pos int32

// place is where a token stands. One from a macro covers the invocation.
type place struct {
	file, line, col, endLine, endCol int32
	textEnd                          int32
}

// Span is the tokens of an expression, from First through Last.
type Span struct{ First, Last Pos }

// Extent returns s.
func (s Span) Extent() Span { return s }

// Position returns where a token is.
func (u *Unit) Position(pos Pos) icfg.Pos {
	p := &u.places[pos]
	return icfg.Pos{File: u.files[p.file], Line: p.line, Col: p.col}
}

// Describe returns the text of a span, and where it is.
func (u *Unit) Describe(s Span) icfg.Expr {
	first, last := &u.places[s.First], &u.places[s.Last]
	text := strings.TrimPrefix(u.text[u.places[s.First-1].textEnd:last.textEnd], " ")
	return icfg.Expr{Text: text, Line: first.line, Col: first.col, EndLine: last.endLine, EndCol: last.endCol}
}

// Error is a fault in a unit, or a limit that the unit exceeds.
type Error struct {
	Pos     icfg.Pos
	Message string
}

func (e *Error) Error() string { return e.Pos.String() + ": " + e.Message }
