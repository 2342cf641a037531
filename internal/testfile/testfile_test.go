package testfile

import (
	"encoding/binary"
	"encoding/hex"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lutra/lutra/symbolic"
)

// ktest builds a file from a command line, and names and contents in turn.
func ktest(commandLine string, objects ...string) []byte {
	data := []byte("KTEST\x00\x00\x00\x03")
	list := func(count int, texts []string) {
		data = binary.BigEndian.AppendUint32(data, uint32(count))
		for _, text := range texts {
			data = append(binary.BigEndian.AppendUint32(data, uint32(len(text))), text...)
		}
	}
	args := strings.Fields(commandLine)
	list(len(args), args)
	data = append(data, make([]byte, 8)...)
	list(len(objects)/2, objects)
	return data
}

func sample() *symbolic.Witness {
	return &symbolic.Witness{
		Args:   []symbolic.Bytes{[]byte("-sym-arg"), {}},
		Stdin:  []byte("in\x00"),
		Files:  []symbolic.Input{{Name: "A", Bytes: []byte("ab")}},
		Inputs: []symbolic.Input{{Name: "stdin", Bytes: []byte{1, 2}}},
	}
}

func TestKTestRoundTrip(t *testing.T) {
	data, whole := KTest(sample())
	got, err := ParseKTest(data)
	if diff := cmp.Diff(sample(), got, cmpopts.EquateEmpty()); diff != "" || err != nil || !whole {
		t.Error(whole, err, diff)
	}
	for size := range len(data) {
		if _, err := ParseKTest(data[:size]); err == nil {
			t.Fatalf("the first %d of %d bytes passed for a file", size, len(data))
		}
	}
	if _, whole := KTest(&symbolic.Witness{Files: []symbolic.Input{{Name: "in.txt", Bytes: []byte("x")}}}); whole {
		t.Error("a file that KLEE cannot name was not reported")
	}
}

func TestKTestOfKLEEsPOSIXRunTime(t *testing.T) {
	got, err := ParseKTest(ktest("a.bc x --sym-args 0 2 2 --sym-stdin 1 --sym-stdout last",
		"n_args", "\x01\x00\x00\x00", "arg00", "a\x00c", "stdin", "s", "stdin-stat", "", "stdout", "", "stdout-stat", "", "model_version", "", "n", "7"))
	want := &symbolic.Witness{
		Args: []symbolic.Bytes{[]byte("x"), []byte("a"), []byte("last")}, Stdin: []byte("s"),
		Inputs: []symbolic.Input{{Name: "n", Bytes: []byte("7")}},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
	for _, commandLine := range []string{"a.bc -sym-arg 1", "a.bc -sym-args 0", "a.bc -sym-files 2000000000 1"} {
		if _, err := ParseKTest(ktest(commandLine)); err == nil {
			t.Errorf("%q was accepted with no objects", commandLine)
		}
	}
}

func TestValuesConvertAsInC(t *testing.T) {
	for _, c := range []struct{ text, kind, want string }{
		{"-2", "signed", "feff"}, {"0x1F", "unsigned", "1f"}, {"010", "signed", "08"}, {"257UL", "unsigned", "01"},
		{"18446744073709551615", "unsigned", "ffffffffffffffff"}, {"'a'", "signed", "61"}, {`'\0'`, "signed", "00"},
		{`'\xff'`, "signed", "ffff"}, {`'\n'`, "signed", "0a"}, {"256", "bool", "01"}, {"2.9", "signed", "02"},
		{"1.5f", "float", "0000c03f"}, {"-0", "float", "00000080"}, {"-inf", "float", "000080ff"}, {"2", "float", "0000000000000040"},
	} {
		values, err := ParseTestCase([]byte("<testcase><input type='x'> " + c.text + "\n</input></testcase>"))
		in := symbolic.Input{Type: c.kind, Bytes: make([]byte, len(c.want)/2)}
		rest, ok := values.Fill(in)
		if got := hex.EncodeToString(in.Bytes); got != c.want || !ok || len(rest) > 0 || err != nil {
			t.Errorf("%s as %s: got %s and %v, want %s", c.text, c.kind, got, err, c.want)
		}
	}
}

func TestBadTestCases(t *testing.T) {
	for _, text := range []string{"", "<testcase>", "<other/>", "<testcase><input/></testcase>", "<testcase><input>''</input></testcase>"} {
		if values, err := ParseTestCase([]byte(text)); err == nil {
			t.Errorf("%q was read as %q", text, values)
		}
	}
}

func FuzzParse(f *testing.F) {
	data, _ := KTest(sample())
	f.Add(data)
	f.Add([]byte(`<testcase><input>'\1'</input><input>1e9L</input></testcase>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		values, _ := ParseTestCase(data)
		if _, ok := values.Fill(symbolic.Input{Type: "float", Bytes: make([]byte, 4)}); ok != (len(values) > 0) {
			t.Errorf("%q filled an input: %t", values, ok)
		}
		w, err := ParseKTest(data)
		if err != nil {
			return
		}
		if encoded, whole := KTest(w); whole {
			again, err := ParseKTest(encoded)
			if err != nil || !cmp.Equal(w.Args, again.Args, cmpopts.EquateEmpty()) || string(w.Stdin) != string(again.Stdin) {
				t.Errorf("%+v came back as %+v, %v", w, again, err)
			}
		}
	})
}
