package triage_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// samples say the same in each format: a null pointer on line 7 by way of line 3, and
// a division on line 9.
var samples = map[string]string{
	"sarif": `{"version": "2.1.0", "runs": [{
  "tool": {"driver": {"name": "tool", "rules": [{"id": "N1", "messageStrings": {"m": {"text": "null dereference of {0}"}}},
    {"id": "Z2", "properties": {"tags": ["external/cwe/cwe-369"]}}]}},
  "originalUriBaseIds": {"ROOT": {"uri": "file:///w/"}, "SRC": {"uri": "my%20src/", "uriBaseId": "ROOT"}},
  "artifacts": [{"location": {"uri": "a.c", "uriBaseId": "SRC"}}],
  "results": [
    {"ruleId": "N1", "level": "warning", "message": {"id": "m", "arguments": ["p"]}, "properties": {"mine": 12345678901234567890},
     "locations": [{"physicalLocation": {"artifactLocation": {"index": 0}, "region": {"startLine": 7}}}],
     "codeFlows": [{"threadFlows": [{"locations": [{"location": {"physicalLocation": {"artifactLocation": {"index": 0}, "region": {"startLine": 3}}}}]}]}]},
    {"kind": "pass", "message": {"text": "no warning"}},
    {"ruleIndex": 1, "message": {"text": "see the manual"},
     "locations": [{"physicalLocation": {"artifactLocation": {"uri": "file:///w/my%20src/a.c"}, "region": {"startLine": 9}}}]}]}]}
`,
	"gcc": `[]
[{"kind": "warning", "option": "-Wanalyzer-null-dereference", "message": "dereference of NULL ‘p’", "locations": [{"caret": {"file": "/w/my src/a.c", "line": 7}}], "path": [{"location": {"file": "/w/my src/a.c", "line": 3}}], "children": [{"kind": "note", "message": "here"}]}]
[{"kind": "warning", "option": "-Wdiv-by-zero", "message": "division by zero", "locations": [{"caret": {"file": "/w/my src/a.c", "line": 9}}]}]
`,
	"cppcheck": `<?xml version="1.0" encoding="UTF-8"?>
<results version="2"><errors>
Checking <a & b>.c ...
<error id="nullPointer" severity="error" msg="Null pointer dereference: p"><location file="/w/my src/a.c" line="7"/><location file="/w/my src/a.c" line="3"/></error>
<error id="missingInclude" severity="information" msg="Not found"/>
<error id="zerodiv" severity="error" msg="Division by zero."><location file="/w/my src/a.c" line="9"/></error>
</errors></results>
`,
	"gcc 16": `/w/my src/a.c:7:2: warning: dereference of NULL 'p' [CWE-476] [-Wanalyzer-null-dereference]
    7 |   *p = 1;
      |   ~~~^~~
  'f': events 1-3
    │
    │    2 |   g(a), h(b);
    │      |   ^~~~  ~~~~
    │      |   |     |
    │      |   |     (3) ⚠️  calling 'h'  (2) following 'true' branch... ─>─┐
    │    3 |│  int *p = 0;
    │      |└─>(1) ...to here
    │
/w/my src/a.c:9:4: warning: division by zero [-Wdiv-by-zero]
`,
	"infer": `[{"bug_type": "NULLPTR_DEREFERENCE", "qualifier": "x", "severity": "ERROR", "line": 7, "column": -1, "file": "/w/my src/a.c",
  "bug_trace": [{"level": 0, "filename": "/w/my src/a.c", "line_number": 3, "column_number": 5, "description": "assigned"}]},
 {"bug_type": "DIVIDE_BY_ZERO", "qualifier": "y", "line": 9, "file": "/w/my src/a.c", "bug_trace": []}]
`,
	"plist": `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict><key>diagnostics</key><array>
<dict><key>path</key><array><dict><key>kind</key><string>control</string></dict>
  <dict><key>kind</key><string>event</string><key>location</key><dict><key>line</key><integer>3</integer><key>file</key><integer>1</integer></dict></dict></array>
 <key>description</key><string>Dereference of null pointer (loaded from variable &apos;p&apos;)</string><key>check_name</key><string>core.NullDereference</string>
 <!-- a comment --><key>location</key><dict><key>line</key><integer>7</integer><key>file</key><integer>1</integer></dict></dict>
<dict><key>check_name</key><string>core.DivideZero</string><key>location</key><dict><key>line</key><integer>9</integer><key>file</key><integer>1</integer></dict></dict>
</array><key>files</key><array><string>b.h</string><string>/w/my src/a.c</string></array></dict></plist>
`,
	"scan-build": `<!doctype html>
<!-- BUGDESC Dereference of null pointer (loaded from variable 'p') -->
<!-- BUGTYPE Dereference of null pointer -->
<!-- BUGFILE /w/my src/a.c -->
<!-- BUGLINE 7 -->
<tr><td class="num" id="LN2">2</td><td>char *s[] = {"a"};</td></tr>
<div class="PathIndex PathIndexEvent">2</div></td><td><div class="PathNav"><a href="#Path1">&#x2190;</a></div></td><td>Calling</td>
<tr><td class="num" id="LN3">3</td></tr>
<div class="PathIndex PathIndexEvent">1</div></td><td>'p' initialized to a null pointer value</td>
<!-- BUGDESC Division by zero -->
<!-- BUGTYPE Division by zero -->
<!-- BUGFILE /w/my src/a.c -->
<!-- BUGLINE 9 -->
`,
	"msbuild": `  1>/w/my src/a.c(7): warning C6011: Dereferencing NULL pointer 'p'. : Lines: 3, 7 [C:\w\a.vcxproj]
  1>/w/my src/a.c(9,4): warning C4723: potential divide by 0 [C:\w\a.vcxproj]
`,
	"text": `/w/my src/a.c: In function ‘f’:
/w/my src/a.c:7:2: warning: dereference of NULL ‘p’ [CWE-476] [-Wanalyzer-null-dereference]
    7 | puts("b.c:1:1: warning: quoted");
    |    3 |   int *p = 0, a[] = {"x"};
    |      |   (1) ‘p’ is NULL
/w/m.h:2:1: error: Division by zero. [zerodiv]
/w/my src/a.c:9:4: note: in expansion of macro ‘M’
`,
}

func TestFormatsAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness, bom unicode.BOMPolicy) func(string) string {
		return func(s string) string {
			s, _ = unicode.UTF16(order, bom).NewEncoder().String(s)
			return s
		}
	}
	changes := map[string]func(string) string{
		"as is":           strings.Clone,
		"BOM":             func(s string) string { return "\ufeff" + s },
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"UTF-16":          utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16, big":     utf16(unicode.BigEndian, unicode.UseBOM),
		"joined":          func(s string) string { return "make\n\ufeff" + s },
		"colours":         strings.NewReplacer("warning:", "\x1b[01;35m\x1b[Kwarning:\x1b[m").Replace,
		"no-break spaces": strings.NewReplacer(": warning: dereference of", ":\u00a0warning:\u00a0dereference\u00a0of").Replace,
		"loose numbers":   strings.NewReplacer(`": 7`, `": 7.0`, `": 9`, `": "9"`).Replace,
		"noise": func(s string) string {
			return "make[1]: Entering caf\xe9\n[ 50%] cc -DA={\"x\" a.c\n{\"level\": \"info\"}\n" + s + "make: *** [all] Error 1\n"
		},
	}
	type brief struct {
		File       string
		Line, From int
		Kind       lutra.FaultKind
	}
	want := []brief{{"/w/my src/a.c", 7, 3, symbolic.NullDereference}, {"/w/my src/a.c", 9, 0, symbolic.Division}}
	for format, text := range samples {
		for name, change := range changes {
			report := read(t, change(text))
			var got []brief
			for _, w := range report.Warnings {
				b := brief{w.File, w.Line, 0, w.Kind}
				if len(w.Trace) > 0 && w.Trace[0].Line != w.Line {
					b.From = w.Trace[0].Line
				}
				got = append(got, b)
			}
			if diff := cmp.Diff(want, got); diff != "" || report.Problems != nil {
				t.Errorf("%s, %s: %q\n%s", format, name, report.Problems, diff)
			}
		}
	}
}

func TestBrokenReportKeepsItsWholeWarnings(t *testing.T) {
	for _, c := range []struct{ format, old, new, problem string }{
		{"sarif", `"startLine": 9`, `"startLine": 9.5`, "result 3: a SARIF result: 9.5 is not a whole number"},
		{"sarif", `9}}}]}]}]}`, ``, "the report was cut short"},
		{"gcc", `"line": 9`, `"line" 9`, "line 3: malformed JSON"},
		{"infer", `"line": 9`, `"line": []`, "an issue of Infer's"},
		{"scan-build", `<!-- BUGLINE 9 -->`, ``, "line 10: this page of scan-build's gives no line"},
		{"cppcheck", `line="9"`, `line=9`, "line 6: malformed XML"},
	} {
		report := read(t, strings.Replace(samples[c.format], c.old, c.new, 1))
		if len(report.Warnings) != 1 || report.Warnings[0].Line != 7 || len(report.Problems) != 1 || !strings.Contains(report.Problems[0], c.problem) {
			t.Errorf("%s with %s: %+v and %q", c.format, c.new, report.Warnings, report.Problems)
		}
	}
}

func TestNoReport(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff \r\n":                      "the report is empty",
		"a\x00.\x00c\x00:\x00":             "UTF-16 with no byte order mark",
		"int a[] = {1};\n":                 "this is no report",
		`{"name": "x"}`:                    "this is no report",
		`{"version": "1.0.0", "runs": []}`: "SARIF 1.0.0 cannot be read",
		`{"runs": 3}`:                      "unexpected number",
		`{"runs": [`:                       "cut short",
		"<results><errors>":                "cut short",
		strings.Repeat(`{"a":`, 100_000):   "malformed JSON",
	} {
		if _, err := triage.Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, err, want)
		}
	}
	for _, clean := range []string{"[]\n", `{"version": "2.1.0", "runs": [{"results": []}]}`, "<results><errors/></results>"} {
		if report := read(t, clean); len(report.Warnings) > 0 {
			t.Errorf("%q has warnings", clean)
		}
	}
}

func TestKinds(t *testing.T) {
	for message, want := range map[string]lutra.FaultKind{
		"Dereference of undefined pointer value [core.NullDereference]":                                   symbolic.Uninitialised,
		"dereference of NULL ‘leak’ [-Wanalyzer-null-dereference]":                                        symbolic.NullDereference,
		"Uninitialized variable: unused [uninitvar]":                                                      symbolic.Uninitialised,
		"double-‘free’ of ‘p’":                                                                            symbolic.InvalidFree,
		"use after ‘free’ of ‘p’":                                                                         symbolic.UseAfterFree,
		"use after 'free' of 'p'":                                                                         symbolic.UseAfterFree,
		"use of NULL 'p' where non-null expected":                                                         symbolic.NullDereference,
		"Array access (from variable 'p') results in a null pointer dereference":                          symbolic.NullDereference,
		"The left operand of '+' is a garbage value due to array index out of bounds":                     symbolic.OutOfBounds,
		"array subscript 4 is above array bounds of ‘int[4]’ [-Warray-bounds]":                            symbolic.OutOfBounds,
		"The result of the left shift is undefined because the right operand is negative":                 symbolic.Shift,
		"The result of the left shift is undefined because the left operand is negative":                  symbolic.SignedOverflow,
		"Pointer addition with NULL pointer. [nullPointerArithmetic]":                                     symbolic.PointerOverflow,
		"leak of FILE ‘f’ [CWE-775] [-Wanalyzer-file-leak]":                                               symbolic.DescriptorLeak,
		"Resource leak: f [resourceLeak]":                                                                 symbolic.DescriptorLeak,
		"Memory comparison function accesses out-of-bound array element":                                  symbolic.OutOfBounds,
		"Null pointer passed as 1st argument to string comparison function":                               symbolic.NullDereference,
		"The address of local variable 'x' is accessed at non-zero index. [objectIndex]":                  symbolic.OutOfBounds,
		"Width 8 given in format string (no. 1) is larger than destination buffer 'b[4]'":                 symbolic.OutOfBounds,
		"‘%s’ directive argument is null [-Wformat-overflow=]":                                            symbolic.NullDereference,
		"Memory allocated by alloca() should not be deallocated [unix.Malloc]":                            symbolic.InvalidFree,
		"Division by a tainted value, possibly zero":                                                      symbolic.Division,
		"Returned pointer value points outside the original object (potential buffer overflow)":           "",
		"unsigned integer overflow":                                                                       "",
		"variable 'x' is used uninitialized whenever 'if' condition is false":                             "",
		"Address of stack memory associated with local variable 'a' returned to caller":                   "",
		"‘nonnull’ argument ‘p’ compared to NULL [-Wnonnull-compare]":                                     "",
		"write to string literal [-Wanalyzer-write-to-string-literal]":                                    symbolic.ReadOnlyWrite,
		"Signed integer overflow for expression 'a+1'. [integerOverflow]":                                 symbolic.SignedOverflow,
		"p is given back two times. [doubleFree]":                                                         symbolic.InvalidFree,
		"a leak of something [nullPointer]":                                                               symbolic.NullDereference,
		"Use of memory after it is released [clang-analyzer-unix.Malloc]":                                 symbolic.UseAfterFree,
		"Argument to 'free()' is the address of the local variable 'a' [unix.Malloc]":                     symbolic.InvalidFree,
		"Use of zero-allocated memory [unix.Malloc]":                                                      "",
		"index 3 is too big [-Werror=array-bounds=]":                                                      symbolic.OutOfBounds,
		"the guard is missing [CWE-476]":                                                                  symbolic.NullDereference,
		"uninitialised memory leak [CWE-401]":                                                             symbolic.Leak,
		"double free [CWE-416] [CWE-415]":                                                                 symbolic.InvalidFree,
		"Opened stream never closed. Potential resource leak [unix.Stream]":                               symbolic.DescriptorLeak,
		"Stream pointer might be NULL [unix.Stream]":                                                      symbolic.NullDereference,
		"Use of a stream that might be already closed [unix.Stream]":                                      symbolic.UseAfterFree,
		"File position of the stream might be 'indeterminate' after a failed operation [unix.Stream]":     "",
		"Attempt to release already released memory [unix.Malloc]":                                        symbolic.InvalidFree,
		"Left shift by '32' overflows the capacity of 'int' [core.BitwiseShift]":                          symbolic.Shift,
		"Right operand is negative in left shift [core.BitwiseShift]":                                     symbolic.Shift,
		"Left operand is negative in left shift [core.BitwiseShift]":                                      symbolic.SignedOverflow,
		"Call to function 'strcpy' is insecure. CWE-119 [clang-analyzer-security.insecureAPI.strcpy]":     "",
		"Shifting a negative value is technically undefined behaviour [shiftNegativeLHS]":                 symbolic.SignedOverflow,
		"using dangling pointer 'p' to 'n' [-Wdangling-pointer=]":                                         symbolic.UseAfterFree,
		"Null Dereference\n  `s` could be null (null value originating from line 6) and is dereferenced.": symbolic.NullDereference,
		"Anything At All(MEMORY_LEAK_C)\n  Memory is not freed after the last access.":                    symbolic.Leak,
		"shift exponent is out of range":                                                                  symbolic.Shift,
		"signed integer overflow [CWE-190]":                                                               symbolic.SignedOverflow,
		"Either the condition 'n==0' is redundant or there is division by zero. [zerodivcond]":            symbolic.Division,
	} {
		if got := read(t, "a.c:1:1: warning: "+message).Warnings[0].Kind; got != want {
			t.Errorf("%s: got %q, want %q", message, got, want)
		}
	}
}

// Whatever is read can be judged, stored and written.
func FuzzRead(f *testing.F) {
	for _, text := range samples {
		f.Add([]byte(text))
	}
	f.Add([]byte(ofDividing))
	program := load(f, lutra.Source("a.c", dividing))
	f.Fuzz(func(t *testing.T, data []byte) {
		report, err := triage.Read(data)
		if err != nil {
			return
		}
		findings := judge(t, program, report.Warnings, triage.Options{})
		var log bytes.Buffer
		if err := findings.WriteSARIF(&log, report); err != nil {
			t.Fatal(err)
		}
		if again := read(t, log.String()); len(again.Warnings) != len(report.Warnings) {
			t.Errorf("%d warnings became %d", len(report.Warnings), len(again.Warnings))
		}
	})
}

func FuzzParseFindings(f *testing.F) {
	stored, err := json.Marshal(judge(f, load(f, lutra.Source("a.c", dividing)), read(f, ofDividing).Warnings, triage.Options{}))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(stored)
	report := read(f, samples["sarif"])
	f.Fuzz(func(t *testing.T, data []byte) {
		findings, err := triage.ParseFindings(data)
		if err != nil {
			return
		}
		if merged, err := triage.Merge(findings, findings); err == nil {
			if err := merged.WriteSARIF(&bytes.Buffer{}, report); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestReadKeepsADiagnosticWithNoMessage(t *testing.T) {
	report, err := triage.Read([]byte(`[{"kind":"warning","option":"-Wanalyzer-double-free","locations":[{"caret":{"file":"a.c","line":7}}]}]`))
	if err != nil || len(report.Warnings) != 1 || report.Warnings[0].Line != 7 || report.Warnings[0].Rule != "-Wanalyzer-double-free" {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestSARIFAsToolsWriteIt(t *testing.T) {
	at := func(line int) string {
		return fmt.Sprintf(`{"physicalLocation": {"artifactLocation": {"uri": "a.c"}, "region": {"startLine": %d, "startColumn": 4}}}`, line)
	}
	twoPlaces := `"ruleId": "zerodiv", "message": {"text": "x"}, "locations": [` + at(2) + "," + at(5) + "]"
	for name, c := range map[string]struct {
		tool, result string
		want         []triage.Warning
	}{
		"cppcheck puts the fault last": {`"driver": {"name": "Cppcheck"}`, twoPlaces, []triage.Warning{{
			Tool: "Cppcheck", Rule: "zerodiv", Message: "x", File: "a.c", Line: 5, Column: 4, Kind: symbolic.Division,
			Trace: []triage.Step{{File: "a.c", Line: 2}, {File: "a.c", Line: 5}},
		}}},
		"others mean each place": {`"driver": {}`, twoPlaces, []triage.Warning{{
			Rule: "zerodiv", Message: "x", File: "a.c", Line: 2, Column: 4, Kind: symbolic.Division, Others: []triage.Step{{File: "a.c", Line: 5}},
		}}},
		"a rule in an extension": {
			`"extensions": [{"rules": [{"id": "r", "properties": {"tags": ["external/cwe/cwe-476"]}}], "globalMessageStrings": {"m": {"text": "{{{0}}}"}}}]`,
			`"rule": {"index": 0, "toolComponent": {"index": 0}}, "message": {"id": "m", "arguments": ["p"]}`,
			[]triage.Warning{{Rule: "r", Message: "{p}", Kind: symbolic.NullDereference, Weaknesses: []int{476}}},
		},
		"a hierarchical ID, and a relationship": {
			`"driver": {"rules": [{"id": "r", "relationships": [{"target": {"id": "369", "toolComponent": {"name": "CWE"}}}]}]}`,
			`"ruleId": "r/2", "message": {"text": "x"}`,
			[]triage.Warning{{Rule: "r/2", Message: "x", Kind: symbolic.Division, Weaknesses: []int{369}}},
		},
		"taxa":  {``, `"taxa": [{"id": "CWE-401"}], "message": {"text": "x"}`, []triage.Warning{{Message: "x", Kind: symbolic.Leak, Weaknesses: []int{401}}}},
		"links": {``, `"ruleId": "cpp/use-after-free", "message": {"text": "Freed by [a\\[0\\]](1)."}`, []triage.Warning{{Rule: "cpp/use-after-free", Message: "Freed by a[0].", Kind: symbolic.UseAfterFree}}},
		"a rule about style": {
			`"driver": {"rules": [{"id": "r", "properties": {"tags": ["readability"]}}]}`, `"ruleId": "r", "message": {"text": "x"}`,
			[]triage.Warning{{Rule: "r", Message: "x", Severity: "style"}},
		},
		"a note of gcc's": {``, `"ruleId": "note", "level": "note", "message": {"text": "declared here"}`, nil},
		"gone":            {``, `"baselineState": "absent", "message": {"text": "x"}`, nil},
	} {
		report := read(t, `{"version": "2.1.0", "runs": [{"tool": {`+c.tool+`}, "results": [{`+c.result+`}]}]}`)
		if diff := cmp.Diff(c.want, report.Warnings); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
