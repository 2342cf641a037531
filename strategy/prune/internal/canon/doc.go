// Package canon gives the canonical form of a state: its live part, with no names of
// objects. Two states with equal forms have the same future, and covering and widening are
// sound only because of that.
//
// The form is made as in Iosif, "Exploiting Heap Symmetries in Explicit-State Model
// Checking of Software" (2001): objects are numbered in the order in which a traversal
// from the stack and the static objects meets them. Three things are left out:
//
//   - registers that are dead, or that can affect no branch, address or fault;
//   - objects that nothing reaches, unless leaks are looked for;
//   - static objects that were never written, which all states share.
//
// A state with any part that the form cannot express has no form.
package canon
