package syntax

// Expr is an expression. Parentheses leave no node, and lie outside the span of
// what they enclose.
type Expr interface{ Extent() Span }

// The expressions.
type (
	// Ident is the name of a variable, a function or an enumerator.
	Ident struct {
		Span
		Decl *Decl
	}
	// Number is an integer or floating constant as it is written.
	Number struct {
		Span
		Text string
	}
	// Character is a character constant, with its prefix and quotes.
	Character struct {
		Span
		Text string
	}
	// String is adjacent string literals, each with its prefix and quotes.
	String struct {
		Span
		Parts []string
	}
	// Predefined is true, false or nullptr.
	Predefined struct {
		Span
		Name string
	}
	// TypeOperand is a type where sizeof, typeof or a builtin takes one.
	TypeOperand struct {
		Span
		Type Type
	}
	// Unary is a prefix operator, which may be sizeof, _Alignof, __alignof__,
	// __real__ or __imag__.
	Unary struct {
		Span
		Op string
		X  Expr
	}
	// Postfix is "x++" or "x--".
	Postfix struct {
		Span
		Op string
		X  Expr
	}
	// Binary is an infix operator that does not assign. A comma is not one.
	Binary struct {
		Span
		OpPos Pos
		Op    string
		X, Y  Expr
	}
	// Assign is "x = y", "x += y" and so on.
	Assign struct {
		Span
		OpPos Pos
		Op    string
		X, Y  Expr
	}
	// Comma is two or more expressions with commas between.
	Comma struct {
		Span
		List []Expr
	}
	// Conditional is "test ? yes : no". Yes is nil if it is left out.
	Conditional struct {
		Span
		OpPos         Pos
		Test, Yes, No Expr
	}
	// Cast is "(type)x".
	Cast struct {
		Span
		Type Type
		X    Expr
	}
	// Call is "callee(args)".
	Call struct {
		Span
		Open   Pos
		Callee Expr
		Args   []Expr
	}
	// Index is "x[y]".
	Index struct {
		Span
		Open Pos
		X, Y Expr
	}
	// Select is "x.name" or "x->name".
	Select struct {
		Span
		Arrow bool
		X     Expr
		Name  string
	}
	// CompoundLiteral is "(type){...}".
	CompoundLiteral struct {
		Span
		Type Type
		Init Init
	}
	// StatementExpr is "({...})".
	StatementExpr struct {
		Span
		Body *Block
	}
	// Generic is a _Generic selection.
	Generic struct {
		Span
		X       Expr
		Choices []Association
	}
	// LabelAddress is "&&label".
	LabelAddress struct {
		Span
		Label *Label
	}
)

// Association is a choice of a _Generic. Type is nil for the default.
type Association struct {
	Type *Type
	X    Expr
}

// Label is a name that goto can go to.
type Label struct {
	Name string

	firstUse Pos
	defined  bool
	function int // how many functions lie around it
}

// Stmt is a statement, a declaration within a block, or a label.
type Stmt interface{ Start() Pos }

// At is the first token of a statement.
type At struct{ Pos Pos }

// Start returns the first token.
func (a At) Start() Pos { return a.Pos }

// The statements. A field named End is the token that ends the statement, or its
// part before the body.
type (
	// Block is "{...}".
	Block struct {
		At
		End   Pos
		Items []Stmt
	}
	// Sequence is labels and the statement after them, outside a block, or nothing.
	Sequence struct {
		At
		Items []Stmt
	}
	// Declaration is one within a block.
	Declaration struct {
		At
		End   Pos
		Decls []*Decl
	}
	// ExprStmt is "x;".
	ExprStmt struct {
		At
		End Pos
		X   Expr
	}
	// If has a nil Else if it has none.
	If struct {
		At
		End        Pos
		Test       Expr
		Then, Else Stmt
	}
	// Switch is a switch statement.
	Switch struct {
		At
		End  Pos
		X    Expr
		Body Stmt
	}
	// Loop is a for, while or do statement, as Keyword says. Init, Test and Step
	// may be nil.
	Loop struct {
		At
		Keyword          string
		Init             Stmt // a *Declaration or an *ExprStmt
		Test, Step       Expr
		TestEnd, StepEnd Pos
		Body             Stmt
		Contract         *Contract
	}
	// Jump is a goto, break, continue or return statement, as Keyword says.
	Jump struct {
		At
		End     Pos
		Keyword string
		Label   *Label
		X       Expr // what is returned, or the operand of "goto *x"
	}
	// Labelled places a label.
	Labelled struct {
		At
		Label *Label
	}
	// Case is "case low:", "case low ... high:" or, with neither, "default:".
	Case struct {
		At
		Low, High Expr
	}
	// Asm is an asm statement.
	Asm struct {
		At
		End             Pos
		Template        string
		Extended        bool // a colon follows the template
		Outputs, Inputs []AsmOperand
		Clobbers        []string
		Labels          []*Label
	}
)

// AsmOperand is `[name] "constraint" (x)`.
type AsmOperand struct {
	Name, Constraint string
	X                Expr
}
