package syntax

// Definition is a *Tag with a body, the *Decl of a typedef or an enumerator, or
// an *Assertion.
type Definition interface{ definition() }

func (*Tag) definition()       {}
func (*Decl) definition()      {}
func (*Assertion) definition() {}

// Assertion is a static assertion.
type Assertion struct {
	Pos     Pos
	Holds   Expr
	Message string
}

// Class is a storage class, or says that a name is no object.
type Class uint8

// The classes. Plain is that of a declaration that names none.
const (
	Plain Class = iota
	Extern
	Static
	Auto
	Typedef
	Enumerator
)

// Scope says where a name is declared.
type Scope uint8

// The scopes.
const (
	FileScope Scope = iota
	BlockScope
	ParameterScope
)

// Decl declares one name, or a parameter that has none.
type Decl struct {
	Name  string
	Pos   Pos
	Class Class
	Scope Scope

	Inline, Constexpr, ThreadLocal bool
	// SeemsFunction says that the type is a function's, as far as the declarator and
	// typedefs show. It does not see through typeof of more than a name.
	SeemsFunction bool
	// Implicit marks a function that is called with no declaration.
	Implicit bool
	// AddressTaken says that "&" is applied to the name, or that a nested function uses it.
	AddressTaken bool
	// Visibility is what "#pragma GCC visibility" asks for, if anything.
	Visibility string

	Type     Type // that of an enumerator names its enum
	AsmName  string
	Init     *Init // also the value of an enumerator
	Body     *Body
	Contract *Contract
	// Prev is the last declaration of the same function or variable, or the
	// enumerator before this one.
	Prev *Decl
}

// Body is what defines a function.
type Body struct {
	*Block
	// Uses are the names with linkage that the definition mentions.
	Uses []string
	// A nested function lists the functions, variables and labels around it that it uses.
	Captures []*Decl
	Jumps    []*Label
}

// Parameters returns the derivation that makes d a function, or nil if its
// declarator does not.
func (d *Decl) Parameters() *Derivation {
	if n := len(d.Type.Derived); n > 0 && d.Type.Derived[n-1].Kind == Function {
		return &d.Type.Derived[n-1]
	}
	return nil
}

// seemsFunction works out Decl.SeemsFunction.
func (d *Decl) seemsFunction() bool {
	name, isName := d.Type.Base.Of.(*Ident)
	switch {
	case len(d.Type.Derived) > 0:
		return d.Parameters() != nil
	case d.Type.Base.Typedef != nil:
		return d.Type.Base.Typedef.SeemsFunction
	}
	return isName && name.Decl.SeemsFunction
}

// Type is a type as it is written.
type Type struct {
	Base *Specifiers
	// Derived lists the steps from Base outwards: "int *a[2]" has a Pointer, then an Array.
	Derived []Derivation
	// Attributes are those of the specifiers and of the declarator.
	Attributes Attributes
}

// Qualifiers is a set of type qualifiers. restrict is left out.
type Qualifiers uint8

// The qualifiers.
const (
	Const Qualifiers = 1 << iota
	Volatile
	Atomic
)

// BaseKind says what the specifiers of a type name.
type BaseKind uint8

// The kinds of base type.
const (
	Int BaseKind = iota
	Void
	Bool
	Char
	Short
	Long
	LongLong
	Int128
	Float
	Double
	LongDouble
	Exotic   // another floating type, which has a Name and a Size
	Named    // by Typedef
	Tagged   // by Tag
	TypeOf   // that of Of
	Inferred // that of the initialiser
)

// Specifiers is the part of a type that the declarators of a declaration share.
type Specifiers struct {
	Pos                       Pos
	Kind                      BaseKind
	Signed, Unsigned, Complex bool
	Unqualified               bool // of typeof_unqual
	Qualifiers                Qualifiers
	Size                      uint8
	Name                      string
	Typedef                   *Decl
	Tag                       *Tag
	Of                        Expr
}

// DerivationKind says how a type is made of another.
type DerivationKind uint8

// The kinds of derivation.
const (
	Pointer DerivationKind = iota
	Array
	Function
)

// Derivation is one step of a declarator.
type Derivation struct {
	Kind DerivationKind
	// Qualifiers are those of a pointer, or those in the brackets of a parameter.
	Qualifiers           Qualifiers
	Prototyped, Variadic bool
	Length               Expr // nil if it is left out
	Params               []*Decl

	declared []binding // in the scope of the parameters
}

// TagKind tells structs, unions and enums apart.
type TagKind uint8

// The kinds of tag.
const (
	Struct TagKind = iota
	Union
	Enum
)

// Tag is a struct, union or enum, with or without a name or a body.
type Tag struct {
	Kind        TagKind
	Name        string
	Pos         Pos
	Attributes  Attributes
	Members     []Member
	Pack        int64 // the limit that "#pragma pack" sets, or 0
	Enumerators []*Decl
	Underlying  *Type // of "enum e : T"

	hasBody bool
	entity  entity
}

// Member is a member of a struct or union.
type Member struct {
	Name  string
	Pos   Pos
	Type  Type
	Width Expr // of a bit-field
}

// Attribute is an attribute that changes what a program does, or an _Alignas,
// which is given as "aligned".
type Attribute struct {
	Name string // without underscores around it
	Pos  Pos
	Arg  Expr   // its first argument, if that is an expression or a type
	Text string // or if it is a string or a machine mode
}

// Attributes is a list of attributes.
type Attributes []Attribute

// Find returns the first attribute of a name, or nil.
func (list Attributes) Find(name string) *Attribute {
	for i := range list {
		if list[i].Name == name {
			return &list[i]
		}
	}
	return nil
}

// Has reports whether the list has an attribute.
func (list Attributes) Has(name string) bool { return list.Find(name) != nil }

// Text returns the string that is an attribute's argument, or "".
func (list Attributes) Text(name string) string {
	if a := list.Find(name); a != nil {
		return a.Text
	}
	return ""
}

// Init is an initialiser: an expression, a list in braces, or within a list a
// run of numbers.
type Init struct {
	Pos         Pos
	Designators []Designator
	X           Expr
	List        []Init
	// Run holds many values in a row that are plain constants of type int, as in
	// the tables that programs generate.
	Run []int32
}

// IsList reports whether the initialiser is in braces.
func (i *Init) IsList() bool { return i.X == nil && i.Run == nil }

// Designator is ".name", "[low]" or "[low ... high]".
type Designator struct {
	Pos       Pos
	Name      string
	Low, High Expr
}
