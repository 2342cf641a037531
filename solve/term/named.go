package term

import "sync"

// names has the name of each variable that Named has made, by id.
var names sync.Map

// Named returns the variable that has a name and a width, which prints as that name. It is the
// same at each call. The process keeps the name for good.
func Named(width uint8, name string) *Term {
	id := seed(OpVar, width, 0)
	for _, b := range []byte(name) {
		id = mix(id, uint64(b))
	}
	id >>= 3 // package memory takes the top bits for a variable's origin, and zeros for an input
	names.LoadOrStore(id, name)
	return Var(width, id)
}

// Name returns the name of a variable from [Named], and "" for any other term.
func (t *Term) Name() string {
	if t.op != OpVar {
		return ""
	}
	if name, ok := names.Load(t.lo); ok {
		return name.(string)
	}
	return ""
}
