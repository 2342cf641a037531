package cmdline

import "strings"

// Reword names flags in a message of the library, which names options.
func Reword(message string) string { return flagNames.Replace(message) }

var flagNames = strings.NewReplacer(
	"Contracts.Enforce", "--enforce-contract",
	"Contracts.Loops", "--apply-loop-contracts",
	"Contracts.Replace", "--replace-call-with-contract",
	"Inputs.Files adds", "--sym-file and --file add",
	"Inputs.Files gives", "--sym-file and --file give",
	"Inputs.SymbolicArgs", "--sym-args",
	"Inputs.SymbolicStdin", "--sym-stdin",
	"Options.CallsMayFail", "--calls-may-fail",
	"Options.Detect", "--detect",
	"Options.Earlier", "--resume",
	"Options.Entry", "--entry",
	"Options.FuzzSize", "--fuzz-size",
	"Options.HavocExternals", "--havoc-externals",
	"Options.LoopBound", "--loop-bound",
	"Options.MallocMayFail", "--malloc-may-fail",
	"Options.MaxMemory", "--max-memory",
	"Options.Preemptions", "--preemptions",
	"Options.Seeds", "--seeds",
	"Options.Shards", "--shard",
	"Options.Timeout", "--timeout",
	"as Document.WriteJSON writes", "as --json writes",
	"chop.Skip", "--skip",
	"lutra.ProgramOf", "--program",
	"lutra.Reach with lutra.FaultAt", "\"lutra reach --fault\"",
	"lutra.Reach with lutra.Line", "\"lutra reach --line\"",
	"lutra.Stub", "--stub",
	"lutra.Triple", "--triple",
)
