package ccflags

import (
	"strings"

	"github.com/lutra/lutra/internal/machine"
)

// Standard is a dialect of C.
type Standard struct {
	Year    int  // 1989, 1999, 2011, 2017 or 2023
	Strict  bool // it is ISO's, and not GNU's
	version string
}

// standardNamed returns the dialect for a value of -std, and whether there is one.
func standardNamed(name string) (Standard, bool) {
	edition, isGNU := strings.CutPrefix(name, "gnu")
	if !isGNU {
		edition = strings.TrimPrefix(strings.TrimPrefix(name, "c"), "iso9899:")
	}
	s := Standard{Strict: !isGNU}
	switch edition {
	case "89", "90", "1990":
		s.Year = 1989
	case "199409":
		s.Year, s.version = 1989, "199409L"
	case "99", "9x", "1999", "199x":
		s.Year, s.version = 1999, "199901L"
	case "11", "1x", "2011":
		s.Year, s.version = 2011, "201112L"
	case "17", "18", "2017", "2018":
		s.Year, s.version = 2017, "201710L"
	case "2x":
		s.Year, s.version = 2023, "202000L"
	case "23", "2024":
		s.Year, s.version = 2023, "202311L"
	}
	return s, s.Year != 0 && edition != name
}

func (s Standard) define(d machine.Macros) {
	d.DefineIf(s.version != "", "__STDC_VERSION__="+s.version)
	d.DefineIf(s.Year >= 2011 || s.Year == 1999 && !s.Strict, "__STDC_UTF_16__ __STDC_UTF_32__")
	if s.Strict {
		d.Define("__STRICT_ANSI__")
		d.Undefine("linux unix i386")
	}
}
