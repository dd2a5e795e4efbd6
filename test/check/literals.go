// Composite literals fit their types.
// RUN: %verify %s %lowgo
package p

import "sync/atomic"

type Point struct{ x, y int }

var n int

var (
	_ = struct{ p Point }{{}}     // ERROR missing-literal-type
	_ = int{}                     // ERROR invalid-literal-type
	_ = Point{x: 1, 2}            // ERROR mixed-fields
	_ = Point{1}                  // ERROR field-count: too few
	_ = Point{1, 2, 3}            // ERROR field-count: too many
	_ = Point{z: 1}               // ERROR unknown-field
	_ = Point{x: 1, x: 2}         // ERROR duplicate-field
	_ = atomic.Int32{v: 1}        // ERROR unexported-field
	_ = []int{n: 1}               // ERROR key-not-constant
	_ = []int{1, 0: 2}            // ERROR duplicate-index
	_ = [1]int{1, 2}              // ERROR too-many-elements
	_ = map[int]int{1}            // ERROR missing-key
	_ = map[float32]int{1: 1, 1.0: 2} // ERROR duplicate-map-key
	_ = map[any]int{1: 1, 1.0: 2}
)
