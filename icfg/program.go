package icfg

import "fmt"

// Program is a linked C program, with the library models that it needs.
type Program struct {
	// PointerSize is 8 for the LP64 data model and 4 for ILP32.
	PointerSize int
	// Triple is the machine, as gcc names it.
	Triple    string
	Functions []*Function // indexed by Function.Index
	Sites     []*Site     // indexed by Site.Index
	Nodes     []*Node     // indexed by Node.ID; each function's are contiguous
	// Start runs the constructors, main, and then exit. It is nil when the
	// program has no main and no FuzzTarget.
	Start *Function
	// FuzzTarget is LLVMFuzzerTestOneInput, if the program has that and no main. Start
	// then calls it once in place of main, on a copy of the standard input.
	FuzzTarget *Function
	// Constructors run before main and Destructors at exit, each in this order.
	// Those of the models are among them. A constructor may take main's arguments.
	Constructors, Destructors []*Function
	// RegisterDestructors has exit run the Destructors. It takes no arguments, and
	// Start calls it first. It is nil when there are none.
	RegisterDestructors *Function
	// Files are the user's source files and headers that hold code.
	Files []File
	// Inlined holds, by a function's name, the nodes that stand for calls of it
	// where there is no Call: setjmp and alloca act on their caller's frame. For a
	// function that has another name in the assembler, it holds that function's entry.
	Inlined map[string][]*Node
	// Declared lists, sorted, the functions that the user's units declare and
	// that are not among Functions, since nothing uses them.
	Declared []string
	// Devices are in order, and none touches another.
	Devices []Device
	// Replaced lists the definitions that stubs stand in for.
	Replaced []Replacement
	// Checked lists the kinds of fault whose checkers have added their code.
	Checked []string
	// Casts are those of the user's functions, each once for a unit. Execution does not depend on them.
	Casts []PointerCast
	// Warnings are what the front end noticed and let pass.
	Warnings []string
}

// IsMain reports whether f is main, or the FuzzTarget that stands for it.
func (p *Program) IsMain(f *Function) bool { return f.Name == "main" || f == p.FuzzTarget }

// File is a source file as it was read.
type File struct {
	Name string // as in Pos.File
	Text string // UTF-8 with "\n" line ends; empty if the file could not be read
}

// Pos is a place in the source. Lines and columns count from 1.
type Pos struct {
	File      string
	Line, Col int32
}

// String returns "file:line".
func (p Pos) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Function is a C function. One that has no body and no model has two nodes:
// an External and a Return.
type Function struct {
	Index int
	Name  string // static functions of different files may share one
	Pos   Pos
	Nodes []*Node // indexed by Node.Index; the first is the entry, and has no predecessor
	Regs  []Register
	// Params receive the arguments in order. When ReturnsObject is set, the
	// first is the pointer through which the result is written.
	Params        []Reg
	ReturnsObject bool
	// Result is the type that it returns, or nil if that is not known.
	Result *Type
	// Varargs, unless it is NoReg, receives a pointer to an object of
	// VarargsSite, which holds each further argument zero-extended to 8 bytes.
	Varargs     Reg
	VarargsSite *Site
	// Signature is that of the definition, and nil for a model or a function with no body.
	Signature *Signature
	// Model marks Lutra's own code: the C library and the compiler's run time.
	// A fault inside it is reported at the user's call.
	Model        bool
	AddressTaken bool
	// Internal marks a function that no other unit can name.
	Internal bool
	// Hidden marks a function that other units can name, but nothing outside the
	// program or shared library that they are linked into.
	Hidden bool
	// Weak marks a definition that a unit which was not loaded may replace.
	Weak bool
}

// Entry returns the first node of f.
func (f *Function) Entry() *Node { return f.Nodes[0] }

// IsExternal reports whether f has neither a body nor a model.
func (f *Function) IsExternal() bool { return f.Nodes[0].Kind == External }

// Reg is an index into Function.Regs.
type Reg int32

// NoReg stands where there is no register.
const NoReg Reg = -1

// Register describes a scalar that lives in a frame. Every path writes a
// register before it reads it. Temporaries are not reused, so that a
// flow-insensitive analysis can tell them apart.
type Register struct {
	Name  string // the variable's, or empty for a temporary
	Width uint8  // in bits
	Type  *Type  // nil for a temporary
	// ByValue marks a parameter that points to the caller's copy of an
	// argument of the type Type.Elem.
	ByValue bool
}

// Storage says how long the objects of a site live.
type Storage uint8

// The kinds of storage.
const (
	Static Storage = iota // one object for the whole run: a global, a static local or a literal
	Stack                 // until a Free node, or the end of the invocation
	Heap                  // until a Free node
)

// Sizing says where the size of a stack site's objects comes from.
type Sizing uint8

// The ways of sizing. Static and heap sites have the first.
const (
	PlainSize      Sizing = iota // none of the others
	VariableLength               // a variable-length array; a negative length gives a negative size
	Alloca                       // a call of alloca
)

// Site is an allocation site: a variable, a literal, or a node that allocates.
type Site struct {
	Index   int // negative for one that is not among the program's, such as that of a Go function's objects
	Storage Storage
	Name    string // the variable's, or empty
	Pos     Pos
	Type    *Type // nil if unknown
	Align   int64
	Model   bool // it belongs to Lutra's own code
	Sizing  Sizing
	// Reserved marks a heap site of the library whose objects, such as mappings, did
	// not come from malloc. Only a static function may free one.
	Reserved bool
	// Ghost marks the state of a checker, which is no part of the program's own. It is a Model too.
	Ghost bool
	// Volatile and Atomic mark a variable that is so qualified, or has such a part.
	Volatile, Atomic bool

	// The rest describes static sites only.
	Size     int64
	ReadOnly bool
	// ThreadLocal marks a variable of which each thread has an instance; see the primitive [ThreadLocal].
	ThreadLocal bool
	// Undefined marks a variable that is declared but defined nowhere.
	Undefined bool
	// Internal marks a variable that no other unit can name.
	Internal bool
	// Hidden and Weak are as for a Function.
	Hidden, Weak bool
	// Inherited marks a variable of the library, such as errno, that is as unknown
	// as the user's at a start in the middle.
	Inherited bool
	Init      []byte  // the first bytes; the rest are zero
	Relocs    []Reloc // addresses, which take the place of bytes of Init
}

// Reloc is an address in the initial value of a static object.
type Reloc struct {
	Offset int64
	Value  Operand // a SiteAddress or a FuncAddress
}

// FunctionsNamed returns the functions with the given name: several, if they
// are static.
func (p *Program) FunctionsNamed(name string) []*Function {
	var found []*Function
	for _, f := range p.Functions {
		if f.Name == name {
			found = append(found, f)
		}
	}
	return found
}

// Number sets every Index and ID, Node.Func, Function.AddressTaken and
// p.Nodes. Whoever builds a Program calls it last.
func (p *Program) Number() {
	taken := func(o Operand) {
		if o.Kind == FuncAddress {
			o.Func.AddressTaken = true
		}
	}
	p.Nodes = nil
	for i, f := range p.Functions {
		f.Index = i
		for j, n := range f.Nodes {
			n.Func, n.Index, n.ID = f, int32(j), int32(len(p.Nodes))
			p.Nodes = append(p.Nodes, n)
			for k, arg := range n.Args {
				if n.Kind != Call || k > 0 {
					taken(arg)
				}
			}
		}
	}
	for i, s := range p.Sites {
		s.Index = i
		for _, r := range s.Relocs {
			taken(r.Value)
		}
	}
}
