// Package output writes Lutra's files without harm to the user's. An output is checked
// before the search that fills it, is never an input, and is replaced in one step. In a
// folder of results, a file is replaced only if it holds what Lutra writes under that
// name, and removed only if an earlier run is known to have written it.
package output
