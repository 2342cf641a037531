package describe

import (
	"testing"

	"github.com/lutra/lutra/symbolic"
)

func TestPartsThatDoNotFitAreNotUsed(t *testing.T) {
	a := symbolic.Assumption{Kind: symbolic.AssumesEntryValue, Site: "n", Bytes: symbolic.Bytes{1}, Parts: []symbolic.Part{{Name: "n", Size: 4}}}
	values, _ := Values(&symbolic.Witness{Assumes: []symbolic.Assumption{a}}, 1)
	if len(values) != 1 || values[0].Name != "assumes n" || values[0].Text != "bytes 01" {
		t.Errorf("got %v", values)
	}
}
