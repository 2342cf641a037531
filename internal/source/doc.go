// Package source is the one place that knows how files are named and saved: it decodes
// text, compares paths, finds a program's file by the end of its path, and says which
// nodes a line or a statement holds.
package source
