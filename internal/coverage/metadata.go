package coverage

import (
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/internal/testfile"
)

// Describe describes a program to Test-Comp, whose programs have one file. entry is nil
// for main.
func Describe(p *icfg.Program, unit cfront.Unit, entry *icfg.Function) testfile.Metadata {
	name := "main"
	if entry != nil {
		name = entry.Name
	}
	if unit.Source == nil {
		// A pipe has been read already. The hash of nothing then stands for it.
		unit.Source = output.ReadRegular(source.Join(unit.Dir, unit.Path))
	}
	return testfile.Metadata{
		Language: "C", EntryFunction: name,
		Specification: fmt.Sprintf("COVER( init(%s()), FQL(COVER EDGES(@DECISIONEDGE)) )", name),
		ProgramFile:   unit.Path, ProgramHash: fmt.Sprintf("%x", sha256.Sum256(unit.Source)),
		Architecture: fmt.Sprintf("%dbit", 8*p.PointerSize), CreationTime: time.Now().UTC().Format(time.RFC3339),
	}
}
