package pointsto

import (
	"context"

	"github.com/lutra/lutra/icfg"
)

// AnalyzeCollapsed merges every set of more than limit locations, as Analyze does
// only in large programs.
func AnalyzeCollapsed(ctx context.Context, p *icfg.Program, limit int) (*Result, error) {
	a := newAnalysis(p, nil)
	a.tighten()
	a.limit = limit
	return a.run(ctx)
}
