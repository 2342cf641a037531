// Package threads has only tests. They generate small threaded programs, enumerate all their
// interleavings with an interpreter of their own, and hold each technique's verdicts to that.
//
//	go test ./internal/difftest/threads -programs 3000 -first-seed 1
package threads
