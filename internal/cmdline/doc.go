// Package cmdline defines the flags that say what the program is and how to search
// it, and turns them into the library's options. The command and package symtest
// both parse with it, so a flag that is added here works in both.
package cmdline
