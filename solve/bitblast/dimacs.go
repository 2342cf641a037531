package bitblast

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// WriteDIMACS writes the conjunction of one-bit terms in conjunctive normal form, for another SAT
// solver. The formula is satisfiable if and only if they are.
func WriteDIMACS(ctx context.Context, w io.Writer, constraints []*term.Term) error {
	if slices.ContainsFunc(constraints, (*term.Term).HasFloat) {
		return errors.New(whyFloat)
	}
	b := Backend{encoder: newEncoder(maxSize)}
	b.encoder.begin(ctx, math.MaxInt64)
	if b.encode(constraints); b.encoder.stopped != "" {
		return errors.New(b.encoder.stopped)
	}
	return b.encoder.WriteDIMACS(w, b.assumptions)
}
