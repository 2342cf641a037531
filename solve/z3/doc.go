// Package z3 is a back end for package solve that uses the Z3 solver, if its
// shared library is installed. It decides symbolic floating point, which the
// embedded back end cannot, and gives hard queries a second chance.
//
// The library is loaded at run time, so building needs neither cgo nor Z3's
// headers. [Open] loads it at once and reports why it could not. [Lazy] waits
// for the first query, and answers Unknown if there is no library. It is
// looked for in LD_LIBRARY_PATH first, and then where the system keeps libraries,
// under a name with any version. Linux and macOS on amd64 and arm64 can load it.
// Elsewhere, and with the build tag noz3, the package compiles and Z3 is absent.
// The tag and CGO_ENABLED=0 give a static binary.
//
// Floats have exactly the values that [term.Apply] gives them, down to the
// payload of a NaN and a conversion that is out of range. Budgets are Z3's
// resource counts, so with one version of Z3 the same queries get the same
// answers. Every model is evaluated before it is returned.
package z3
