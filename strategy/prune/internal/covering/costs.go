package covering

// Estimates of the work of each step, for [budget.Prover.Spend].
const (
	keyCost         = 60 // and one for each byte
	entryCost       = 100
	storedTermCost  = 150
	blankByteCost   = 15
	matchCost       = 20
	matchedTermCost = 15
	renameCost      = 10 // for each part of a term
	relatedCost     = 80 // for each term in a search for related constraints
)
