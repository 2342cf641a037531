package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lutra/lutra/internal/describe"
)

// markdownRoom keeps a summary within the 65,536 characters of a comment on GitHub.
const markdownRoom = 55_000

// WriteMarkdown writes a summary for a pull request: the counts, and each fault or open question
// that the Baseline does not have. All text from sources and reports is within code, so it stays text.
func (d *Document) WriteMarkdown(w io.Writer) error {
	entries, c := d.entries()
	var out strings.Builder
	fmt.Fprintf(&out, "## lutra %s\n\n%s", d.command, fenced(strings.Join(d.summary(), "\n")))
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.severity == harmless || c.state(e) == unchanged })
	slices.SortStableFunc(entries, func(a, b entry) int { return int(b.severity) - int(a.severity) })
	var details strings.Builder
	t := describe.NewText(&details, d.contents.files())
	t.Reword = d.reword
	for i, e := range entries {
		details.Reset()
		e.write(t)
		if note := c.note(e); note != "" {
			t.Line("  %s", note)
		}
		place := e.Target
		if e.file != "" { // the analyser's name for it may be from another checkout
			place = fmt.Sprintf("%s:%d", e.file, e.line)
		}
		section := fmt.Sprintf("\n**%s** %s\n\n", e.outcome, code(place+": "+e.claim))
		if e.severity == faulty {
			section += fenced(details.String())
		} else {
			section += "<details><summary>Why</summary>\n\n" + fenced(details.String()) + "\n</details>\n"
		}
		if out.Len()+len(section) > markdownRoom {
			fmt.Fprintf(&out, "\n%d more are left out. The JSON has them all.\n", len(entries)-i)
			break
		}
		out.WriteString(section)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// fence returns more backticks than text has in a row.
func fence(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

func code(text string) string {
	text = describe.Shorten(strings.Join(strings.Fields(describe.Printable(text)), " "))
	if strings.Contains(text, "`") {
		text = " " + text + " "
	}
	return fence(text, 1) + text + fence(text, 1)
}

func fenced(text string) string {
	const most = 8000
	if text = describe.Printable(strings.TrimSuffix(text, "\n")); len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "..."
	}
	return fence(text, 3) + "text\n" + text + "\n" + fence(text, 3) + "\n"
}
