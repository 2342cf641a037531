// Package replay runs a witness natively, as a check on the engine that shares
// no code with it.
//
// Build compiles the user's files with the host's compiler and its sanitizers.
// Each Run links them with a harness that holds one witness, runs the result in
// a scratch folder, and reads the sanitizers' log. The harness is a C file that
// stands alone; WriteHarness gives it to the user.
//
// The user's code runs for real, with the user's rights. The scratch folder
// keeps it tidy, and is no sandbox.
package replay
