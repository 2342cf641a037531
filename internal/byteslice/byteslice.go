// Package byteslice holds what the engine and the fuzzer both do to the bytes of an input.
package byteslice

// Resized returns b at a length, with zeros where it is too short.
func Resized(b []byte, length int) []byte {
	if len(b) >= length {
		return b[:length]
	}
	return append(b, make([]byte, length-len(b))...)
}
