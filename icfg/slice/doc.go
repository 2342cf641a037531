// Package slice finds the part of a call that can affect some memory or the
// call's result: a backward slice of the callee and of all that it calls.
//
// A slice leaves the program as it is, and says how to run it. From the callee's
// entry, run each node that [Slice.Keeps], and go from any other straight to
// [Slice.Next]. Whenever the whole call returns, that run returns too, with the
// same values in the memory that was asked for. It may also return where the
// whole call would exit, fault or spin.
//
// The engine names objects and inputs by counting the calls, allocations and
// inputs of each invocation. Where several nodes share a count, a sliced run still
// [Slice.Passes] the dropped ones, so that names stay the same.
package slice
