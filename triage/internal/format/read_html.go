package format

import (
	"errors"
	"html"
	"strconv"
	"strings"

	"github.com/lutra/lutra/triage/internal/pattern"
)

// A page of scan-build's has one warning. Comments at its top say what and where that is. The
// source follows, with each step of the trace in a row below its line.
var (
	pageField = pattern.New(`(?m)^<!-- BUG([A-Z]+) (.*) -->$`)
	pagePart  = pattern.New(`<h4 class=FileName>([^<]*)</h4>|<td class="num" id="LN(\d{1,9})">|class="PathIndex [^"]*">(\d{1,9})</div></td>(?:<td><div class="PathNav">.*?</div></td>)?<td>([^<]*)`)
)

const pageStart = "\n<!-- BUGDESC "

// readPages reports whether the text is such pages.
func (r *reader) readPages() bool {
	pages := strings.Split(r.text, pageStart)
	offset := len(pages[0])
	for _, page := range pages[1:] {
		fields := map[string]string{}
		for _, m := range pageField().FindAllStringSubmatch(pageStart+page, -1) {
			fields[m[1]] = m[2]
		}
		if line, err := strconv.ParseInt(fields["LINE"], 10, 32); err != nil {
			r.problem(offset+1, errors.New("this page of scan-build's gives no line; it was cut short"))
		} else {
			column, _ := strconv.ParseInt(fields["COLUMN"], 10, 16) // it may be missing
			r.Diagnostics = append(r.Diagnostics, Diagnostic{
				Tool: "clang", Rule: "scan-build/" + strings.ToLower(strings.Join(strings.Fields(fields["TYPE"]), "-")),
				Place: Place{fields["FILE"], int(line), int(column), fields["DESC"]}, Trace: traceOfPage(page, fields["FILE"]),
			})
		}
		offset += len(pageStart) + len(page)
	}
	return len(pages) > 1
}

func traceOfPage(page, file string) []Place {
	var steps numberedSteps
	line := 0
	for _, m := range pagePart().FindAllStringSubmatch(page, -1) {
		switch {
		case m[1] != "":
			file = html.UnescapeString(m[1])
		case m[2] != "":
			line, _ = strconv.Atoi(m[2])
		default:
			steps.add(m[3], Place{File: file, Line: line, Message: html.UnescapeString(m[4])})
		}
	}
	return steps.inOrder()
}
