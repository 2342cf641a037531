// Package driver writes C programs that call a library through its API, in short sequences: make
// the objects that a function needs, use them, and call it. Like RESTler (Atlidakis et al., 2019) and
// Randoop (Pacheco et al., 2007), it joins producers to consumers by type. What C's types leave
// unsaid it takes from names: which number is a length, and which function destroys an object.
//
// [Source] writes one program for a fuzzer, which chooses a sequence and its data. [Sequence.Program]
// writes one sequence with its data as constants, for a person to read and a compiler to build.
package driver
