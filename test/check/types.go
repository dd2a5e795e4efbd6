// Type literals are well formed.
// RUN: %verify %s %lowgo
package p

var n = 1

type (
	_ n              // ERROR not-a-type
	_ [n]int         // ERROR invalid-array-length
	_ [-1]int        // ERROR invalid-array-length
	_ [...]int       // ERROR dots-outside-literal
	_ map[[]int]int  // ERROR invalid-map-key
	_ struct{ *any } // ERROR invalid-embedded-field: a pointer to an interface
	_ []comparable   // ERROR constraint-as-type
	_ interface{ _() } // ERROR blank-method
	_ interface {
		Error() string
		error
	}
	_ interface {
		Error() int
		error // ERROR duplicate-method
	}
)
