package interpolate

// Estimates of the work of each step, for [budget.Prover.Spend].
const (
	traceCost           = 20  // what the engine counts for a traced node, beyond a plain one
	stepCost            = 100 // following that node in a segment
	forkCost            = 400
	caseCost            = 20  // of a Switch
	candidateCost       = 100 // an element that a symbolic offset may select
	movedByteCost       = 30
	skippedBytesPerCost = 8  // before those that are moved
	splitByteCost       = 60 // where cells of different sizes overlap
	pinPartCost         = 10 // for each part of a term
	atomCost            = 40 // in a pass over a formula
	atomPartCost        = 6
	frameCost           = 4
	corePartCost        = 30
	lookUpCost          = 20
	keyByteCost         = 2
	bucketCost          = 20
	indexCost           = 10 // for each variable of a bucket
	claimCost           = 15 // evaluating an atom in a state
	claimPartCost       = 8
)
