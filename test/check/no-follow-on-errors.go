// A mistake is reported once, and not again wherever its result is used.
// RUN: %verify %s %lowgo
package p

type T struct {
	Missing // ERROR undefined-name
}

func f(t T) error {
	x := unknown(t) // ERROR undefined-name
	y := x + 1
	for _, z := range y {
		z.method(x[0], t.promoted)
	}
	return t
}
