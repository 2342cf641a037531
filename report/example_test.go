package report_test

import (
	"context"
	"log"
	"os"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/report"
	"github.com/lutra/lutra/triage"
)

func ExampleTriage() {
	ctx := context.Background()
	build, err := lutra.LoadBuild(ctx, lutra.Source("a.c", "int half(int n) { return n / (n - n + 2); }"))
	if err != nil {
		log.Fatal(err)
	}
	warnings, err := triage.Read([]byte("a.c:1:28: warning: Division by zero [core.DivideZero]"))
	if err != nil {
		log.Fatal(err)
	}
	var options triage.Options
	found, err := triage.JudgeBuild(ctx, build, warnings.Warnings, options)
	if err != nil {
		log.Fatal(err)
	}
	if err := report.Triage(build, options.Search, warnings, found).WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
