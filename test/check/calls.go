// Calls, conversions and built-in functions get the right arguments.
// RUN: %verify %s %lowgo
package p

import "unsafe"

func f(int, string) {}

func _(i int, s []int, huge *[1 << 30][1 << 30]int) {
	i()             // ERROR not-callable
	f(1)            // ERROR argument-count: not enough arguments: this gives (untyped int), and f takes (int, string)
	f(1, "", 2)     // ERROR argument-count: too many
	f(1, s...)      // ERROR invalid-dots
	f("", "")       // ERROR not-assignable: in argument to f
	_ = int(1, 2)   // ERROR conversion-arguments
	_ = string(s)   // ERROR not-convertible
	_ = len()       // ERROR builtin-argument-count
	_ = make([]int) // ERROR builtin-argument-count
	_ = len(s...)   // ERROR builtin-dots
	_ = len(i)      // ERROR builtin-argument
	_ = make([]int, 2, 1)    // ERROR swapped-sizes
	_ = unsafe.Sizeof(*huge) // ERROR too-large-to-measure
}
