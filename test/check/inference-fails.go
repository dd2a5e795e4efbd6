// Inference says what it could not work out.
// RUN: %verify %s %lowgo
package p

func same[T any](a, b T)   {}
func slice[E any](s []E)   {}
func nothing[T any]() (t T) { return }
func circle[P *Q, Q *P]()  {}

func _(i int, s string) {
	same(i, s)   // ERROR cannot-infer: type string of s does not match int
	same(1, "a") // ERROR cannot-infer: mismatched types untyped int and untyped string
	slice(i)     // ERROR cannot-infer: type int of i does not match []E
	nothing()    // ERROR cannot-infer: nothing decides T
	circle()     // ERROR cannot-infer: in terms of itself
	_ = same     // ERROR not-instantiated
	(same)(1, 2) // ERROR not-instantiated
}
