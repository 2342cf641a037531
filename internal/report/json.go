package report

import (
	"encoding/json"
	"io"
)

// Version is the "version" of what --json prints.
const Version = 1

// WriteJSON writes a value with indentation.
func WriteJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
