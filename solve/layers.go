package solve

import "context"

// Layers is a set of the ways in which a Solver decides a query before it asks a back
// end. Leaving some out changes the work and the models, and with no back end may turn an
// answer into Unknown, but never gives a wrong one. The set of values that a path keeps
// for each subject is its representation, and cannot be left out.
type Layers uint32

// The layers, in the order in which they are first tried.
const (
	// Tabulation evaluates a condition on one variable at each of its values, if they are few.
	Tabulation Layers = 1 << iota
	// Simplification replaces each part of a condition that the path leaves one value.
	Simplification
	// EarlierCores finds a contradiction that an earlier query found.
	EarlierCores
	// OrderChains finds a cycle of comparisons.
	OrderChains
	// ModelRepair changes the path's model until it satisfies the query.
	ModelRepair
	// Narrowing shrinks intervals until one is empty.
	Narrowing
	// EarlierModels tries the last model of the same condition.
	EarlierModels
	// Bisection halves boxes of floats.
	Bisection
	// RandomValues tries values at random.
	RandomValues
	// Enumeration tries every value, if there are few.
	Enumeration

	// AllLayers, in Options.Without, leaves the back ends to decide almost everything.
	AllLayers Layers = 1<<iota - 1
)

func (s *Solver) uses(layer Layers) bool { return s.options.Without&layer == 0 }

// attempt is the state of one query as it goes down the steps.
type attempt struct {
	asked claim
	left  int64 // of the budget

	// The work of enumerating the condition's own variables, and all of them.
	planned   bool
	some, all int64
}

// step is one use of a layer on the loaded DAG. It gives Unknown to pass the query on.
type step struct {
	layer  Layers
	decide func(*Solver, context.Context) Status
}

// steps are tried in order, cheapest first, and then the back ends. [Solver.pose] has
// already applied Tabulation and Simplification. [Solver.search] has applied EarlierCores,
// and ModelRepair to the variables that no constraint mentions, since neither needs the
// related constraints to be loaded.
var steps = [...]step{
	{OrderChains, (*Solver).followOrders},
	{ModelRepair, (*Solver).repairBriefly},
	{Narrowing, (*Solver).narrowIntervals},
	{OrderChains, (*Solver).followNarrowedOrders},
	{ModelRepair, (*Solver).repair},
	{EarlierModels, (*Solver).tryEarlierModel},
	{Bisection, (*Solver).bisectBriefly},
	{ModelRepair, (*Solver).repairFloats},
	{Bisection, (*Solver).bisect},
	{RandomValues, (*Solver).tryRandomValues},
	{Enumeration, (*Solver).enumerate},
}

// decideDAG decides the goals of the loaded DAG, of which asked is the last.
func (s *Solver) decideDAG(ctx context.Context, asked claim) Status {
	s.attempt = attempt{asked: asked, left: s.options.Budget}
	for _, step := range steps {
		if !s.uses(step.layer) {
			continue
		}
		if status := step.decide(s, ctx); status != Unknown {
			return status
		}
	}
	return s.askBackends(ctx, asked, s.options.Backends, max(s.attempt.left, 1))
}
