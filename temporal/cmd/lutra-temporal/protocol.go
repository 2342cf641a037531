package main

// This file has what passes between the coordinator, the workflow and the workers. A warning is
// known to all three by its index in [assignment.Warnings].

import (
	"time"

	"github.com/lutra/lutra/triage"
)

// The names by which Temporal knows the parts.
const (
	triageWorkflow = "lutra.Triage"
	storeWorkflow  = "lutra.Store"
	judgeActivity  = "lutra.Judge"

	// A worker sends verdicts when it has some before its task ends, and refusal, with the
	// reason, when it has other sources. The coordinator sends collected when it has all results.
	verdictsSignal  = "verdicts"
	refusalSignal   = "refusal"
	collectedSignal = "collected"
	// finishedMemo is set when there will be no more results.
	finishedMemo = "finished"

	// The types of a task's errors. Any worker would have a fatalError.
	refusalError = "refusal"
	fatalError   = "fatal"
)

// assignment is what a worker must know of a job. It is stored once.
type assignment struct {
	Program  fingerprint
	Warnings []triage.Warning
	// Shard and Shards are here only so that each shard is a job of its own.
	Shard, Shards int
}

// job is the workflow's argument, and all of its state when it continues as new.
type job struct {
	Assignment parcel
	// Rounds has for each warning the number of rounds that it has had, or closed or decided.
	Rounds []byte
	// Timeout is for the whole job, and Each is the workers' time for one warning. Zero is no limit.
	Timeout, Each time.Duration
	// Workers is how many were last counted.
	Workers int
	// MostEvents is the length of history at which the workflow continues as new.
	MostEvents int

	Start time.Time
	Tasks int // that have been handed out
	// Allotted sums the shares of the tasks that have ended, and Used the time that those took.
	Allotted, Used time.Duration
}

const (
	lastRound = 253
	// closed is for a warning that gets no more rounds, and decided for one that needs none.
	closed  = 254
	decided = 255
)

// task is a round for a group of warnings.
type task struct {
	// Assignment and Start tell one job from another.
	Assignment parcel
	Start      time.Time
	Number     int // among the job's tasks, from 0
	Round      int
	Share      time.Duration
	Warnings   []int
	Decided    bitSet
	// Left is the job's time from when the task was scheduled. Zero is no limit.
	Left time.Duration
}

// answer is the result of a task, or the verdicts that it has so far.
type answer struct {
	// Findings holds the JSON of a [triage.Findings] with some results. Its counts are all
	// that Session has done. The workflow never opens it.
	Findings parcel
	Session  string
	Decided  []int
	// Open are the warnings of the task that more time may decide.
	Open []int
	// Workers is their number, or 0 if that is not known.
	Workers int
}

type bitSet []byte

func newBitSet(size int) bitSet { return make(bitSet, (size+7)/8) }

func (s bitSet) add(i int) { s[i/8] |= 1 << (i % 8) }

func (s bitSet) has(i int) bool { return i/8 < len(s) && s[i/8]&(1<<(i%8)) != 0 }

func (s bitSet) members() (all []int) {
	for i := range 8 * len(s) {
		if s.has(i) {
			all = append(all, i)
		}
	}
	return all
}

// isFinal reports whether more work could add nothing to an outcome.
func isFinal(o triage.Outcome) bool {
	return o == triage.Confirmed || o == triage.Refuted || o == triage.NoClaim
}
