// Inference finds the type arguments that the specification prescribes.
// RUN: %verify %s %lowgo
package p

type Marker[T any] interface{}
type Getter[T any] interface{ Get() T }
type Box struct{}
type Ints []int

func (Box) Get() string { return "" }

func partly[T, V any](v V, want T) T     { return want }
func marked[T any](_ Marker[T], t T) T { return t }
func got[T any](g Getter[T]) T           { return g.Get() }
func first[T any](a, b T) T              { return a }
func pointed[T any, P *T]() (p P)        { return }
func swapped[A, B any](a A, b B) (B, A)  { _, _ = swapped(b, a); return b, a }

var (
	_ any       = partly[any](1, Box{}) // An explicit argument needs only assignability.
	_ string    = marked(Marker[int](nil), "") // Only methods count in an interface.
	_ string    = got(Box{})
	_ *Ints     = new(first([]int{}, Ints{})) // A defined type wins over its literal.
	_ *float64  = new(first(1, 2.5))
	_ *int      = pointed[int]()
	_ func(a, b byte) byte = first
)
