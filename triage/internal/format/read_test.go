package format

import "testing"

// FuzzRead is the parsers alone, which run far more often than in triage's test of the same name.
func FuzzRead(f *testing.F) {
	f.Add(`<plist><dict><key>diagnostics</key><array><dict><key>location</key><dict><key>file</key><integer>0</integer></dict>` +
		`<key>path</key><array><dict><key>kind</key><string>event</string></dict></array></dict></array><key>files</key><array><string>a.c</string></array></dict></plist>`)
	f.Add("\n<!-- BUGDESC d -->\n<!-- BUGLINE 7 -->\n<h4 class=FileName>a.c</h4><td class=\"num\" id=\"LN3\"><div class=\"PathIndex E\">1</div></td><td>m</td>")
	f.Add(`[{"bug_type": "X", "line": 1, "column": -1, "bug_trace": [{"line_number": 1}]}]`)
	f.Add("a.c:4: error: Null Dereference(NULL_X)\n  `p` could be null\n")
	f.Add("a.c:7:2: warning: w [-Wx]\n  'f': events 1-2\n    │b.h:1:2:\n    │    2 | g();\n    │      |   (2) a  (1) b ─>─┐\nm.h:1:1: note: in expansion of macro 'M'\n")
	f.Add("1>a.c(7): warning C6011: d : Lines: 3, 7 [a.vcxproj]\n")
	f.Add(`{"runs": [{"results": [{"message": {"text": "[a\\]](1) {0}"}}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		report, err := Read([]byte(text))
		if (report == nil) == (err == nil) {
			t.Fatalf("got %v and %v", report, err)
		}
		if report != nil && len(report.Diagnostics) > len(text) {
			t.Errorf("%d bytes have %d warnings", len(text), len(report.Diagnostics))
		}
	})
}
