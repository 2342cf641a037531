// Package lutra symbolically executes C source, and answers whether a line or a
// fault can be reached: with an input that gets there, a proof that none does,
// or "unknown" and the reason.
//
//	program, err := lutra.Load(ctx, lutra.Files("decode.c", "main.c"))
//	if err != nil {
//		return err
//	}
//	report, err := lutra.Reach(ctx, program, lutra.Options{
//		Targets: []lutra.Target{lutra.FaultAt("decode.c", 91)},
//	})
//
// [Check] looks for every fault instead, and [Run] repeats a witness. With no
// strategy, a portfolio of directed search, chopping and interpolation runs. The
// packages under strategy/ have each of those, to choose and to compose, and
// package symbolic has what it takes to write another.
//
// A [Program] is immutable, and any number of searches may run on it at once.
package lutra
