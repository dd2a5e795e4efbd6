// After a syntax error the parser finds its feet, so one run reports each mistake.
// RUN: %verify %s %lowgo
package p

x := 1 // ERROR invalid-syntax: non-declaration statement outside function body

func f()
{ // ERROR invalid-syntax: unexpected semicolon or newline before {
}

func g(a, b int, c) {} // ERROR invalid-syntax: missing parameter type

func (t T) m[P any]() {} // ERROR invalid-syntax: a method must have no type parameters

func h() {
	if x = 1 { // ERROR invalid-syntax: cannot use an assignment as a value
	}
	_ = []int{
		1 // ERROR invalid-syntax: possibly missing comma
	}
	for i := 0; i < 1; j := 1 { // ERROR invalid-syntax: cannot declare in post statement
	}
	a b // ERROR invalid-syntax: unexpected name b at end of statement
	var v int := 1 // ERROR invalid-syntax: unexpected :=, expected =
}

import "late" // ERROR invalid-syntax: imports must appear before
