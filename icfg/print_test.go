package icfg

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPrint(t *testing.T) {
	var b strings.Builder
	if err := Print(&b, sample().UserFunctions()); err != nil {
		t.Fatal(err)
	}
	want := `const @text.0 [4] = "a\"\n"

func count(s.0:64) ; a.c:1
    0  nop                                              ; a.c:2
    1  r1:8 = load [s.0+1]                              ; a.c:3
    2  switch r1 [0: 4, 2..9: 4] default 3              ; a.c:4
    3  s.0:64 = add s.0, 1, goto 1                      ; a.c:5
    4  return r1                                        ; a.c:6

func main() ; a.c:1
    0  call count(@text.0)                              ; a.c:2
    1  r0:8 = result                                    ; a.c:3
    2  if eq r0, -1 goto 3 else 4                       ; a.c:4
    3  fail()                                           ; a.c:5
    4  return                                           ; a.c:6
`
	if diff := cmp.Diff(want, b.String()); diff != "" {
		t.Errorf("listing (-want +got):\n%s", diff)
	}
}

func TestWriteDOT(t *testing.T) {
	p := sample()
	p.Nodes[5].Pos.File = "x\\\"]; evil [a=\"&lt;\xff\x00.c"
	for _, test := range []struct {
		functions []*Function
		want      []string
	}{
		{p.Functions, []string{
			`n2 -> n4 [label="0, 2..9"];`, `n7 -> n9 [label="false"];`, "n5 -> n0 [style=dashed];", "n4 -> n6 [style=dotted];",
			`\nx\\\"]; evil [a=\"&amp;lt;` + "\ufffd\ufffd" + `.c:2"];`,
		}},
		{p.Functions[1:], []string{`n0 [label="count", shape=oval];`}},
	} {
		var b strings.Builder
		if err := NewGraph(p, nil).WriteDOT(&b, test.functions); err != nil {
			t.Fatal(err)
		}
		for _, want := range test.want {
			if !strings.Contains(b.String(), want) {
				t.Errorf("no %s in\n%s", want, &b)
			}
		}
	}
}
