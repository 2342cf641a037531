package semantics

import (
	"testing"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

func TestPromise(t *testing.T) {
	const failed = 1<<64 - 1
	for _, c := range []struct {
		name      string
		arguments []uint64
		result    uint64
		holds     bool
	}{
		{"read", []uint64{0, 64, 8}, 8, true},
		{"read", []uint64{0, 64, 8}, 9, false},
		{"read", []uint64{0, 64, 8}, failed, true},
		{"read", []uint64{0, 64, 8}, failed - 1, false},
		{"fread", []uint64{64, 100, 2, 128}, 3, false},
		{"fread", []uint64{64, 100, 2, 128}, failed, false},
		{"strlen", []uint64{64}, 1 << 63, false},
		{"getchar", nil, 255, true},
		{"getchar", nil, 256, false},
		{"fgets", []uint64{64, 8, 128}, 0, true},
		{"fgets", []uint64{64, 8, 128}, 65, false},
		{"memcpy", []uint64{64, 128, 1}, 0, false},
		{"memcpy", []uint64{0, 0, 0}, 0, true},
		{"strerror", []uint64{1}, 0, false},
		{"malloc", []uint64{1}, 0, true},
	} {
		args := []*term.Term{term.Const(64, 0)}
		for _, a := range c.arguments {
			args = append(args, term.Const(64, a))
		}
		if got := contracts()[c.name].Promise(args, term.Const(64, c.result)); !got.IsConst() || (got.Value() != 0) != c.holds {
			t.Errorf("%s%v giving %d: the promise is %v", c.name, c.arguments, c.result, got)
		}
	}
}

func TestALiteralFormatNarrowsAContract(t *testing.T) {
	at := func(name, format string, readOnly bool) *Contract {
		site := &icfg.Site{ReadOnly: readOnly, Init: []byte(format)}
		return contracts()[name].At(&icfg.Node{Kind: icfg.Call, Args: []icfg.Operand{{}, {Kind: icfg.SiteAddress, Site: site}}})
	}
	for format, writes := range map[string]bool{"%d and %s\n": false, "%n": true, "a%2$hhn": true, "%-I*.*lln": true, "%dn": false} {
		if at("printf", format, true).Does(Write) != writes {
			t.Errorf("printf(%q) is wrong about writing", format)
		}
	}
	for format, allocates := range map[string]bool{"%d %5s": false, "%ms": true, "%10m[a-z]": true, "%dms": false} {
		if (at("scanf", format, true).Acquires == Memory) != allocates {
			t.Errorf("scanf(%q) is wrong about allocating", format)
		}
	}
	if !at("printf", "%d", false).Does(Write) {
		t.Error("a format that the program may change narrows the contract")
	}
}
