package checks

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
)

// callType finds a call of one of the user's functions through another type than that of its definition.
func callType(pass *checker.Pass) {
	var taken []*icfg.Function
	for _, f := range pass.Program.Functions {
		if f.AddressTaken {
			taken = append(taken, f)
		}
	}
	for n := range pass.Nodes() {
		if n.Signature == nil {
			continue
		}
		detail := fmt.Sprintf("the function is called as %s, which is not its type", cmp.Or(n.Signature.Text, "one with these arguments"))
		if f := n.Callee(); f != nil {
			if !isPassedAlike(n, f) {
				pass.Before(n).Report(always, detail)
			}
			continue
		}
		var right, wrong []*icfg.Function
		for _, f := range taken {
			if isPassedAlike(n, f) && isSpeltAlike(n.Signature, f.Signature) {
				right = append(right, f)
			} else {
				wrong = append(wrong, f)
			}
		}
		if len(wrong) == 0 {
			continue
		}
		// Either set decides, and the smaller takes less code.
		c, callee := pass.Before(n), n.Args[0]
		if len(wrong) <= len(right)+1 {
			c.Report(isAmong(c, callee, wrong), detail)
		} else {
			c.Report(not(c, or(c, c.SameObject(callee, never), isAmong(c, callee, right))), detail)
		}
	}
}

func isAmong(c *checker.Code, callee icfg.Operand, functions []*icfg.Function) icfg.Operand {
	found := never
	for _, f := range functions {
		found = or(c, found, c.SameObject(callee, icfg.Operand{Kind: icfg.FuncAddress, Width: callee.Width, Func: f}))
	}
	return found
}

func isSpeltAlike(call, f *icfg.Signature) bool {
	return f == nil || call.Text == "" || f.Text == "" || call.Text == f.Text
}

// isPassedAlike reports whether a call hands over the arguments, and takes the result, as f expects.
// It is all that is asked of a call by name, where old programs declare functions loosely.
func isPassedAlike(call *icfg.Node, f *icfg.Function) bool {
	given, wanted := call.Signature, f.Signature
	if wanted == nil {
		return true
	}
	args := given.Params
	if wanted.Variadic && len(args) > len(wanted.Params) {
		args = args[:len(wanted.Params)]
	}
	dropsResult := call.Succs[0].Dst == icfg.NoReg && !f.ReturnsObject && len(call.Args) == 1+len(given.Params)
	return slices.EqualFunc(args, wanted.Params, travelAlike) && (dropsResult || travelAlike(given.Result, wanted.Result))
}

// travelAlike reports whether values of two types are passed in the same way.
func travelAlike(a, b *icfg.Type) bool {
	isWord := func(t *icfg.Type) bool { return isInteger(t) || t.Kind == icfg.Pointer }
	if isWord(a) && isWord(b) {
		return max(a.Size, intSize) == max(b.Size, intSize)
	}
	return a.Kind == b.Kind && a.Size == b.Size
}

func isInteger(t *icfg.Type) bool {
	return t.Kind == icfg.Bool || t.Kind == icfg.Signed || t.Kind == icfg.Unsigned
}
