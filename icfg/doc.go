// Package icfg is Lutra's intermediate representation of a C program, and the
// interprocedural control-flow graph over it.
//
// As in CIL, expressions have no side effects and control flow is explicit. An
// expression is one operation on registers and constants. Scalars whose
// address is never taken live in registers; all else lives in objects, and
// every access to an object is a node of its own. A call is split into a call
// node and a return site.
//
// A value is 8, 16, 32 or 64 bits wide and has no type: operations say whether
// they are signed or floating, and a pointer is an integer that remembers its
// object. Anything wider (a struct, a long double, an __int128) lives in an
// object. It is passed as a pointer to a copy that the caller owns, and
// returned through a pointer that the caller passes as the first argument.
//
// A Program is immutable once built, and safe for concurrent use.
package icfg
