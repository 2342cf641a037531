// Package memlimit measures the memory of one task, such as a search, and holds it to a
// limit.
//
// Go counts memory for the whole process alone. So a task's use is the growth since it
// began, of the Go heap and of the native libraries, and tasks that overlap share that
// growth in proportion to their own estimates of what they hold. A task that is alone
// needs no estimate. Memory that the host program takes meanwhile counts as growth too.
package memlimit
