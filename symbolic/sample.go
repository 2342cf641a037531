package symbolic

import (
	"bytes"
	"slices"

	"github.com/lutra/lutra/internal/samples"
)

// sampleOf returns the inputs of a witness, less the parts that in fixes.
func sampleOf(w *Witness, in *Inputs) *samples.Sample {
	s := &samples.Sample{Stdin: bytes.TrimPrefix(w.Stdin, in.Stdin)}
	args := w.Args
	if n := len(in.Args); len(args) >= n && slices.EqualFunc(args[:n], in.Args, func(a Bytes, b string) bool { return string(a) == b }) {
		args = args[n:]
	}
	for _, arg := range args {
		s.Args = append(s.Args, arg)
	}
	for _, declared := range in.Files {
		var data []byte
		if i := slices.IndexFunc(w.Files, func(f Input) bool { return f.Name == declared.Name }); i >= 0 {
			data = bytes.TrimPrefix(w.Files[i].Bytes, declared.Data)
		}
		s.Files = append(s.Files, data)
	}
	for _, input := range w.Inputs {
		s.Values = append(s.Values, input.Bytes...)
	}
	return s
}

func untilZero(b []byte) []byte {
	text, _, _ := bytes.Cut(b, []byte{0})
	return text
}
