package symbolic

// Strategy describes an order of exploration. It is immutable: each worker, and
// each strategy that builds on another, asks for searchers of its own.
type Strategy interface {
	NewSearcher(x *Search) Searcher
}

// Searcher holds states, and picks the one to run. One goroutine uses it.
type Searcher interface {
	// Add is told of a state. parent is the state that forked it, which the searcher
	// holds too, or nil if s is new to this search or was resumed.
	Add(s, parent *State)
	// Remove is told that a state has ended or been suspended.
	Remove(s *State)
	// Next returns a state that it holds, and goes on holding it. It returns nil
	// only if it holds none.
	Next() *State
	// Update is told that a state which it holds has run for a quantum, and so moved.
	Update(s *State)
}
