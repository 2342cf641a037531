// Lutra executes C programs symbolically. It answers whether a line or a fault can
// be reached: with an input that gets there, with a proof that none does, or with
// the reason why it does not know.
//
// Usage:
//
//	lutra reach FILE... --line F:L    a verdict for each target
//	lutra check FILE...               every distinct fault, each with a witness
//	lutra run FILE... --witness W     one concrete run in the engine
//	lutra replay FILE... --witness W  the same run natively, under sanitizers
//	lutra cover FILE... --out DIR     a test suite and its coverage
//	lutra triage --report R FILE...   a verdict for each warning of an analyser
//	lutra graph FILE...               the control-flow graph as text or DOT
//
// "lutra help COMMAND" lists a command's flags.
package main

import "github.com/lutra/lutra/internal/command"

func main() { command.Lutra.Main() }
