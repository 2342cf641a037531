package page

import (
	"bytes"
	"context"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra/icfg"
)

const markup = `</script><img src=x onerror="document.title='run'"><!--&amp;`

func samplePage() *Page {
	path := &Path{Steps: []int{0, 1, 2}, Gap: headSteps, Frames: []Frame{
		{"main", "a.c", 2, -1}, {markup, markup, 1, 0}, {"main", "a.c", 3, -1},
	}}
	return &Page{
		Title: markup, Summary: []string{markup}, Goal: markup,
		Files: []icfg.File{
			{Name: "a.c", Text: "int main(void) {\n  f();\n  return 1 / 0; /* two\nlines */\n}"},
			{Name: markup, Text: markup + "\n"},
			{Name: "unused.c", Text: "int unused_variable;\n"},
		},
		Rows: []Row{
			{Target: "a.c:3", Verdict: "reachable", Tone: Bad, Kind: "division", File: "a.c", Line: 3, Path: path,
				Inputs: []Value{{markup, markup}}, Notes: []string{markup}},
			{Target: "a.c:20", Verdict: "unknown", Tone: Unsure, Kind: markup},
			{Target: "a.c:2", Verdict: "unreachable", Tone: Good, File: "a.c", Line: 2},
		},
		Progress: []Sample{{Seconds: 1, Paths: 5}, {Seconds: 2, Paths: 1200, Found: 1}},
	}
}

// browse opens a page in Chromium, runs a script in it, and returns what that
// passed to say, and any error in either.
func browse(t *testing.T, p *Page, script string) []string {
	t.Helper()
	if testing.Short() {
		t.Skip("starts a browser")
	}
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		if os.Getenv("LUTRA_REQUIRE_TOOLS") == "1" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	var page bytes.Buffer
	if err := p.Write(&page); err != nil {
		t.Fatal(err)
	}
	text := strings.Replace(page.String(), "<body>", `<body><pre id="said"></pre><script>
		const say = (text) => document.getElementById("said").append(text + "\n");
		const all = (selector) => say([...document.querySelectorAll(selector)].map((e) => e.textContent).join("|"));
		onerror = say;</script>`, 1)
	text = strings.Replace(text, "</body>", "<script>"+script+"</script></body>", 1)
	dir := t.TempDir()
	file := filepath.Join(dir, "page.html")
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + filepath.Join(dir, "profile"), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, chromium, append(args, "file://"+file)...).Output()
	said := regexp.MustCompile(`(?s)<pre id="said">(.*?)\n</pre>`).FindSubmatch(dom)
	if err != nil || said == nil {
		t.Fatalf("chromium: %v\n%s", err, dom)
	}
	return strings.Split(html.UnescapeString(string(said[1])), "\n")
}

func TestVerdictsInABrowser(t *testing.T) {
	got := browse(t, samplePage(), `
		all("h1, #notes p, #inputs dd");
		all(".fault"); all("#position"); all("#stack li");
		$("#back").click();
		all(".current"); all("#stack li");
		$("#first").click();
		all(".visited");
		$("[data-sort=target]").click(); all("#results td:first-child");
		$("[data-sort=target]").click(); all("#results td:first-child");
		$("#filter").value = "DIVIS"; $("#filter").dispatchEvent(new Event("input")); all("#results td:first-child");
		$("#filter").value = ""; $("#verdicts").value = "unreachable"; $("#verdicts").dispatchEvent(new Event("change"));
		$("#results tbody tr").click(); all(".current"); say($("#stepper").hidden);
		all("svg text");
		say(document.images.length);`)
	want := []string{
		markup + "|" + markup + "|" + markup,
		"  return 1 / 0; /* two", "step 3 of 3", "main  a.c:3",
		markup, markup + "  " + markup + ":1|main  a.c:2",
		"  f();",
		"a.c:2|a.c:3|a.c:20", "a.c:20|a.c:3|a.c:2", "a.c:3",
		"  f();", "true",
		"0 s|2 s|paths: 1,200|" + markup + ": 1",
		"0",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestCoverageInABrowser(t *testing.T) {
	p := samplePage()
	p.Rows = nil
	p.Coverage = []FileCoverage{{File: "a.c", Lines: []LineCoverage{
		{Line: 1, Tests: 2}, {Line: 2, Tests: 1, Branches: 2, Taken: 1}, {Line: 3, Dead: true}, {Line: 5},
	}}}
	got := browse(t, p, `all("#coverage td"); all(".covered"); all(".partial"); all(".dead"); all(".missed");`)
	want := []string{"a.c|2/4 (50%)|1/2 (50%)|1", "int main(void) {", "  f();", "  return 1 / 0; /* two", "}"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPageHoldsNoMarkupOfTheUsersAndNoUnusedSource(t *testing.T) {
	var page strings.Builder
	if err := samplePage().Write(&page); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"<img", "<!--", "unused_variable"} {
		if strings.Contains(page.String(), text) {
			t.Errorf("the page holds %q", text)
		}
	}
}

func TestHighlight(t *testing.T) {
	lexer, err := newLexer()
	if err != nil {
		t.Fatal(err)
	}
	got, err := highlight(lexer, "#include <a.h>\n\nif (iffy) /* a\nb */ \"//\\\"\" 1e+3\rsize_t", time.Time{})
	want := [][]span{
		{{"cp", "#include <a.h>"}},
		{},
		{{"k", "if"}, {"", " (iffy) "}, {"c", "/* a"}},
		{{"c", "b */"}, {"", " "}, {"s", `"//\""`}, {"", " "}, {"m", "1e+3"}, {"", "\r"}, {"kt", "size_t"}},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
}
