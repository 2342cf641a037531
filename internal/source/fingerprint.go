package source

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// Fingerprint identifies a line wherever it moves: by its function, a colon and a hash of its text
// without the blanks. It is empty if the text is not known.
func (t *Texts) Fingerprint(file string, line int, function string) string {
	text, ok := t.Line(file, line)
	if !ok {
		return ""
	}
	return fmt.Sprintf("%s:%.6x", function, sha256.Sum256([]byte(strings.Join(strings.Fields(text), ""))))
}
