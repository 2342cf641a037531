// Package stock has ordinary inputs in common formats. Mutation seldom builds a well-formed
// document from nothing, so a search that has no seeds tries these.
package stock

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"embed"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"math/rand/v2"
	"sync"
)

//go:embed texts
var texts embed.FS

// The sizes of a short text, and of one that fills any usual buffer, even when compressed.
const shortText, longText = 200, 72 << 10

// Inputs returns them, the short ones first. The caller must not change them.
var Inputs = sync.OnceValue(func() (all [][]byte) {
	names, err := fs.Glob(texts, "texts/*")
	for _, name := range names {
		text, readErr := texts.ReadFile(name)
		all, err = append(all, text), errors.Join(err, readErr)
	}
	short, long, picture := words(shortText), words(longText), image.NewNRGBA(image.Rect(0, 0, 3, 2))
	for _, write := range []func(io.Writer) error{
		func(w io.Writer) error { return fill(gzip.NewWriter(w), short) },
		func(w io.Writer) error { return fill(zlib.NewWriter(w), short) },
		func(w io.Writer) error { return png.Encode(w, picture) },
		func(w io.Writer) error { return gif.Encode(w, picture, &gif.Options{NumColors: 4}) },
		func(w io.Writer) error { return jpeg.Encode(w, picture, nil) },
		func(w io.Writer) error { return writeZip(w, short) },
		func(w io.Writer) error { return writeTar(w, short) },
		func(w io.Writer) error { return fill(gzip.NewWriter(w), long) },
	} {
		var b bytes.Buffer
		err = errors.Join(err, write(&b))
		all = append(all, b.Bytes())
	}
	if err != nil {
		panic(err) // all of it is in memory
	}
	return append(all, long[:longText/4])
})

// words returns lines of random words, the same each time.
func words(size int) []byte {
	const alphabet = "abcdefghijklmnopqrstuvwxyzaeiou0123456789         \n"
	random, text := rand.New(rand.NewPCG(1, 1)), make([]byte, size)
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return text
}

func fill(w io.WriteCloser, data []byte) error {
	_, err := w.Write(data)
	return errors.Join(err, w.Close())
}

func writeTar(to io.Writer, data []byte) error {
	w := tar.NewWriter(to)
	return errors.Join(w.WriteHeader(&tar.Header{Name: "a.txt", Mode: 0o644, Size: int64(len(data))}), fill(w, data))
}

func writeZip(to io.Writer, data []byte) error {
	w := zip.NewWriter(to)
	member, err := w.Create("a.txt")
	if err == nil {
		_, err = member.Write(data)
	}
	return errors.Join(err, w.Close())
}
