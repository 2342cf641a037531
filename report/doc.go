// Package report presents what was found as the command does: as text, JSON, SARIF, Markdown or an HTML page.
//
//	found, err := lutra.Check(ctx, program, options)
//	...
//	document := report.Search(program, options, found)
//	err = document.WriteText(os.Stdout)
//	...
//	err = document.WriteHTML(ctx, file)
//
// [Cover] and [Triage] make the documents of a test suite and of an analyser's warnings.
package report
