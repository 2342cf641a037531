// Package checks holds the built-in checkers, one to a file. They add their code through the exported
// API of package checker alone.
package checks

import (
	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/symbolic"
)

var passes = map[symbolic.FaultKind]func(*checker.Pass){
	symbolic.ArrayIndex:      arrayIndex,
	symbolic.Overlap:         overlap,
	symbolic.FloatCast:       floatCast,
	symbolic.Misaligned:      misaligned,
	symbolic.PointerOverflow: pointerOverflow,
	symbolic.CallType:        callType,
	symbolic.Format:          format,
	symbolic.StackOverflow:   stackOverflow,
	symbolic.InvalidValue:    invalidValue,
}

// Of returns the built-in checker of a kind, or nil.
func Of(kind symbolic.FaultKind) *checker.Checker {
	if run := passes[kind]; run != nil {
		return &checker.Checker{Kind: kind, Run: run}
	}
	return nil
}
