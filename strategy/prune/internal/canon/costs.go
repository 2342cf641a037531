package canon

// Estimates of the work of each step, for [budget.Prover.Spend].
const (
	stateCost    = 150
	cellCost     = 10
	objectCost   = 30 // for one that is encoded
	scanCost     = 5  // for one that is passed over
	bytesPerCost = 2  // of the encoding
	nodeCost     = 10 // in the analysis of relevance
)
