// Assignments and returns have matching sides.
// RUN: %verify %s %lowgo
package p

type T struct{ f int }

func (*T) Error() string { return "" }

func two() (int, int) { return 1 } // ERROR return-count: not enough

func _(m map[int]T, e error, a any) (r int) {
	e = T{}       // ERROR not-assignable: only a pointer to it has Error
	r = a         // ERROR not-assignable: assert its type first
	n := nil      // ERROR untyped-nil
	x := two()    // ERROR assignment-mismatch: 1 variable, but two returns 2 values
	m[0].f = 1    // ERROR invalid-target: struct in a map
	m[0], y := T{}, 1 // ERROR non-name-defined
	z, z := 1, 2  // ERROR repeated-in-definition
	r := 1        // ERROR no-new-variables
	if r := y + z; r > 0 {
		return // ERROR shadowed-result
	}
	return
}
