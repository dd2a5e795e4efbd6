// Mistakes that leave the tree whole do not keep it from being type-checked.
// RUN: %verify %s %lowgo
package p

// ERROR+1 misplaced-directive: before a function declaration
//go:noinline
var v int

// ERROR+1 misplaced-directive: before the package clause
//go:build linux

// ERROR+1 malformed-embed
//go:embed "open
var w string

// ERROR+1 directive-after-code
var x int //go:noinline

func f(s []int) {
	defer (f(s)) // ERROR parenthesized-call
	_ = s[::1]   // ERROR missing-slice-index: second
	_ = s[:1:]   // ERROR missing-slice-index: third
	_ = y        // ERROR undefined-name
}
