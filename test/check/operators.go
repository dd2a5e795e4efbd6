// Operands fit their operators.
// RUN: %verify %s %lowgo
package p

type Holder struct{ s []int }

func two() (int, int)

func _(i int, u uint, f float64, s []int, h Holder, in <-chan int, out chan<- int, n *int) {
	_ = i + f      // ERROR mismatched-types: i has int and f has float64
	_ = i + "a"    // ERROR mismatched-types
	_ = i + 1.5    // ERROR not-representable: (truncated)
	_ = f % f      // ERROR undefined-operator
	_ = nil == nil // ERROR undefined-operator
	_ = ~i         // ERROR tilde-outside-constraint
	_ = *i         // ERROR not-a-pointer
	_ = &1         // ERROR not-addressable
	_ = <-out      // ERROR wrong-channel: only allows sending
	in <- 1        // ERROR wrong-channel: only allows receiving
	_ = i / 0      // ERROR division-by-zero
	_ = s == s     // ERROR incomparable: nil is all
	_ = h == h     // ERROR incomparable: it contains []int
	_ = f << 1     // ERROR invalid-shifted
	_ = i << -1    // ERROR invalid-shift-count: negative
	_ = i << f     // ERROR invalid-shift-count: integer
	f = 1 << u     // ERROR shift-of-non-integer
	i = 1.0 << u
	_ = two() + 1  // ERROR multiple-values
	_ = print()    // ERROR no-value-used
	_ = len        // ERROR builtin-not-called
	_ = int        // ERROR not-an-expression
	n++            // ERROR not-numeric
}
