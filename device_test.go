package lutra_test

import (
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic/symtest"
)

func TestFirmware(t *testing.T) {
	for _, strategy := range [][]string{nil, {"--strategy", "dfs", "--prune"}, {"--strategy", "auto"}} {
		t.Run(strings.Join(strategy, " "), func(t *testing.T) { symtest.Options{Args: strategy}.Run(t, "testdata/firmware") })
	}
}

func TestWitnessRecordsReadsOfDevices(t *testing.T) {
	p := loadWith(t, lutra.Triple("arm-none-eabi"), lutra.Device(0x4000_0000, 8), lutra.Source("uart.c", `
		struct uart { volatile unsigned status; volatile unsigned char data; };
		static int receive(struct uart *uart) { return uart->data; }
		int main(void) {
			if (*(volatile unsigned *)0x40000000 == 7)
				return 100 / (receive((struct uart *)0x40000000) - 200);
		}`))
	if err := icfg.Verify(p.IR()); err != nil {
		t.Fatal(err)
	}
	report, err := lutra.Check(t.Context(), p, lutra.Options{})
	if err != nil || len(report.Results) != 1 {
		t.Fatal(report, err)
	}
	w := report.Results[0].Witness
	if len(w.Inputs) != 2 || w.Inputs[0].Name != "device 0x40000000" || w.Inputs[0].Value() != "7" || w.Inputs[1].Value() != "200" {
		t.Errorf("got the inputs %+v", w.Inputs)
	}
	if outcome, err := lutra.Run(t.Context(), p, lutra.RunOptions{Witness: w}); err != nil || len(outcome.Faults) != 1 {
		t.Errorf("the run gives %+v and %v", outcome, err)
	}
	p = loadWith(t, lutra.Device(16, 8), lutra.Source("a.c", "int main(void) {}"))
	if _, err := lutra.Replay(t.Context(), p, lutra.ReplayOptions{}); err == nil || !strings.Contains(err.Error(), "no device at 0x10:0x8") {
		t.Errorf("a replay gives %v", err)
	}
	if _, err := lutra.Load(t.Context(), lutra.Source("a.c", ""), lutra.ILP32(), lutra.Device(0xffff_fff0, 17)); err == nil {
		t.Error("a device beyond the address space is accepted")
	}
}
