package replay

import (
	"fmt"
	"os"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// writeWeakening writes a header that makes the replaced definitions of a unit weak, so that
// the linker prefers the stubs. C cannot say that of a static function, but the assembler can.
func writeWeakening(path string, replaced []icfg.Replacement) error {
	var b strings.Builder
	for _, r := range replaced {
		switch {
		case r.Internal && r.Variable:
			return fmt.Errorf("%s: a native build cannot replace the static variable %s; use run", r.Pos, r.Name)
		case r.Internal:
			// A call of a function that must be inlined would not reach the linker.
			fmt.Fprintf(&b, "__asm__(\".weak %s\");\n#define always_inline unused\n", r.Name)
		default:
			fmt.Fprintf(&b, "#pragma weak %s\n", r.Name)
		}
	}
	return os.WriteFile(path, []byte(b.String()), 0o644)
}
