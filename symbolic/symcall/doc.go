// Package symcall calls a C function from Go, on arguments that may be symbolic.
//
// Name the arguments, and range over the function's paths. Each has a condition, a result and
// the final contents of each buffer, all as terms over those names:
//
//	x := term.Named(32, "x")
//	for path, err := range symcall.Of(program, "clamp", symcall.Term(x), symcall.Int(10)).Paths(ctx) {
//		if err != nil {
//			return err // some paths are missing
//		}
//		fmt.Println(path.Condition, path.Result)
//	}
//
// [Path.Solve] asks the solver about a path, and package [github.com/lutra/lutra/solve/smtlib]
// writes its terms for another. [Compare] decides whether two calls agree.
//
// Each call starts afresh: the program's variables have their initial values, and its
// constructors have run.
package symcall
