// Statements are well formed.
// RUN: %verify %s %lowgo
package p

func _(i int, f float64, s []int, c chan int, a any, h struct{ s []int }) {
	i + 1        // ERROR unused-value
	len(s)       // ERROR unused-value
	defer i      // ERROR needs-call
	go len(s)    // ERROR discards-result
	break        // ERROR stray-branch
	if i { // ERROR non-boolean-condition
	}
	for range f { // ERROR not-rangeable
	}
	for _, _ = range c { // ERROR too-many-range-variables
	}
	for s[0] := range s { // ERROR non-name-in-range
	}
	for f = range 3 { // ERROR non-integer-counter
	}
	switch h { // ERROR invalid-switch-tag
	}
	switch i {
	case 1, 2 - 1: // ERROR duplicate-case
	default:
	default: // ERROR multiple-defaults
		fallthrough // ERROR misplaced-fallthrough
	}
	switch _ := a.(type) { // ERROR blank-switch-variable
	case byte, uint8: // ERROR duplicate-case
	}
	select {
	case i = 1: // ERROR invalid-select-case
	}
}
