// Selectors, indices and assertions apply to what they are used on.
// RUN: %verify %s %lowgo
package p

type A struct{ x, Count int }
type B struct{ x int }
type C struct {
	A
	B
}

func (*A) set() {}

func _(c C, a [3]int, s []int, i int, e error, p *error) {
	_ = c.x       // ERROR ambiguous-selector
	_ = c.A.count // ERROR no-such-member: but does have Count
	_ = p.Error   // ERROR no-such-member: points to an interface
	A{}.set()     // ERROR pointer-method
	_ = i[0]      // ERROR not-indexable
	_ = s[0, 1]   // ERROR several-indices
	_ = s[-1]     // ERROR invalid-index
	_ = a[3]      // ERROR index-out-of-range
	_ = s[2:1]    // ERROR inverted-bounds
	_ = [1]int{}[:] // ERROR not-sliceable: not addressable
	_ = i.(int)   // ERROR not-an-interface
	_ = e.(int)   // ERROR impossible-assertion: no method Error
	_ = e.(type)  // ERROR guard-outside-switch
}
