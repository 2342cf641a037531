package libc

import (
	"io/fs"
	"regexp"
	"strings"
)

const systemPrefix = "system_"

// IsOfSystem reports whether the model of a function stands for terminals, the network or other
// processes. A native run must use that model too; see include/lutra/system.h.
func IsOfSystem(function string) bool { return strings.HasPrefix(fileDefining(function), systemPrefix) }

// SystemSource returns those models as one text that includes nothing, and apart from it what
// they declare.
func SystemSource() (declarations, models string) {
	includes := regexp.MustCompile(`(?m)^#include <lutra/.*$`)
	join := func(names ...string) string {
		var text strings.Builder
		for _, name := range names {
			data, _ := files.ReadFile(name) // it is embedded
			text.Write(includes.ReplaceAll(data, nil))
		}
		return text.String()
	}
	names, _ := fs.Glob(files, "models/"+systemPrefix+"*.c") // the pattern is valid
	return join("include/lutra/errors.h", "include/lutra/model.h", "include/lutra/system.h"), join(names...)
}
