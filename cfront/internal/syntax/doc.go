// Package syntax parses a preprocessed unit of C: C23 and the dialects before
// it, with gcc's extensions. It is a recursive-descent parser that follows
// scopes, so each name in its tree leads to a declaration. It knows no sizes and
// no types of expressions; those are the front end's.
package syntax
