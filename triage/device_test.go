package triage_test

import (
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

// What was written through a pointer is not read back if the pointer may lead to a device.
func TestLocalProofKnowsOfDevices(t *testing.T) {
	source := lutra.Source("port.c", `int through(int *p) { *p = 3;
		return 10 / *p; }
		int local(void) { int x, *p = &x; *p = 3;
		return 10 / *p; }`)
	report, err := triage.Read([]byte("port.c:2: warning: Division by zero\nport.c:4: warning: Division by zero\n"))
	if err != nil {
		t.Fatal(err)
	}
	for hasDevice, options := range map[bool][]lutra.LoadOption{false: {source}, true: {source, lutra.Device(0x1000, 4)}} {
		program, err := lutra.Load(t.Context(), options...)
		if err != nil {
			t.Fatal(err)
		}
		findings, err := triage.Judge(t.Context(), program, report.Warnings, triage.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if through, local := findings.Results[0].Word(), findings.Results[1].Word(); (through == "refuted") == hasDevice || local != "refuted" {
			t.Errorf("with a device: %v; got %s and %s", hasDevice, through, local)
		}
	}
}
