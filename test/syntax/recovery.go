// After a syntax error the parser skips the rest of that statement, field or declaration, so one run reports each mistake.
// RUN: %verify %s %lowgo
package p

x := 1 // ERROR wrong-token: in the file: wanted a declaration, but found the name x; only a function can hold statements

func f()
{ // ERROR wrong-token: a function's `{` goes on the line where its signature ends
}

func g(a, b int, c) {} // ERROR refused-form: the last parameter needs both a name and a type

func g([]int, b int) {} // ERROR refused-form: a later parameter has a name

func (t T) m[P any]() {} // ERROR refused-form: a method has no type parameters of its own

func n[P]() {} // ERROR wrong-token: wanted a constraint

type S struct {
	a, int // ERROR wrong-token: in a struct type: wanted a type, but found the end of the line
	b int 5 // ERROR wrong-token: one tag
	c func(
		int int int, // ERROR wrong-token: in a list of parameters
		int int int,
	)
	(T) // ERROR wrong-token: leave out the parentheses
}

func h() {
	if x = 1 { // ERROR refused-form: an assignment has no value to test
	}
	if x // ERROR refused-form: move the `{` up
	{
	}
	else {} // ERROR wrong-token: `else` goes on the line of the `}`
	_ = []int{
		1 // ERROR wrong-token: needs a comma here
	}
	for i := 0; i < 1; j := 1 { // ERROR refused-form: declares nothing
	}
	for a; b {} // ERROR refused-form: two semicolons, or none
	a b // ERROR wrong-token: in a statement: wanted the end of the line, but found the name b
	f(g(1) // ERROR wrong-token: in a call: wanted a comma or `)`
	var v int := 1 // ERROR wrong-token: wanted `=`, but found `:=`
	switch {
	case a b: // ERROR wrong-token: in a switch statement: wanted `:`
		f()
		f(1 2) // ERROR wrong-token: the literal 2
	}
	var (
		w = 1
} // ERROR wrong-token: wanted a name

import "late" // ERROR refused-form: this import comes too late

func open() { // ERROR+2 wrong-token: wanted an expression
	f(func() {
		1 + ;
