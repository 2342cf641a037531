package page

import (
	"fmt"

	"github.com/lutra/lutra/icfg"
)

// A long path keeps this many steps of its start and of its end.
const headSteps, tailSteps = 500, 1500

// Path is the lines that a run executed, each with its call stack.
type Path struct {
	// Frames form a tree: steps with the same callers share them.
	Frames []Frame `json:"frames"`
	// Steps are the innermost frame at each step, as an index into Frames.
	Steps []int `json:"steps"`
	// Omitted steps came just before Steps[Gap].
	Omitted int `json:"omitted"`
	Gap     int `json:"gap"`
	// Scopes, unless it is empty, has for each step an index into Variables, each item of which
	// lists indexes into Values. Most steps change few variables, so both tables are short.
	Scopes    []int   `json:"scopes,omitempty"`
	Variables [][]int `json:"variables,omitempty"`
	Values    []Value `json:"values,omitempty"`
}

// Frame is a place in a function.
type Frame struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Caller   int    `json:"caller"` // an index into Path.Frames, or -1
}

// Recorder makes a Path of the nodes that a run executes. The zero value is
// ready for use.
type Recorder struct {
	frames  []Frame
	indices map[Frame]int
	calls   []call
	last    *icfg.Function
	steps   []int
	omitted int
}

// call is a call of the user's that has not returned.
type call struct {
	node  *icfg.Node
	frame int
}

// Visit takes the next node, and reports whether it starts a step.
func (r *Recorder) Visit(n *icfg.Node) (isStep bool) {
	if n.Func.Model {
		return false
	}
	// A call is over once its function runs again, other than from the start.
	// That holds for a long jump too.
	if n.Kind == icfg.ReturnSite || n.Index > 0 && r.last != n.Func {
		r.unwindTo(n.Func)
	}
	frame := Frame{Function: n.Func.Name, File: n.Pos.File, Line: int(n.Pos.Line), Caller: -1}
	if len(r.calls) > 0 {
		frame.Caller = r.calls[len(r.calls)-1].frame
	}
	index := r.intern(frame)
	r.last = n.Func
	if n.Kind == icfg.Call {
		r.calls = append(r.calls, call{n, index})
	}
	return !n.Implicit && n.Kind != icfg.ReturnSite && r.step(index)
}

func (r *Recorder) unwindTo(f *icfg.Function) {
	for i := len(r.calls) - 1; i >= 0; i-- {
		if r.calls[i].node.Func == f {
			r.calls = r.calls[:i]
			return
		}
	}
}

func (r *Recorder) intern(frame Frame) int {
	index, known := r.indices[frame]
	if !known {
		if r.indices == nil {
			r.indices = map[Frame]int{}
		}
		index = len(r.frames)
		r.indices[frame] = index
		r.frames = append(r.frames, frame)
	}
	return index
}

func (r *Recorder) step(frame int) (isNew bool) {
	if len(r.steps) > 0 && r.steps[len(r.steps)-1] == frame {
		return false
	}
	if len(r.steps) == headSteps+2*tailSteps {
		r.dropMiddle()
	}
	r.steps = append(r.steps, frame)
	return true
}

func (r *Recorder) dropMiddle() {
	if excess := len(r.steps) - headSteps - tailSteps; excess > 0 {
		r.steps = append(r.steps[:headSteps], r.steps[headSteps+excess:]...)
		r.omitted += excess
	}
}

// Path returns the path so far, with only the frames that its steps need.
func (r *Recorder) Path() *Path {
	r.dropMiddle()
	path := &Path{Omitted: r.omitted, Gap: headSteps}
	kept := map[int]int{-1: -1}
	var keep func(int) int
	keep = func(old int) int {
		if _, ok := kept[old]; !ok {
			frame := r.frames[old]
			frame.Caller = keep(frame.Caller)
			kept[old] = len(path.Frames)
			path.Frames = append(path.Frames, frame)
		}
		return kept[old]
	}
	for _, step := range r.steps {
		path.Steps = append(path.Steps, keep(step))
	}
	return path
}

// Shows reports whether the path has a step of its run, which counts from 0.
func (p *Path) Shows(step int) bool { return step < p.Gap || step >= p.Gap+p.Omitted }

// SetVariables gives each step of the path the variables that it starts with.
func (p *Path) SetVariables(steps [][]Value) {
	values, lists := map[Value]int{}, map[string]int{}
	for _, variables := range steps {
		list := make([]int, len(variables))
		for i, v := range variables {
			if _, known := values[v]; !known {
				values[v], p.Values = len(p.Values), append(p.Values, v)
			}
			list[i] = values[v]
		}
		key := fmt.Sprint(list)
		if _, known := lists[key]; !known {
			lists[key], p.Variables = len(p.Variables), append(p.Variables, list)
		}
		p.Scopes = append(p.Scopes, lists[key])
	}
}
