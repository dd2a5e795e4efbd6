// Constants must fit their types, and the limits of exact arithmetic.
// RUN: %verify %s %lowgo
package p

const small int8 = 100

const (
	_         = small * 2       // ERROR constant-overflows: 200 does not fit in int8
	_ uint    = -1              // ERROR not-assignable: (overflows)
	_ float32 = 1e39            // ERROR not-assignable: (overflows)
	_         = int(2.5)        // ERROR not-convertible: (truncated)
	_         = 1 << 511
	_         = 1 << 512        // ERROR constant-too-large: 512 bits
	_         = 1e1000000000    // ERROR constant-too-large: exponent
	_         = 1 << 100000     // ERROR invalid-shift-count: too large
)
