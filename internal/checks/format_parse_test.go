package checks

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseFormat(t *testing.T) {
	for _, c := range []struct {
		format string
		scans  bool
		want   string
	}{
		{"a %% %m %-08.3lf%s", false, "1:lf 2:s"},
		{"%*.*hhd", false, "1:* 2:* 3:hhd"},
		{"%2$*1$d %3$.*4$s", false, "1:* 2:d 4:* 3:s"},
		{"%d %y %d", false, "1:d"},
		{"%*d %5[^]%s] %ms %", true, "1:[ 2:s"},
	} {
		var got []string
		for _, use := range parseFormat(c.format, c.scans, 1) {
			got = append(got, fmt.Sprintf("%d:%s%c", use.index, use.length, use.letter))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q: got %v, want %s", c.format, got, c.want)
		}
	}
}

func FuzzParseFormat(f *testing.F) {
	f.Add("%2$*1$.*99999999999$lld %0$s", false)
	f.Add("%*[^]] %m[a-z]%", true)
	f.Fuzz(func(t *testing.T, format string, scans bool) {
		for _, c := range parseFormat(format, scans, 1) {
			if c.index < 1 || !strings.Contains(format, c.text) {
				t.Errorf("%q has the conversion %+v", format, c)
			}
		}
	})
}
