package cmdline

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/lutra/lutra/internal/source"
)

// Value is a flag that hands its text to a function, each time that it is given.
type Value struct {
	Default string // as the help shows it
	Parse   func(string) error
}

func (f Value) String() string        { return f.Default }
func (f Value) Set(text string) error { return f.Parse(text) }
func (f Value) Type() string          { return "value" }

// Into returns a flag that keeps the last value given.
func Into[T any](to *T, shown string, parse func(string) (T, error)) Value {
	return Value{shown, func(text string) (err error) {
		*to, err = parse(text)
		return err
	}}
}

// parsePlace reads "file:line". The file's name may hold colons.
func parsePlace(text string) (file string, line int, err error) {
	colon := strings.LastIndexByte(text, ':')
	line, err = strconv.Atoi(text[colon+1:])
	if colon < 1 || err != nil || line < 1 || line > math.MaxInt32 {
		return "", 0, errors.New("want a file and a line, as in main.c:12")
	}
	return text[:colon], line, nil
}

// ParseCount reads a whole number.
func ParseCount(text string) (int, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number from 0 to %d", text, math.MaxInt32)
	}
	return int(n), nil
}

// ParseDuration reads a time such as "90s" or "2m". A plain number is seconds.
func ParseDuration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil {
		d, err = time.ParseDuration(text + "s")
	}
	if err != nil || d < 0 || text == "" || strings.ContainsAny(text[len(text)-1:], "nuµ") {
		return 0, errors.New("want a time such as 90s, 5m or 1h, or 0 for no limit")
	}
	return d, nil
}

// parseSize reads an amount of memory such as "512MiB" or "2G".
func parseSize(text string) (int64, error) {
	number := strings.TrimRight(text, "KMGTkmgtiIBb")
	unit := map[string]float64{
		"k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40,
		"kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30, "tib": 1 << 40,
		"kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12, "b": 1, "": 1,
	}[strings.ToLower(text[len(number):])]
	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	bytes := n * unit
	if inRange := n == 0 || 1<<20 <= bytes && bytes <= 1<<60; err != nil || unit == 0 || !inRange {
		return 0, errors.New("want a size of at least 1MiB, such as 512MiB or 4GiB, or 0 for no limit")
	}
	return int64(bytes), nil
}

// Dir is the folder from which relative paths start. The empty one leaves them as they are.
type Dir string

// Path returns the path that a flag means by name.
func (d Dir) Path(name string) string {
	if d == "" || d == "." || filepath.IsAbs(name) {
		return name
	}
	return source.Join(string(d), name)
}

// Paths applies Path to each name.
func (d Dir) Paths(names []string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = d.Path(name)
	}
	return paths
}
