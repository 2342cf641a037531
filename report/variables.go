package report

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// What is shown of one step: so many values, of the first bytes of each object.
const mostVariables, mostObjectBytes, mostTextBytes = 32, 1024, 32

// addVariables makes a run again, since only its end tells which steps the path keeps. If the time
// runs out, the path has no variables.
func addVariables(ctx context.Context, program *lutra.Program, run lutra.RunOptions, path *page.Path) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	reader := &variableReader{liveness: map[*icfg.Function]*icfg.Live{}}
	var recorder page.Recorder
	var steps [][]page.Value
	taken := 0
	run.OnFault, run.Monitor = nil, func(m *symbolic.Monitor) { reader.monitor = m }
	run.Visit = func(s *symbolic.State) {
		if len(steps) == len(path.Steps) || !recorder.Visit(s.Node()) {
			return
		}
		if path.Shows(taken) {
			steps = append(steps, reader.read(s))
		}
		if taken++; len(steps) == len(path.Steps) {
			path.SetVariables(steps)
			stop()
		}
	}
	_, _ = lutra.Run(ctx, program, run) // it is stopped on purpose
}

// variableReader gives the variables of a concrete run as text.
type variableReader struct {
	monitor  *symbolic.Monitor
	liveness map[*icfg.Function]*icfg.Live
	heap     *memory.Heap
	values   []page.Value
}

// read returns those of the innermost function: the registers that it may still read, and the
// scalars and strings in its objects.
func (r *variableReader) read(s *symbolic.State) []page.Value {
	n := s.Node()
	if r.liveness[n.Func] == nil {
		r.liveness[n.Func] = icfg.Liveness(n.Func)
	}
	r.heap, r.values = s.Heap(), nil
	for _, reg := range r.liveness[n.Func].In(n) {
		if register := n.Func.Regs[reg]; register.Name != "" && register.Type != nil {
			r.add(register.Name, r.scalar(s.Frame().Register(reg), register.Type))
		}
	}
	for _, o := range slices.Backward(s.Frame().Objects()) {
		if site := o.Site(); site != nil && site.Name != "" && site.Type != nil && r.heap.IsLive(o) {
			r.addPart(site.Name, r.runsOf(o), 0, site.Type)
		}
	}
	return r.values
}

func (r *variableReader) add(name, text string) {
	if text != "" && len(r.values) < mostVariables {
		r.values = append(r.values, page.Value{Name: name, Text: text})
	}
}

// runsOf returns the start of a live object.
func (r *variableReader) runsOf(o *memory.Object) (runs []memory.Run) {
	r.heap.Runs(o, min(r.monitor.Number(o.Size(), 64), mostObjectBytes), func(run memory.Run) {
		run.Bytes = slices.Clone(run.Bytes)
		runs = append(runs, run)
	})
	return runs
}

func isCharacter(t *icfg.Type) bool {
	return t != nil && t.Size == 1 && (t.Kind == icfg.Signed || t.Kind == icfg.Unsigned)
}

func (r *variableReader) addPart(name string, runs []memory.Run, offset int64, t *icfg.Type) {
	const mostElements = 8
	switch {
	case t == nil || len(r.values) == mostVariables:
	case t.Kind == icfg.Array && isCharacter(t.Elem):
		r.add(name, r.text(runs, offset, t.Size))
	case t.Kind == icfg.Array:
		for i := int64(0); i < mostElements && t.Elem != nil && (i+1)*t.Elem.Size <= t.Size; i++ {
			r.addPart(fmt.Sprintf("%s[%d]", name, i), runs, offset+i*t.Elem.Size, t.Elem)
		}
	case t.Kind == icfg.Struct || t.Kind == icfg.Union:
		for _, f := range t.Fields {
			member := name
			if f.Name != "" {
				member += "." + f.Name
			}
			r.addPart(member, runs, offset+f.Offset, f.Type)
		}
	default:
		if v, ok := valueAt(runs, uint64(offset), uint64(t.Size)); ok {
			r.add(name, r.scalar(v, t))
		}
	}
}

// valueAt returns a scalar that was written whole, or as plain bytes.
func valueAt(runs []memory.Run, offset, size uint64) (memory.Value, bool) {
	var bits, found uint64
	for _, run := range runs {
		if run.Kind == memory.CellRun && run.Offset == offset && run.Size == size {
			_, _, isFragment := run.Value.Fragment()
			return run.Value, !isFragment
		}
		for at := max(offset, run.Offset); at < min(offset+size, run.Offset+run.Size); at++ {
			switch run.Kind {
			case memory.PlainRun:
				bits |= uint64(run.Bytes[at-run.Offset]) << (8 * (at - offset))
			case memory.CellRun, memory.BlankRun:
				return memory.Value{}, false
			case memory.ZeroRun:
			}
			found++
		}
	}
	return memory.Number(bits), found == size && size <= 8
}

// text returns the string at an offset, as far as it is known, or "".
func (r *variableReader) text(runs []memory.Run, offset, limit int64) string {
	var bytes []byte
	for int64(len(bytes)) < min(limit, mostTextBytes) {
		v, ok := valueAt(runs, uint64(offset)+uint64(len(bytes)), 1)
		if !ok || !v.IsNumber() || isUninitialised(v) {
			break
		}
		c := byte(r.monitor.Number(v, 8))
		if c == 0 {
			return strconv.QuoteToASCII(string(bytes))
		}
		bytes = append(bytes, c)
	}
	if len(bytes) == 0 {
		return ""
	}
	return strconv.QuoteToASCII(string(bytes)) + "..."
}

func isUninitialised(v memory.Value) (is bool) {
	v.Terms(func(t *term.Term) {
		is = is || slices.ContainsFunc(term.Vars(t), func(v *term.Term) bool { return memory.OriginOf(v) == memory.FromUndefined })
	})
	return is
}

func (r *variableReader) scalar(v memory.Value, t *icfg.Type) string {
	for _, a := range v.Alternatives() {
		if r.monitor.Number(memory.FromTerm(a.Guard), 1) != 0 {
			return r.scalar(a.Value, t)
		}
	}
	width := uint8(8 * t.Size)
	switch {
	case t.Size == 0 || t.Size > 8:
		return ""
	case v.Object() != nil:
		return r.pointer(v.Object(), term.Signed(width, r.monitor.Number(v.Offset(), width)), t)
	case !v.IsNumber():
		return ""
	case isUninitialised(v):
		return "uninitialised"
	}
	switch bits := r.monitor.Number(v, width); {
	case t.Kind == icfg.Pointer && bits == 0:
		return "NULL"
	case t.Kind == icfg.Pointer:
		return fmt.Sprintf("%#x", bits)
	case t.Kind == icfg.Float && t.Size == 4:
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
	case t.Kind == icfg.Float:
		return strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64)
	case t.Kind == icfg.Signed:
		return strconv.FormatInt(term.Signed(width, bits), 10)
	default:
		return strconv.FormatUint(bits, 10)
	}
}

func (r *variableReader) pointer(o *memory.Object, offset int64, t *icfg.Type) string {
	if o.Function() != nil {
		return o.Function().Name
	}
	text := "an object"
	if calls := slices.DeleteFunc(slices.Clone(o.Calls()), func(n *icfg.Node) bool { return n.Func.Model }); o.Storage() == icfg.Heap && len(calls) > 0 {
		text = "the object from " + calls[0].Pos.String()
	} else if site := o.Site(); site != nil && site.Name != "" && !site.Model {
		text = "&" + site.Name
	}
	if offset != 0 {
		text += fmt.Sprintf(" %+d bytes", offset)
	}
	switch {
	case !r.heap.IsLive(o):
		return text + ", which has ended"
	case isCharacter(t.Elem) && offset >= 0:
		if contents := r.text(r.runsOf(o), offset, mostTextBytes); contents != "" {
			return contents + " at " + text
		}
	}
	return text
}
