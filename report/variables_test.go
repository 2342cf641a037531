package report

import (
	"fmt"
	"slices"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

func requireValues(t *testing.T, got []page.Value, want ...string) {
	t.Helper()
	for _, text := range want {
		if !slices.ContainsFunc(got, func(v page.Value) bool { return fmt.Sprintf("%s = %s", v.Name, v.Text) == text }) {
			t.Errorf("%s is not among %v", text, got)
		}
	}
}

func TestValuesHaveTheSourcesNames(t *testing.T) {
	program, err := lutra.Load(t.Context(), lutra.Source("a.c", `struct parser { long before[3]; struct { int depth; } marks[2]; int state; char *text; struct parser *next; };
int parse(struct parser *parser, int n) {
  struct { int count; char name[4]; } local = {0, "ab"};
  int unset, *at = &local.count;
  for (int i = 0; i < 3000; i++)
    local.count++;
  if (!parser || parser->next || !parser->text || parser->state != 14 || parser->marks[1].depth != -2 || parser->text[1] != 'x' || n != 7 || unset != 5)
    return 0;
  return *at / (n - 7);
}`))
	if err != nil {
		t.Fatal(err)
	}
	options := lutra.Options{Entry: "parse", Targets: []lutra.Target{lutra.FaultAt("a.c", 9)}}
	found, err := lutra.Reach(t.Context(), program, options)
	if err != nil || found.Results[0].Witness == nil {
		t.Fatal(found, err)
	}
	r := found.Results[0]
	requireValues(t, new(Document).resultRow(r).Inputs, "assumes parser->state = 14", "assumes parser->marks[1].depth = -2", "assumes parser->next = NULL",
		`assumes parser->text[1] = "x"`, "assumes n = 7", "assumes uninitialised unset (a.c:4) = 5")

	path := tracePath(t.Context(), program, &options, r, symbolic.Target{})
	if path == nil || path.Omitted == 0 || len(path.Scopes) != len(path.Steps) {
		t.Fatalf("the path is %+v", path)
	}
	var last []page.Value
	for _, i := range path.Variables[path.Scopes[len(path.Scopes)-1]] {
		last = append(last, path.Values[i])
	}
	requireValues(t, last, "n = 7", "at = &local", "local.count = 3000", `local.name = "ab"`)
}
