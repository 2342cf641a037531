package semantics

import "github.com/lutra/lutra/solve/term"

// LayoutChosen is a variable that a path mentions once it has supposed something of where objects lie,
// such as which of two comes first. No value in its state shows that, and yet its future depends on it.
var LayoutChosen = term.Var(1, 5<<61) // of the origin memory.FromEngine
