package page

import (
	"fmt"
	"testing"
	"time"
)

func TestSourceIsPlainAfterTheDeadline(t *testing.T) {
	lexer, err := newLexer()
	if err != nil {
		t.Fatal(err)
	}
	for deadline, want := range map[time.Time]string{{}: "[[[kt int] [  a;]] [] [[c // b]]]", time.Unix(1, 0): "[[[ int a;]] [] [[ // b]]]"} {
		if lines, err := highlight(lexer, "int a;\n\n// b", deadline); fmt.Sprint(lines) != want || err != nil {
			t.Errorf("got %v and %v, want %s", lines, err, want)
		}
	}
}
