// Package cfront turns C source into an [icfg.Program]. It preprocesses and
// checks each unit with modernc.org/cc/v4, links the units with the library
// models that they need, and lowers the result.
//
// The language is C11 with the usual GNU extensions, as gcc compiles it for
// x86. A construct that Lutra cannot run becomes an Unsupported node, and so
// costs only the paths that execute it. No C compiler is needed: the standard
// headers are embedded, and the host's are used only by a unit that includes
// one that is not.
package cfront
