package cfront

import (
	"reflect"

	"modernc.org/cc/v4"
)

// walk visits root and every node of syntax below it. cc has no such function.
// It does not recurse, so that a tree of any depth is safe.
func walk(root cc.Node, visit func(cc.Node)) {
	children := map[reflect.Type][]int{}
	for stack := []cc.Node{root}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		v := reflect.ValueOf(n).Elem()
		if !v.IsValid() {
			continue
		}
		visit(n)
		fields, ok := children[v.Type()]
		if !ok {
			fields = childFields(v.Type())
			children[v.Type()] = fields
		}
		for _, i := range fields {
			if child := v.Field(i); !child.IsNil() {
				stack = append(stack, child.Interface().(cc.Node))
			}
		}
	}
}

func childFields(t reflect.Type) []int {
	var fields []int
	for i := range t.NumField() {
		if f := t.Field(i); f.IsExported() && f.Type.Kind() != reflect.Struct && f.Type.Implements(reflect.TypeFor[cc.Node]()) {
			fields = append(fields, i)
		}
	}
	return fields
}
