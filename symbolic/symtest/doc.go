// Package symtest tests C code from go test. A C file states what it expects in
// comments, and one line of Go runs a folder of such files:
//
//	func TestTable(t *testing.T) { symtest.Run(t, "testdata") }
//
// # Expectations
//
// A comment that starts with "want" is about its own line. A fault counts for each
// line of its statement.
//
//	if (n > 4)
//	  table[n] = 0; // want fault out-of-bounds
//	if (n > 4 && n < 3)
//	  puts("never"); // want unreachable
//
// These may be given, several with commas between them:
//
//	reachable          some input runs the line
//	unreachable        no input does
//	unknown REASON     neither can be shown, for that [symbolic.Reason]
//	fault KIND         some input has a fault of that [symbolic.FaultKind] here
//	no fault           no input has any fault here
//	incomplete REASON  on any line: the search for faults is cut short
//
// A fault that no comment expects fails the test, and its witness is printed. So
// does a search for faults that is cut short, unless a comment expects its reason
// with "unknown" or "incomplete".
//
// # Settings
//
// A comment that starts with "lutra:" holds arguments as the command takes them:
//
//	// lutra: lib/list.c -DN=4 --detect leak --sym-args 3,3 -- -v
//
// They are further source files, and the flags with which reach says what the program
// is, what its inputs are and how to search. Paths start from the file's folder.
// --targets-only decides the comments and looks for no other fault, for a program that
// has too many paths to explore.
//
// [Options.Cgo] tests a cgo package as it stands, and [Equivalent] that two C functions agree.
package symtest
