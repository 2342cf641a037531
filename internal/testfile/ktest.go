package testfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/symbolic"
)

// A .ktest file is a magic string, a version, the command line of the search, two
// counts that are no longer used, and named objects. Numbers are 32 bits, big-endian.
// Options on the command line say which objects are arguments, files and stdin.
const (
	ktestMagic, oldKTestMagic = "KTEST", "BOUT\n"
	ktestVersion              = 3
)

// IsKTest reports whether data starts as a .ktest file does.
func IsKTest(data []byte) bool {
	return bytes.HasPrefix(data, []byte(ktestMagic)) || bytes.HasPrefix(data, []byte(oldKTestMagic))
}

// KTest encodes w. KLEE knows files only as A, B and so on, all of one size. If those
// of w are not so they are left out, and whole is false.
func KTest(w *symbolic.Witness) (data []byte, whole bool) {
	args := []string{"program"}
	var objects []symbolic.Input
	for i, arg := range w.Args {
		args = append(args, "-sym-arg", strconv.Itoa(len(arg)))
		objects = append(objects, symbolic.Input{Name: fmt.Sprintf("arg%02d", i), Bytes: append(slices.Clip(arg), 0)})
	}
	addFile := func(name string, content []byte) {
		objects = append(objects, symbolic.Input{Name: name, Bytes: content}, symbolic.Input{Name: name + "_stat", Bytes: status(len(content))})
	}
	whole = true
	for i, f := range w.Files {
		whole = whole && f.Name == string(rune('A'+i)) && len(f.Bytes) == len(w.Files[0].Bytes) && len(f.Bytes) > 0
	}
	if len(w.Files) > 0 && whole {
		args = append(args, "-sym-files", strconv.Itoa(len(w.Files)), strconv.Itoa(len(w.Files[0].Bytes)))
		for _, f := range w.Files {
			addFile(f.Name+"_data", f.Bytes)
		}
	}
	if len(w.Stdin) > 0 {
		args = append(args, "-sym-stdin", strconv.Itoa(len(w.Stdin)))
		addFile("stdin", w.Stdin)
	}
	objects = append(objects, w.Inputs...)

	data = []byte(ktestMagic)
	number := func(n int) { data = binary.BigEndian.AppendUint32(data, uint32(n)) }
	text := func(b []byte) {
		number(len(b))
		data = append(data, b...)
	}
	number(ktestVersion)
	number(len(args))
	for _, arg := range args {
		text([]byte(arg))
	}
	number(0)
	number(0)
	number(len(objects))
	for _, o := range objects {
		text([]byte(o.Name))
		text(o.Bytes)
	}
	return data, whole
}

// status returns the x86-64 struct stat of a regular file.
func status(size int) []byte {
	const inode, links, mode, length, blockSize, blocks, total = 8, 16, 24, 48, 56, 64, 144
	stat := make([]byte, total)
	for at, value := range map[int]int{inode: 1, links: 1, mode: 0o100644, length: size, blockSize: 4096, blocks: (size + 511) / 512} {
		binary.LittleEndian.PutUint64(stat[at:], uint64(value))
	}
	return stat
}

type ktestReader struct {
	rest  []byte
	short bool
}

func (r *ktestReader) take(n uint32) (taken []byte) {
	if uint64(n) > uint64(len(r.rest)) {
		r.short = true
		return make([]byte, 4)
	}
	taken, r.rest = r.rest[:n:n], r.rest[n:]
	return taken
}

func (r *ktestReader) number() uint32 { return binary.BigEndian.Uint32(r.take(4)) }
func (r *ktestReader) text() []byte   { return r.take(r.number()) }

// ParseKTest decodes a .ktest file.
func ParseKTest(data []byte) (*symbolic.Witness, error) {
	if !IsKTest(data) {
		return nil, errors.New("not a .ktest file: it does not start with KTEST")
	}
	r := &ktestReader{rest: data[len(ktestMagic):]}
	version := r.number()
	if version > ktestVersion {
		return nil, fmt.Errorf("the .ktest file has version %d, and this release reads up to %d", version, ktestVersion)
	}
	var args []string
	for n := r.number(); n > 0 && !r.short; n-- {
		args = append(args, string(r.text()))
	}
	if version >= 2 {
		r.take(8)
	}
	w := &symbolic.Witness{}
	for n := r.number(); n > 0 && !r.short; n-- {
		w.Inputs = append(w.Inputs, symbolic.Input{Name: string(r.text()), Bytes: r.text()})
	}
	if r.short {
		return nil, errors.New("the .ktest file is cut short")
	}
	return w, takeWorld(w, args[min(1, len(args)):])
}

// takeWorld moves the inputs that KLEE's POSIX run time made to where they belong.
func takeWorld(w *symbolic.Witness, args []string) error {
	take := func(names ...string) ([]byte, bool) {
		i := slices.IndexFunc(w.Inputs, func(in symbolic.Input) bool { return slices.Contains(names, in.Name) })
		if i < 0 {
			return nil, false
		}
		content := w.Inputs[i].Bytes
		w.Inputs = slices.Delete(w.Inputs, i, i+1)
		return content, true
	}
	// Releases before 3.0 wrote "-" for "_".
	takeFile := func(name string) ([]byte, bool) {
		dashed := strings.ReplaceAll(name, "_", "-")
		take(name+"_stat", dashed+"-stat")
		return take(name, dashed)
	}
	operands := map[string]int{
		"sym-arg": 1, "sym-args": 3, "sym-files": 2, "sym-stdin": 1, "sym-stdout": 0, "max-fail": 1, "fd-fail": 0, "save-all-writes": 0,
	}
	for made := 0; len(args) > 0; {
		option := strings.TrimPrefix(strings.TrimPrefix(args[0], "-"), "-")
		count, isOption := operands[option]
		if !isOption || option == args[0] {
			w.Args, args = append(w.Args, untilZero([]byte(args[0]))), args[1:]
			continue
		}
		numbers, err := leadingNumbers(args[1:], count)
		if err != nil {
			return fmt.Errorf("%s in the .ktest file's command line: %w", args[0], err)
		}
		args = args[1+count:]
		arguments, found := 0, true
		switch option {
		case "sym-arg":
			arguments = 1
		case "sym-args":
			if arguments = numbers[0]; numbers[0] < numbers[1] {
				n, _ := take("n_args")
				if found = len(n) == 4; found {
					arguments = int(binary.LittleEndian.Uint32(n) & 0xffff)
				}
			}
		case "sym-files":
			for i := 0; i < numbers[0] && found; i++ {
				file := symbolic.Input{Name: string(rune('A' + i))}
				file.Bytes, found = takeFile(file.Name + "_data")
				w.Files = append(w.Files, file)
			}
		case "sym-stdin":
			w.Stdin, found = takeFile("stdin")
		case "sym-stdout":
			takeFile("stdout")
		}
		for ; arguments > 0 && found; arguments, made = arguments-1, made+1 {
			var arg []byte
			arg, found = take(fmt.Sprintf("arg%02d", made), fmt.Sprintf("arg%d", made))
			w.Args = append(w.Args, untilZero(arg))
		}
		if !found {
			return fmt.Errorf("the .ktest file lacks an object for its -%s", option)
		}
	}
	take("model_version")
	return nil
}

func untilZero(arg []byte) []byte {
	text, _, _ := bytes.Cut(arg, []byte{0})
	return text
}

func leadingNumbers(args []string, count int) ([]int, error) {
	numbers := make([]int, count)
	for i := range numbers {
		var err error
		if i < len(args) {
			numbers[i], err = strconv.Atoi(args[i])
		}
		if i >= len(args) || err != nil {
			return nil, fmt.Errorf("want %d numbers after it", count)
		}
	}
	return numbers, nil
}
