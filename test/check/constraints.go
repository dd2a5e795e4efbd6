// Constraints are well formed, and type arguments satisfy them.
// RUN: %verify %s %lowgo
package p

type Int int
type Pair[K comparable, V any] struct{}

type (
	_[P any] P                 // ERROR type-param-as-definition
	_[P any, Q P] int          // ERROR type-param-as-term
	_ interface{ ~Int }        // ERROR invalid-tilde
	_ interface{ int | error } // ERROR interface-in-union
	_ interface{ ~int | Int }  // ERROR overlapping-terms
	_ Int[int]                 // ERROR not-generic
	_ Pair                     // ERROR not-instantiated
	_ Pair[int]                // ERROR type-argument-count: not enough
	_ Pair[int, int, int]      // ERROR type-argument-count: too many
	_ Pair[[]int, int]         // ERROR unsatisfied-constraint: not comparable
	_ Pair[any, int]
)

func exact[T int | string](T) {}
func failure[T error](T)      {}

func _[T ~int | ~string, U any](t T, u U) {
	exact(Int(1)) // ERROR unsatisfied-constraint: with a ~ before int
	exact(1.5)    // ERROR unsatisfied-constraint: float64 is not among int | string
	exact(t)      // ERROR unsatisfied-constraint
	failure(1)    // ERROR unsatisfied-constraint: no method Error
	_ = t + t
	_ = t - t  // ERROR undefined-operator
	_ = u == u // ERROR incomparable
}
