package testfile

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/symbolic"
)

type testCase struct {
	XMLName     xml.Name    `xml:"testcase"`
	CoversError bool        `xml:"coversError,attr,omitempty"`
	Inputs      []testInput `xml:"input"`
}

type testInput struct {
	Variable string `xml:"variable,attr,omitempty"`
	Value    string `xml:",chardata"`
}

// Metadata describes a Test-Comp suite.
type Metadata struct {
	XMLName       xml.Name `xml:"test-metadata"`
	Language      string   `xml:"sourcecodelang"`
	Producer      string   `xml:"producer"`
	Specification string   `xml:"specification"`
	ProgramFile   string   `xml:"programfile"`
	ProgramHash   string   `xml:"programhash"`
	EntryFunction string   `xml:"entryfunction"`
	Architecture  string   `xml:"architecture"`
	CreationTime  string   `xml:"creationtime"`
}

// XML returns the text of metadata.xml.
func (m Metadata) XML() ([]byte, error) { return document("test-metadata", m) }

// TestCase encodes the inputs of w, which is all that the format holds. An input that
// is no scalar becomes a value for each byte.
func TestCase(w *symbolic.Witness, coversError bool) ([]byte, error) {
	c := testCase{CoversError: coversError}
	for _, in := range w.Inputs {
		if isScalar(in) {
			c.Inputs = append(c.Inputs, testInput{in.Name, in.Value()})
			continue
		}
		for i, b := range in.Bytes {
			c.Inputs = append(c.Inputs, testInput{fmt.Sprintf("%s[%d]", in.Name, i), strconv.Itoa(int(b))})
		}
	}
	return document("testcase", c)
}

func isScalar(in symbolic.Input) bool {
	return in.Type != "" && len(in.Bytes) > 0 && len(in.Bytes) <= 8
}

// document adds the type by which the competition's tools recognise a file.
func document[T testCase | Metadata](root string, value T) ([]byte, error) {
	body, err := xml.MarshalIndent(value, "", "  ")
	return fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!DOCTYPE %[1]s PUBLIC "+//IDN sosy-lab.org//DTD test-format %[1]s 1.1//EN" "https://sosy-lab.org/test-format/%[1]s-1.1.dtd">
%[2]s
`, root, body), err
}

// Values are the inputs of a Test-Comp test. They are C constants, and only a run of
// the program tells their types.
type Values []string

// ErrMetadata is what ParseTestCase returns for a suite's metadata.xml.
var ErrMetadata = errors.New("this is the metadata of a test suite, and no test")

// ParseTestCase reads a Test-Comp test, whose text is UTF-8 whatever it declares.
func ParseTestCase(data []byte) (Values, error) {
	var c struct {
		XMLName xml.Name
		Inputs  []string `xml:"input"`
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	switch err := decoder.Decode(&c); {
	case errors.Is(err, io.EOF):
		return nil, errors.New("not a Test-Comp test: it has no <testcase>")
	case err != nil:
		return nil, err
	case c.XMLName.Local == "test-metadata":
		return nil, ErrMetadata
	case c.XMLName.Local != "testcase":
		return nil, fmt.Errorf("not a Test-Comp test: it has <%s> for <testcase>", c.XMLName.Local)
	}
	values := Values{}
	for i, text := range c.Inputs {
		text = strings.TrimSpace(text)
		if _, isFloat := parseFloat(text, 64); !isFloat && parseInteger(text) == nil {
			return nil, fmt.Errorf("input %d: %.40q is not a C constant", i+1, text)
		}
		values = append(values, text)
	}
	return values, nil
}

// Fill sets the bytes of in from the first of v, and returns the rest. It reports
// false if there are none.
func (v Values) Fill(in symbolic.Input) (Values, bool) {
	if len(v) == 0 {
		return nil, len(in.Bytes) == 0
	}
	if isScalar(in) {
		copy(in.Bytes, binary.LittleEndian.AppendUint64(nil, bitsOf(v[0], in)))
		return v[1:], true
	}
	count := min(len(v), len(in.Bytes))
	for i, text := range v[:count] {
		in.Bytes[i] = byte(bitsOf(text, symbolic.Input{}))
	}
	return slices.Clip(v[count:]), true
}

// bitsOf converts a constant to the type of in, as C would.
func bitsOf(text string, in symbolic.Input) uint64 {
	n := parseInteger(text)
	size := 64
	if len(in.Bytes) == 4 {
		size = 32
	}
	f, isFloat := parseFloat(text, size)
	// The sign of a zero is lost in an integer.
	if n != nil && (n.Sign() != 0 || !isFloat) {
		f, _ = new(big.Float).SetInt(n).Float64()
	}
	switch {
	case in.Type == "float" && size == 32:
		return uint64(math.Float32bits(float32(f)))
	case in.Type == "float":
		return math.Float64bits(f)
	case in.Type == "bool" && f != 0:
		return 1
	case n == nil:
		return uint64(int64(f))
	}
	return n.And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
}

// parseInteger returns nil for what is no integer or character constant.
func parseInteger(text string) *big.Int {
	if inner, ok := strings.CutPrefix(text, "'"); ok && len(inner) > 1 && strings.HasSuffix(inner, "'") {
		inner = inner[:len(inner)-1]
		if n, err := strconv.ParseUint(inner[1:], 8, 8); err == nil && inner[0] == '\\' {
			return big.NewInt(int64(int8(n)))
		}
		if r, _, rest, err := strconv.UnquoteChar(inner, '\''); err == nil && rest == "" {
			return big.NewInt(int64(int8(r)))
		}
		return nil
	}
	n, _ := new(big.Int).SetString(strings.TrimRight(text, "uUlL"), 0)
	return n
}

func parseFloat(text string, size int) (float64, bool) {
	for _, form := range []string{text, strings.TrimRight(text, "fFlL"), strings.TrimPrefix(text, "-")} {
		if f, err := strconv.ParseFloat(form, size); err == nil || errors.Is(err, strconv.ErrRange) {
			return f, true
		}
	}
	return 0, false
}
