package lutra

import "github.com/lutra/lutra/symbolic"

// The engine's types that a caller meets in options and results.
type (
	Report    = symbolic.Report
	Result    = symbolic.Result
	Verdict   = symbolic.Verdict
	Fault     = symbolic.Fault
	FaultKind = symbolic.FaultKind
	Witness   = symbolic.Witness
	Outcome   = symbolic.Outcome
	Progress  = symbolic.Progress
	Inputs    = symbolic.Inputs
)

// The verdicts.
const (
	Reachable   = symbolic.Reachable
	Unreachable = symbolic.Unreachable
	Unknown     = symbolic.Unknown
)
