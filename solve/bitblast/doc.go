// Package bitblast is the embedded back end of package solve. It needs nothing
// installed: it turns bit-vector terms into a Boolean circuit, and has package
// sat decide it.
//
// A [Backend] is meant to live for a whole run. It encodes each term once,
// keeps what it learns, and is quickest when a query starts with the same
// constraints as the one before. When most of its circuit belongs to queries
// that have gone, it starts afresh, so its memory stays bounded.
//
// Models lean towards zero. Floating-point operations are not encoded: a query
// that has one is answered Unknown, and is a job for package z3.
package bitblast
