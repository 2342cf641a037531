// Package cfront turns C source into an [icfg.Program]. It preprocesses and
// parses each unit, links the units with the library models that they need, and
// lowers the result.
//
// The language is C11 and most of C23, with the usual GNU extensions, as gcc
// compiles it for the machine that the [Config] names. A construct that Lutra
// cannot run becomes an Unsupported node, and so costs only the paths that execute
// it. No C compiler is needed: the standard headers are embedded, and the installed
// ones are used only by a unit that needs more than those.
package cfront
