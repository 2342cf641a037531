package widen

// Estimates of the work of each step, for [budget.Prover.Spend].
const (
	passesOverState = 2  // each costs as much as making its canonical form
	sampleCost      = 40 // for each cell
	factCost        = 4  // testing a bound or an order on a sample
	relationCost    = 30 // for each pair of cells
)
