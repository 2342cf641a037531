package main

import (
	"strings"
	"testing"

	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symtest"
)

func TestDriver(t *testing.T) {
	symtest.Options{Functions: map[string]symbolic.Func{"uart_poll": poll, "uart_read": read}}.Run(t, "testdata")
}

func TestOutput(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), []string{"testdata/driver.c"}, &out); err != nil {
		t.Fatal(err)
	}
	const want = `assertion at testdata/driver.c:13: the queue is empty
  arrived = 1
  byte = 1
there are no other faults
`
	if out.String() != want {
		t.Errorf("got %s", &out)
	}
}
